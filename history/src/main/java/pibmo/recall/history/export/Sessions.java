package pibmo.recall.history.export;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.SequenceInputStream;
import java.nio.channels.SeekableByteChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.io.input.BoundedInputStream;
import pibmo.recall.agent.disk.DiskException;
import pibmo.recall.agent.forgotten.Forgotten;
import pibmo.recall.agent.ledger.FileId;
import pibmo.recall.agent.reader.ArchiveReader;
import pibmo.recall.agent.reader.StoredContent;
import pibmo.recall.agent.root.Config;
import pibmo.recall.agent.root.ConfigFile;
import pibmo.recall.agent.root.Root;
import pibmo.recall.agent.root.SourceDiscovery;
import pibmo.recall.agent.source.KnownSources;
import pibmo.recall.agent.source.Rules;
import pibmo.recall.agent.source.Source;
import pibmo.recall.agent.stored.Form;
import pibmo.recall.clients.Clients;
import pibmo.recall.clients.api.Client;
import pibmo.recall.clients.api.FileRole;
import pibmo.recall.clients.api.RecapSource;
import pibmo.recall.history.files.ArchivedFile;
import pibmo.recall.history.files.ArchivedFiles;
import pibmo.recall.history.files.FileCopies;
import pibmo.recall.history.files.Grouping;
import pibmo.recall.history.files.LiveFiles;
import pibmo.recall.host.Failure;
import pibmo.recall.host.Host;
import pibmo.recall.host.Links;
import pibmo.recall.transcript.SessionHeader;
import pibmo.recall.transcript.parse.JsonFileParser;

/** Finds the transcripts that recap can read: each as its client has it now, or else the copy that a restore would choose. */
public final class Sessions {
    private static final String SCHEME = "recall://";

    /**
     * One transcript.
     *
     * @param path where it lies, or lay
     * @param archived present if the client no longer has it
     */
    record Session(Client client, String path, FileRole role, Optional<StoredContent> archived) {
        String name() {
            return role.path().name();
        }

        JsonFileParser.Form form() {
            return JsonFileParser.Form.of(role.path().text());
        }
    }

    private final Host host;
    private final ArchiveReader archive;
    private final Map<String, Session> byIdentity = new TreeMap<>();
    /** Every copy, the live ones first. */
    private final Deque<Session> everyCopy = new ArrayDeque<>();

    private final Map<String, SessionHeader> headers = new HashMap<>();

    public Sessions(Host host, Root root) throws DiskException {
        this.host = host;
        this.archive = new ArchiveReader(root, warning -> {});
        Map<String, FileCopies> archived = new HashMap<>();
        ArchivedFiles files = new ArchivedFiles(archive, archive.machines(), Optional.empty());
        for (FileCopies copies :
                Grouping.copiesOf(files, file -> isForRecap(file.client(), file.role()), ArchivedFile::machine)) {
            copies.all().forEach(copy -> everyCopy.add(sessionOf(copy)));
            archived.put(copies.best().role().identity(), copies);
            add(sessionOf(copies.best()));
        }
        KnownSources known = Clients.sources(host);
        Config config = new SourceDiscovery(known, root, warning -> {})
                .addTo(root.isInitialised() ? ConfigFile.read(root) : Config.fresh("", false));
        for (Source source : config.enabledSources(known)) {
            Client client = Clients.named(source.client()).orElseThrow();
            Rules rules = new Rules(source, config.rules(), host);
            for (FileRole role : client.recap().isEmpty()
                    ? List.<FileRole>of()
                    : new LiveFiles(client, source.folder()).withInName("")) {
                if (isForRecap(client, role)
                        && rules.forFile(role.path()).keeps()
                        && !forgotten().covers(new FileId(source.name(), role.path()))) {
                    Session live = new Session(
                            client,
                            Links.resolve(role.path().in(source.folder())).toString(),
                            role,
                            Optional.empty());
                    everyCopy.addFirst(live);
                    if (!archived.containsKey(role.identity())
                            || !requireNonNull(archived.get(role.identity())).isOutdated(role.path())) {
                        add(live);
                    }
                }
            }
        }
    }

    Forgotten forgotten() {
        return archive.forgotten();
    }

