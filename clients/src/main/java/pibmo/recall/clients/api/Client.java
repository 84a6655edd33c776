package pibmo.recall.clients.api;

import java.io.IOException;
import java.nio.channels.SeekableByteChannel;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import pibmo.recall.agent.disk.RelativePath;
import pibmo.recall.agent.imports.ExportFormat;
import pibmo.recall.agent.source.Extraction;
import pibmo.recall.agent.source.SourceSpec;
import pibmo.recall.host.Failure;
import pibmo.recall.host.Host;
import pibmo.recall.transcript.Parser;
import pibmo.recall.transcript.SessionHeader;
import pibmo.recall.transcript.Text;

/** Holds all that Recall knows about one coding agent. No code outside its package asks which client it has. */
public interface Client {
    /** Its name in options, JSON and the ledger, in lower case. It never changes. */
    String id();

    /** Its name in sentences. */
    String title();

    /** The colour that marks it on the page, as CSS writes one. */
    String colour();

    /** The folders in which it may keep conversations, its usual one first. One that {@link #isImported} has none. */
    List<SourceSpec> sources(Host host);

    /** Says what a file is, by its path in one of those folders. */
    FileRole classify(RelativePath path);

    /** Takes the role of a file that has something to read. */
    Parser parser(FileRole role);

    /** Rises with every change to {@link #classify} or to what the parsers give, and so has this client indexed again. */
    int parserVersion();

    /** The eight characters by which refs name a conversation. They come from the end of an id that starts with a time. */
    default String shortId(String id) {
        return Text.head(id, 8);
    }

    /** What its sources' layouts take from a database, if anything. */
    default Optional<Extraction> extraction() {
        return Optional.empty();
    }

    /** How {@code recall import} recognises its conversations in an export, and splits them. */
    default Optional<ExportFormat> exportFormat() {
        return Optional.empty();
    }

    /** Whether its conversations come only from exports, so that it has no folder to sync, connect or restore into. */
    default boolean isImported() {
        return exportFormat().isPresent();
    }

    /** What the path of a conversation's file suggests about it. */
    default SessionHeader guessHeader(FileRole role) {
        return SessionHeader.of(role.conversation(), "");
    }

    /** Reads the start of a transcript, or of another file whose role {@link FileRole#needsHeader needs that}. */
    default SessionHeader header(FileRole role, SeekableByteChannel file) throws IOException {
        return SessionHeader.read(parser(role), file, guessHeader(role), folder -> true);
    }

    /** The {@link FileRole#projectKey keys} under which it would file a project, as far as the folder alone tells. */
    default List<String> projectKeys(String folder) {
        return List.of();
    }

    /** Nothing if its files only go back to their paths, and no command resumes them. */
    default Optional<Restorer> restorer() {
        return Optional.empty();
    }

    /** Empty if its transcripts hold no more of a file than their turns do. */
    default Optional<FileRecords> fileRecords() {
        return Optional.empty();
    }

    /** The words of the command that starts a conversation for a person, to which the first prompt is added. Empty if none does. */
    default List<String> startCommand() {
        return List.of();
    }

    default boolean isStartable() {
        return !startCommand().isEmpty();
    }

    default Optional<RecapSource> recap() {
        return Optional.empty();
    }

    /** The folder that it would use if it were started now. Fails for a client that {@link #isImported}. */
    default Path folder(Host host) {
        if (isImported()) {
            throw new Failure(
                    title()
                            + " has no folder or settings on this machine. To keep its conversations, download its export and run \"recall import\".");
        }
        List<SourceSpec> sources = sources(host);
        return host.path(sources.stream()
                .filter(spec -> !spec.variable().isEmpty())
                .findFirst()
                .orElse(sources.get(0))
                .folder());
    }

    /** The folder that {@link Connector} is given. */
    default Path settingsFolder(Host host) {
        return folder(host);
    }

    default boolean isConnectable() {
        return connector().isPresent();
    }

    /** How Recall is registered with it, and when it deletes conversations. Empty if it cannot be connected. */
    default Optional<Connector> connector() {
        return Optional.empty();
    }
}
