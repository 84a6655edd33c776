package pibmo.recall.memory.forget;

import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.UUID;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import pibmo.recall.agent.disk.DiskException;
import pibmo.recall.agent.forgotten.Forgetting;
import pibmo.recall.agent.forgotten.SecretDigest;
import pibmo.recall.agent.ledger.FileId;
import pibmo.recall.agent.reader.StoredContent;
import pibmo.recall.agent.report.Formats;
import pibmo.recall.agent.source.Journal;
import pibmo.recall.agent.stored.Form;
import pibmo.recall.clients.api.FileRole;
import pibmo.recall.history.files.ArchivedFiles;
import pibmo.recall.history.files.ConversationFiles;
import pibmo.recall.history.files.FileCopies;
import pibmo.recall.history.files.ForgettingParser;
import pibmo.recall.history.files.Grouping;
import pibmo.recall.history.index.Conversation;
import pibmo.recall.history.index.Filter;
import pibmo.recall.history.index.SearchIndex;
import pibmo.recall.history.store.Chunk;
import pibmo.recall.history.store.ConversationChunks;
import pibmo.recall.history.store.ConversationRow;
import pibmo.recall.history.store.TurnLocation;
import pibmo.recall.host.Failure;
import pibmo.recall.host.Host;
import pibmo.recall.transcript.Text;

/** Works out what forgetting a note, a turn, a conversation, a project, a path or a secret covers. It writes nothing. */
public final class ForgetPlanner {
    /** A shorter text would be masked inside ordinary words. */
    private static final int SHORTEST_SECRET = 6;

    private static final int LONGEST_SECRET = 16_384;
    private static final int GIST = 100;

    private final Host host;
    private final SearchIndex index;
    private final StoredFileList files;
    private final String id = UUID.randomUUID().toString().replace("-", "");

    public ForgetPlanner(Host host, SearchIndex index) {
        this.host = host;
        this.index = index;
        try {
            files = new StoredFileList(index.archive());
        } catch (DiskException e) {
            throw e.asFailure();
        }
    }

    /** Takes a ref or the start of an id. */
    public Coverage named(String typed) {
        SearchIndex.Target target = index.find(typed);
        Conversation conversation = target.conversation();
        if (SearchIndex.isRef(typed) && target.turn().isEmpty()) {
            throw new Failure(Failure.Kind.NOT_FOUND, "the archive has no turn " + typed + ". Nothing was forgotten.");
        }
        if (conversation.isNote()) {
            return conversations(
                    "note",
                    conversation.ref(index.turns(conversation).get(0)),
                    List.of(index.row(conversation.number())),
                    List.of());
        }
        return target.turn().isPresent()
                ? turn(conversation, target.turn().get())
                : conversations(
                        "conversation", conversation.id(), List.of(index.row(conversation.number())), List.of());
    }

    /** Takes a repository, or any other folder for just what is below it. What is said there later is forgotten too. */
    public Coverage project(Path folder) {
        boolean isPart = Files.isDirectory(folder) && Files.notExists(folder.resolve(".git"));
        List<ConversationRow> rows = index.rows(Filter.inFolder(folder.toString())).stream()
                .filter(row -> !row.cwd().isEmpty() && (!isPart || isWithin(row.cwd(), folder.toString())))
                .toList();
        if (folder.getNameCount() == 0
                || host.home().filter(home -> home.startsWith(folder)).isPresent()) {
            throw new Failure(Failure.Kind.USAGE, folder + " holds every project. Name one project's folder.");
        }
        if (rows.isEmpty()) {
            throw new Failure(
                    Failure.Kind.NOT_FOUND,
                    "the archive has no conversation in " + folder + ". Nothing was forgotten.");
        }
        return conversations(
                "project",
                folder.toString(),
                rows,
                Stream.concat(Stream.of(folder.toString()), rows.stream().map(ConversationRow::cwd))
                        .distinct()
                        .toList());
    }