    /** The target for the conversation from whose shell this runs. It never guesses. */
    public static String current(Host host) {
        List<RecapSource> clients =
                Clients.ALL.stream().flatMap(client -> client.recap().stream()).toList();
        List<String> ids = clients.stream()
                .flatMap(client -> client.currentSession(host).stream())
                .toList();
        if (ids.size() != 1) {
            throw new Failure(
                    Failure.Kind.USAGE,
                    "--current needs either "
                            + clients.stream().map(RecapSource::sessionVariable).collect(Collectors.joining(" or "))
                            + ", and " + (ids.isEmpty() ? "neither is" : "both are")
                            + " set. Name the transcript with --target.");
        }
        return SCHEME + ids.get(0).strip();
    }

    /** Takes a transcript's path, or a whole id, with or without {@code recall://}. */
    Session find(String target) {
        boolean isPath = !target.startsWith(SCHEME) && target.matches("(?s).*[/.].*");
        Optional<Session> found =
                isPath ? byPath(Links.resolve(host.path(target))) : withId(target.replace(SCHEME, ""));
        return found.orElseThrow(() -> new Failure(
                Failure.Kind.NOT_FOUND,
                "neither the clients nor the archive have a "
                        + Clients.ALL.stream()
                                .filter(client -> client.recap().isPresent())
                                .map(Client::title)
                                .collect(Collectors.joining(" or "))
                        + " transcript " + target
                        + ". Give its path, or its whole id. For other clients, use \"recall export\"."));
    }

    /** Of a conversation with several transcripts, the last, from which it goes on. */
    Optional<Session> withId(String id) {
        return all().stream()
                .filter(session ->
                        session.client().guessHeader(session.role()).id().equalsIgnoreCase(id))
                .max(Comparator.comparing(Session::name));
    }

    Collection<Session> all() {
        return byIdentity.values();
    }

    SessionHeader header(Session session) {
        return headers.computeIfAbsent(session.path(), path -> {
            try (SeekableByteChannel in = open(session)) {
                return session.client().header(session.role(), in);
            } catch (IOException e) {
                return session.client().guessHeader(session.role());
            }
        });
    }

    /** Its records, not compressed. A rewound conversation starts with the part of its earlier files that still counts. */
    InputStream records(Session session) throws IOException {
        SessionHeader header = header(session);
        Optional<Session> base = all().stream()
                .filter(other -> !header.base().isEmpty()
                        && SessionHeader.baseNameOf(other.role().identity()).equals(header.base())
                        && header(other).id().equals(header.id())
                        && other.name().compareTo(session.name()) < 0)
                .findFirst();
        InputStream own = session.form().open(open(session), 0);
        if (base.isEmpty()) {
            return own;
        }
        return new SequenceInputStream(
                BoundedInputStream.builder()
                        .setInputStream(records(base.get()))
                        .setMaxCount(lengthBefore(base.get()) + header.baseLength())
                        .get(),
                own);
    }

    private long lengthBefore(Session session) throws IOException {
        try (InputStream whole = records(session);
                InputStream own = session.form().open(open(session), 0)) {
            return header(session).base().isEmpty()
                    ? 0
                    : whole.transferTo(OutputStream.nullOutputStream())
                            - own.transferTo(OutputStream.nullOutputStream());
        }
    }

    private SeekableByteChannel open(Session session) throws IOException {
        return session.archived().isPresent()
                ? archive.open(session.archived().get())
                : Files.newByteChannel(Path.of(session.path()));
    }

    private Optional<Session> byPath(Path path) {
        Predicate<Session> there = session -> session.path().equals(path.toString());
        Predicate<Session> stored = session -> session.archived()
                .filter(content -> Stream.of(Form.values())
                        .anyMatch(form -> path.toString()
                                .endsWith("/" + content.machine() + "/" + form.placeOf(content.stored()))))
                .isPresent();
        List<Session> known = Stream.concat(all().stream(), everyCopy.stream()).toList();
        // The path that was asked for is the one that recap expects back.
        return known.stream()
                .filter(there)
                .findFirst()
                .or(() -> known.stream()
                        .filter(stored.or(session -> path.endsWith(session.name())
                                && Links.resolve(Path.of(session.path())).equals(path)))
                        .findFirst())
                .map(session -> new Session(session.client(), path.toString(), session.role(), session.archived()));
    }

    private void add(Session session) {
        byIdentity.put(session.client().id() + " " + session.role().identity(), session);
    }

    private static Session sessionOf(ArchivedFile file) {
        return new Session(file.client(), file.origin(), file.role(), Optional.of(file.content()));
    }

    private static boolean isForRecap(Client client, FileRole role) {
        return role.holds() == FileRole.Holds.TRANSCRIPT
                && role.part() != FileRole.Part.NONE
                && client.recap().isPresent();
    }
}
