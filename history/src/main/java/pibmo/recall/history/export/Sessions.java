package pibmo.recall.history.export;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.SequenceInputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.apache.commons.io.input.BoundedInputStream;
import pibmo.recall.agent.disk.DiskException;
import pibmo.recall.agent.root.Config;
import pibmo.recall.agent.root.ConfigFile;
import pibmo.recall.agent.root.Root;
import pibmo.recall.agent.root.SourceDiscovery;
import pibmo.recall.agent.source.Rules;
import pibmo.recall.agent.source.Source;
import pibmo.recall.clients.Clients;
import pibmo.recall.clients.api.Client;
import pibmo.recall.history.index.Stores;
import pibmo.recall.history.kept.KeptFile;
import pibmo.recall.history.kept.KeptFiles;
import pibmo.recall.history.kept.LiveFiles;
import pibmo.recall.history.kept.Part;
import pibmo.recall.host.Failure;
import pibmo.recall.host.Host;
import pibmo.recall.host.Links;
import pibmo.recall.transcript.Format;
import pibmo.recall.transcript.Heading;
import pibmo.recall.transcript.TranscriptReader;

/** The transcripts of Claude and Codex: each as its client has it now, or else as the archive does. */
public final class Sessions {
    private static final String SCHEME = "recall://";

    /**
     * One transcript.
     *
     * @param path where it lies, or lay
     * @param kept present if the client no longer has it
     */
    record Session(Client client, String path, String inFolder, Optional<KeptFile> kept) {
        Format format() {
            return client.id().equals("claude") ? Format.CLAUDE : Format.CODEX;
        }

        String name() {
            return inFolder.substring(inFolder.lastIndexOf('/') + 1);
        }
    }

    private final Host host;
    private final KeptFiles kept;
    private final Map<String, Session> byIdentity = new TreeMap<>();
    private final List<Session> superseded = new ArrayList<>();
    private final Map<String, Heading> headings = new HashMap<>();

    public Sessions(Host host, Root root) throws DiskException {
        this.host = host;
        Stores stores = new Stores(root, warning -> {});
        kept = KeptFiles.of(stores, subtree -> true, Optional.empty());
        kept.files().stream()
                .sorted(KeptFile.LAST_SEEN)
                .forEach(file -> add(
                        new Session(file.client(), file.origin(), file.path().text(), Optional.of(file))));
        Config config = new SourceDiscovery(Clients.sources(host), root, warning -> {})
                .addTo(root.isInitialised() ? ConfigFile.read(root) : Config.fresh("", false));
        for (Source source : config.enabledSources(Clients.sources(host))) {
            Rules rules = new Rules(source, config.rules(), host);
            Client client = Clients.named(source.client()).orElseThrow();
            LiveFiles.in(client, source.folder()).values().stream()
                    .filter(path -> rules.forFile(path).keeps())
                    .forEach(path -> add(new Session(
                            client,
                            Links.resolve(path.in(source.folder())).toString(),
                            path.text(),
                            Optional.empty())));
        }
    }

    /** The target for the conversation from whose shell this runs. It never guesses. */
    public static String current(Host host) {
        Optional<String> claude = host.variable("CLAUDE_SESSION_ID").or(() -> host.variable("CLAUDE_CODE_SESSION_ID"));
        boolean inClaude = host.variable("CLAUDECODE")
                .filter("1"::equals)
                .or(() -> host.variable("CLAUDE_CODE_ENTRYPOINT"))
                .isPresent();
        Optional<String> codex = host.variable("CODEX_THREAD_ID").filter(id -> !inClaude);
        if (claude.isPresent() == codex.isPresent()) {
            throw new Failure(
                    Failure.Kind.USAGE,
                    "--current needs either CLAUDE_CODE_SESSION_ID or CODEX_THREAD_ID, and "
                            + (claude.isPresent() ? "both are" : "neither is")
                            + " set. Name the transcript with --target.");
        }
        return SCHEME + claude.orElseGet(codex::orElseThrow).strip();
    }