    /** Takes a stored file or folder, the client's own, or its path from the source's name on. */
    public Coverage path(String typed) {
        String full = host.path(typed).toString();
        String bare = typed.strip().replaceAll("^\\./|/+$", "");
        Set<FileId> named = files
                .where(file -> isWithin(file.origin(), full)
                        || isWithin(file.item().file().toString(), bare)
                        || isWithin(file.item().stored().text(), bare)
                        || index.archive().subtrees().stream()
                                .anyMatch(subtree -> subtree.name().equals(file.machine())
                                        && Stream.of(Form.values())
                                                .map(form -> subtree.locate(
                                                        form.placeOf(file.item().stored())))
                                                .anyMatch(place -> isWithin(place.toString(), full))))
                .stream()
                .map(file -> file.item().file())
                .collect(Collectors.toSet());
        if (named.isEmpty()) {
            throw new Failure(
                    Failure.Kind.NOT_FOUND,
                    "the archive has no file " + typed + ". \"recall search --paths\" gives stored files' paths.");
        }
        Set<String> held = conversationFiles().stream()
                .filter(one ->
                        one.mains().stream().flatMap(ForgetPlanner::idsOf).anyMatch(named::contains))
                .map(one -> ForgettingParser.nameOf(one.client().id(), one.id()))
                .collect(Collectors.toSet());
        return whole(
                "path",
                full.endsWith("/" + bare) && !Files.exists(Path.of(full)) ? bare : full,
                index.rows(Filter.NONE).stream()
                        .filter(row -> held.contains(nameOf(row)))
                        .toList(),
                List.of(),
                named);
    }

    public Coverage secret(String secret) {
        if (secret.length() < SHORTEST_SECRET || secret.length() > LONGEST_SECRET) {
            throw new Failure(
                    Failure.Kind.USAGE,
                    "give the secret on standard input, with " + SHORTEST_SECRET + " to " + LONGEST_SECRET
                            + " characters.");
        }
        List<StoredFileList.Stored> holders = files.holding(secret);
        Forgetting.Texts texts =
                new Forgetting.Texts(List.of(), List.of(), List.of(), List.of(SecretDigest.of(secret, id)));
        return coverage(
                new Subject("secret", secret.length() + " characters", texts, List.of()),
                List.of(
                        holders.isEmpty()
                                ? "a secret that no stored file has, so check its spelling; it is masked if it comes up later"
                                : "a secret in " + Formats.count(holders.size(), "stored file")
                                        + ", and wherever it comes up later"),
                List.of(),
                holders);
    }

    private Coverage turn(Conversation conversation, TurnLocation turn) {
        Set<Long> hashes =
                turn.copies().stream().map(copy -> copy.turn().hash()).collect(Collectors.toSet());
        Map<ConversationRow, Set<Long>> places = index.copiesOf(conversation.number(), hashes::contains);
        places.put(index.row(conversation.number()), hashes);
        Set<StoredContent> holders = new HashSet<>();
        Forgetting.Texts texts = new Forgetting.Texts(List.of(), turnsIn(places, holders), List.of(), List.of());
        String text = index.texts(List.of(turn), false).getOrDefault(turn.id(), "");
        return coverage(
                new Subject("turn", conversation.ref(turn), texts, List.of()),
                List.of(conversation.ref(turn) + "  " + Text.line(text, GIST)),
                List.of(),
                files.where(file -> holders.contains(file.content())));
    }

    /** Names some conversations' turns, and adds the files that have them to {@code holders}. */
    private List<String> turnsIn(Map<ConversationRow, Set<Long>> places, Set<StoredContent> holders) {
        List<String> turns = new ArrayList<>();
        places.forEach((row, hashes) -> {
            hashes.forEach(hash -> turns.add(ForgettingParser.nameOf(row.client(), row.id(), hash)));
            index.filesWith(row.key(), hashes::contains)
                    .forEach(file -> holders.add(file.file().content()));
        });
        return turns;
    }

    private Coverage conversations(String kind, String name, List<ConversationRow> tops, List<String> folders) {
        return whole(kind, name, tops, folders, Set.of());
    }

