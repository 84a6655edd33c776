package pibmo.recall.history.files;

import java.io.IOException;
import java.nio.channels.SeekableByteChannel;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BinaryOperator;
import pibmo.recall.agent.disk.Content;
import pibmo.recall.agent.disk.DiskException;
import pibmo.recall.agent.disk.RelativePath;
import pibmo.recall.agent.forgotten.Forgotten;
import pibmo.recall.agent.ledger.Action;
import pibmo.recall.agent.ledger.Entry;
import pibmo.recall.agent.ledger.Manifest;
import pibmo.recall.agent.ledger.State;
import pibmo.recall.agent.reader.ArchiveReader;
import pibmo.recall.agent.reader.StoredContent;
import pibmo.recall.clients.Clients;
import pibmo.recall.clients.api.Client;
import pibmo.recall.transcript.Parser;
import pibmo.recall.transcript.SessionHeader;

/** Lists every file that some machines' ledgers record, and reads their headers. */
public final class ArchivedFiles {
    private final ArchiveReader archive;
    private final List<ArchivedFile> files = new ArrayList<>();
    private final List<Entry> links = new ArrayList<>();
    private final List<StoredContent> ofUnknownClients = new ArrayList<>();
    private final List<StoredContent> forgotten = new ArrayList<>();
    private final Map<StoredContent, Boolean> withSecrets = new HashMap<>();
    private final Map<Content, Instant> earliest = new HashMap<>();
    private final Map<StoredContent, SessionHeader> headers = new ConcurrentHashMap<>();

    /**
     * With {@code asOf}, each file is as the last run up to then found it. Without, it is the whole version that holds
     * its last state that was not empty.
     */
    public ArchivedFiles(ArchiveReader archive, Collection<String> machines, Optional<Instant> asOf)
            throws DiskException {
        this.archive = archive;
        for (String machine : machines) {
            Manifest manifest = archive.manifest(machine, asOf.orElse(Instant.MAX));
            for (Manifest.SourceEntry file : manifest.files()) {
                if (file.last().change().action() == Action.LINKED) {
                    links.add(file.last());
                }
                file.current().ifPresent(line -> add(machine, manifest, file, line, asOf.isEmpty()));
            }
        }
    }

    public ArchiveReader archive() {
        return archive;
    }

    public List<ArchivedFile> all() {
        return files;
    }

    /** The last lines of the paths that are symbolic links. */
    public List<Entry> links() {
        return links;
    }

    /** The journal, and what a later release of Recall has kept of clients that this one does not know. */
    public List<StoredContent> ofUnknownClients() {
        return ofUnknownClients;
    }

    /** These are not among {@link #all}. */
    public List<StoredContent> forgotten() {
        return forgotten;
    }

    /** Whether some of the file's text is forgotten, so that it goes back only if the user names it. */
    public boolean hasForgottenText(FileCopies file) {
        Forgotten all = archive.forgotten();
        return file.all().stream()
                        .anyMatch(copy ->
                                all.releases(copy.line().file(), copy.content().stored()))
                || (all.hasSecrets()
                        && withSecrets.computeIfAbsent(file.best().content(), unknown -> hasSecret(file.best())));
    }

    /** A secret may have come up again since it was forgotten, and only the file's turns tell. */
    private boolean hasSecret(ArchivedFile file) {
        boolean[] found = {false};
        if (file.role().isReadable()) {
            archive.tryCopies(file.content(), in -> {
                file.client().parser(file.role()).parse(in, Parser.Checkpoint.START, record -> {
                    found[0] |= record.turns().stream()
                            .anyMatch(turn -> archive.forgotten().hasSecretIn(turn.text()));
                    return !found[0];
                });
                return true;
            });
        }
        return found[0];
    }

    /** The earliest mtime that the file's content has had, on any machine. */
    Instant firstWritten(ArchivedFile file) {
        return earliest.getOrDefault(file.content().content(), file.modified());
    }

    /** Of a file that cannot be read it gives what the path suggests. Whoever needs the rest finds out why. */
    public SessionHeader header(ArchivedFile file) {
        SessionHeader known = headers.get(file.content());
        if (known == null) {
            try (SeekableByteChannel in = archive.open(file.content())) {
                known = file.client().header(file.role(), in);
            } catch (IOException e) {
                known = file.client().guessHeader(file.role());
            }
            headers.put(file.content(), known);
        }
        return known;
    }

    private void add(String machine, Manifest manifest, Manifest.SourceEntry file, Entry line, boolean whole) {
        State.Stored state = (State.Stored) line.change().state();
        Content content = state.content();
        List<ArchivedFile.Version> others = new ArrayList<>(0);
        for (RelativePath stored : file.versions()) {
            Manifest.Item item = manifest.item(stored);
            earliest.merge(
                    item.content(),
                    item.grown().change().modified(),
                    BinaryOperator.minBy(Comparator.<Instant>naturalOrder()));
            if (!stored.equals(state.path())) {
                others.add(new ArchivedFile.Version(
                        new StoredContent(machine, stored, item.content()),
                        item.seen().time()));
            } else if (whole) {
                content = item.content();
            }
        }
        StoredContent wanted = new StoredContent(machine, state.path(), content);
        Optional<Client> client = Clients.named(file.last().client());
        boolean isForgotten = archive.isForgotten(line.file(), wanted);
        if (client.isEmpty() || isForgotten) {
            List<StoredContent> apart = isForgotten ? forgotten : ofUnknownClients;
            apart.add(wanted);
            others.forEach(version -> apart.add(version.content()));
            return;
        }
        long vanished = file.isGone() ? file.last().sequence() : ArchivedFile.STILL_THERE;
        files.add(new ArchivedFile(
                client.get(), client.get().classify(line.file().path()), line, wanted, vanished, others));
    }
}