    /** Takes a transcript's path, or a whole id, with or without {@code recall://}. */
    Session find(String target) {
        boolean isPath = !target.startsWith(SCHEME) && target.matches("(?s).*[/.].*");
        Optional<Session> found =
                isPath ? byPath(Links.resolve(host.path(target))) : withId(target.replace(SCHEME, ""));
        return found.orElseThrow(() -> new Failure(
                Failure.Kind.NOT_FOUND,
                "neither the clients nor the archive have a Claude or Codex transcript " + target
                        + ". Give its path, or its whole id. For Gemini, use \"recall export\"."));
    }

    /** Of a Codex thread with several rollouts, the last, from which it goes on. */
    Optional<Session> withId(String id) {
        return all().stream()
                .filter(session ->
                        Heading.guess(session.format(), session.inFolder()).id().equalsIgnoreCase(id))
                .max(Comparator.comparing(Session::name));
    }

    Collection<Session> all() {
        return byIdentity.values();
    }

    Heading heading(Session session) {
        return headings.computeIfAbsent(session.path(), path -> {
            try (InputStream in = open(session)) {
                return Heading.read(session.format(), session.inFolder(), in);
            } catch (IOException e) {
                return Heading.guess(session.format(), session.inFolder());
            }
        });
    }

    /** Its records, not compressed. A rewound Codex thread starts with the part of its earlier rollouts that still counts. */
    InputStream records(Session session) throws IOException {
        Heading heading = heading(session);
        Optional<Session> base = heading.base().isEmpty()
                ? Optional.empty()
                : all().stream()
                        .filter(other -> Part.rolloutId(other.inFolder()).equals(heading.base())
                                && heading(other).id().equals(heading.id())
                                && other.name().compareTo(session.name()) < 0)
                        .findFirst();
        InputStream own = TranscriptReader.plain(session.inFolder(), open(session));
        if (base.isEmpty()) {
            return own;
        }
        return new SequenceInputStream(
                BoundedInputStream.builder()
                        .setInputStream(records(base.get()))
                        .setMaxCount(lengthBefore(base.get()) + heading.baseLength())
                        .get(),
                own);
    }

    private long lengthBefore(Session session) throws IOException {
        try (InputStream whole = records(session);
                InputStream own = TranscriptReader.plain(session.inFolder(), open(session))) {
            return heading(session).base().isEmpty()
                    ? 0
                    : whole.transferTo(OutputStream.nullOutputStream())
                            - own.transferTo(OutputStream.nullOutputStream());
        }
    }

    private InputStream open(Session session) throws IOException {
        return session.kept().isPresent()
                ? kept.open(session.kept().get(), session.kept().get().state())
                : Files.newInputStream(Path.of(session.path()));
    }

    private Optional<Session> byPath(Path path) {
        Predicate<Session> there = session -> session.path().equals(path.toString());
        Predicate<Session> stored = session -> session.kept()
                .filter(file -> path.toString()
                        .endsWith("/" + file.machine() + "/" + file.state().path()))
                .isPresent();
        List<Session> known = Stream.concat(all().stream(), superseded.stream()).toList();
        // The path that was asked for is the one that recap expects back.
        return known.stream()
                .filter(there)
                .findFirst()
                .or(() -> known.stream()
                        .filter(stored.or(session -> path.endsWith(session.name())
                                && Links.resolve(Path.of(session.path())).equals(path)))
                        .findFirst())
                .map(session -> new Session(session.client(), path.toString(), session.inFolder(), session.kept()));
    }

    private void add(Session session) {
        if (Format.of(session.client().id(), session.inFolder()).equals(Optional.of(session.format()))) {
            Part.of(session.client(), session.inFolder())
                    .map(part -> byIdentity.put(part.identity(), session))
                    .ifPresent(superseded::add);
        }
    }
}