    /** Covers conversations with all their files and with their copies in forks, and further files. */
    private Coverage whole(
            String kind, String name, List<ConversationRow> tops, List<String> folders, Set<FileId> further) {
        List<ConversationRow> rows = tops.stream()
                .flatMap(top -> Stream.concat(Stream.of(top), index.rowsBelow(top.key()).stream()))
                .distinct()
                .toList();
        Set<String> names = rows.stream().map(ForgetPlanner::nameOf).collect(Collectors.toCollection(TreeSet::new));
        Set<FileId> own = new HashSet<>(further);
        conversationFiles().stream()
                .filter(one ->
                        names.contains(ForgettingParser.nameOf(one.client().id(), one.id())))
                .forEach(one ->
                        one.files().stream().flatMap(ForgetPlanner::idsOf).forEach(own::add));
        Set<StoredContent> holders = new HashSet<>();
        List<String> copies = new ArrayList<>();
        Set<String> prefixes = new TreeSet<>();
        for (ConversationRow row : rows) {
            copies.addAll(turnsIn(index.copiesOf(row.key(), hash -> true), holders));
            boolean takesItsFolder = !folders.isEmpty() && hasItsKeyAlone(row, names);
            for (ConversationChunks.RankedFile file : index.filesWith(row.key(), hash -> true)) {
                FileId source = new FileId(
                        file.file().origin().source(), file.file().origin().path());
                holders.add(file.file().content());
                if (Set.of(FileRole.Holds.MEMORY, FileRole.Holds.PASTE)
                        .contains(file.role().holds())) {
                    own.add(source);
                }
                if (takesItsFolder
                        && own.contains(source)
                        && file.role().projectKey().equals(row.projectKey())) {
                    projectFolderOf(source, file.role()).ifPresent(prefixes::add);
                }
            }
        }
        Predicate<StoredFileList.Stored> isWhole =
                file -> own.contains(file.item().file())
                        || prefixes.stream().anyMatch(file.item().file().toString()::startsWith);
        return coverage(
                new Subject(
                        kind,
                        name,
                        new Forgetting.Texts(List.copyOf(names), copies, folders, List.of()),
                        List.copyOf(prefixes)),
                Stream.of(
                                folders.stream().map(folder -> "all that is said in " + folder),
                                further.stream().map(FileId::toString).sorted(),
                                tops.stream().map(row -> row.id() + "  " + row.title()))
                        .flatMap(lines -> lines)
                        .toList(),
                files.where(isWhole),
                files.where(isWhole.negate().and(file -> holders.contains(file.content()))));
    }

    /** A client's name for a folder drops signs and foreign letters, so another project may be filed under it too. */
    private boolean hasItsKeyAlone(ConversationRow row, Set<String> forgotten) {
        return StandardCharsets.US_ASCII.newEncoder().canEncode(Chunk.lastNameOf(row.cwd()))
                && index.rows(Filter.NONE).stream()
                        .noneMatch(other ->
                                other.projectKey().equals(row.projectKey()) && !forgotten.contains(nameOf(other)));
    }

    /** As a restore groups them, which also has the files without turns. */
    private List<ConversationFiles> conversationFiles() {
        try {
            ArchivedFiles all =
                    new ArchivedFiles(index.archive(), index.archive().machines(), Optional.empty());
            return List.copyOf(
                    new Grouping(all, file -> true, file -> file.line().file().source()).conversations());
        } catch (DiskException e) {
            throw e.asFailure();
        }
    }

    private static Stream<FileId> idsOf(FileCopies file) {
        return file.all().stream().map(copy -> copy.line().file());
    }

    private static String nameOf(ConversationRow row) {
        return ForgettingParser.nameOf(row.client(), row.id());
    }

    /** The folder in which a client files one project's conversations, if it has one. */
    private static Optional<String> projectFolderOf(FileId file, FileRole role) {
        int at = role.projectKey().isEmpty() ? -1 : file.toString().indexOf("/" + role.projectKey() + "/");
        return at < 0
                ? Optional.empty()
                : Optional.of(file.toString().substring(0, at) + "/" + role.projectKey() + "/");
    }

    private record Subject(String kind, String name, Forgetting.Texts texts, List<String> prefixes) {}

    /** Where no file is forgotten whole, removing the ones that hold the text is the only way to be rid of it. */
    private Coverage coverage(
            Subject subject,
            List<String> lines,
            List<StoredFileList.Stored> whole,
            List<StoredFileList.Stored> holders) {
        List<Forgetting.File> released = Stream.concat(
                        whole.stream().map(file -> file.asForgotten(true)),
                        holders.stream().map(file -> file.asForgotten(false)))
                .toList();
        boolean isPart = subject.texts.conversations().isEmpty() && whole.isEmpty();
        return new Coverage(
                new Forgetting(
                        id,
                        host.clock().instant(),
                        subject.kind,
                        subject.name,
                        subject.texts,
                        released,
                        subject.prefixes),
                lines,
                files.copiesOf(isPart ? holders : whole),
                files.copiesOf(isPart ? List.of() : holders),
                Stream.concat(whole.stream(), holders.stream())
                        .filter(file -> !file.item().file().source().equals(Journal.SOURCE))
                        .map(file -> file.origin() + " on " + file.machine())
                        .distinct()
                        .toList());
    }

    private static boolean isWithin(String path, String named) {
        return !named.isEmpty() && (path + "/").startsWith(named + "/");
    }
}
