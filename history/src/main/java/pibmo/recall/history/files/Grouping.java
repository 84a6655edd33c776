package pibmo.recall.history.files;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import pibmo.recall.clients.api.Client;
import pibmo.recall.clients.api.FileRole;
import pibmo.recall.transcript.SessionHeader;

/** Sorts archived files into conversations. */
public final class Grouping {
    private final ArchivedFiles files;
    private final SortedMap<String, ConversationFiles> conversations = new TreeMap<>();
    private final List<FileCopies> loose = new ArrayList<>();
    private final List<FileCopies> empty = new ArrayList<>();
    private final Map<String, ConversationFiles> subagents = new HashMap<>();
    private final Map<String, ConversationFiles> byTranscript = new HashMap<>();

    /**
     * Groups only the files that are {@code wanted}.
     *
     * @param folderOf names the folder that a file goes to, since two folders may each have a file of one path
     */
    public Grouping(ArchivedFiles files, Predicate<ArchivedFile> wanted, Function<ArchivedFile, Object> folderOf) {
        this.files = files;
        List<FileCopies> all = copiesOf(files, wanted, folderOf);
        all.parallelStream()
                .filter(file -> file.all().get(0).role().needsHeader())
                .forEach(file -> files.header(file.best()));
        all.forEach(this::add);
    }

    /** The first step of grouping alone, which reads no file: gathers the copies of each file. */
    public static List<FileCopies> copiesOf(
            ArchivedFiles files, Predicate<ArchivedFile> wanted, Function<ArchivedFile, Object> folderOf) {
        return files.all().stream()
                .filter(wanted)
                .collect(Collectors.groupingBy(
                        file -> file.role().identity().isEmpty()
                                ? folderOf.apply(file) + "/" + file.path()
                                : file.client().id() + " " + file.role().identity(),
                        TreeMap::new,
                        Collectors.toList()))
                .values()
                .stream()
                .map(copies -> new FileCopies(files, copies))
                .toList();
    }

    public Collection<ConversationFiles> conversations() {
        return conversations.values();
    }

    /** The files that belong to no conversation. */
    public List<FileCopies> loose() {
        return loose;
    }

    /** The main files in which nothing was said. A client may delete its other conversations along with such a file. */
    public List<FileCopies> empty() {
        return empty;
    }

    /** A subagent that its client can resume alone needs its whole id, since it comes with its parent. */
    public List<ConversationFiles> named(ConversationName name) {
        List<ConversationFiles> found =
                name.among(conversations.values(), one -> one.client().id(), ConversationFiles::id);
        return found.isEmpty()
                ? subagents.values().stream()
                        .filter(one -> name.is(one.client().id(), one.id()))
                        .toList()
                : found;
    }

    /**
     * The conversations that one builds on, and those of its subagents' subagents. Each comes whole: with only its
     * first file, its client would resume turns that were abandoned.
     */
    public List<ConversationFiles> needs(ConversationFiles conversation) {
        Set<String> known = new HashSet<>(List.of(conversation.id()));
        List<ConversationFiles> found = new ArrayList<>(List.of(conversation));
        for (int at = 0; at < found.size(); at++) {
            headersOf(found.get(at))
                    .flatMap(header -> Stream.concat(
                            baseOf(header).stream(),
                            Stream.ofNullable(conversations.get(keyOf(conversation.client(), header.id())))))
                    .filter(other -> known.add(other.id()))
                    .forEach(found::add);
        }
        return found.subList(1, found.size());
    }

    /** The files that a conversation builds on, and that the archive lacks. */
    public List<String> lostBases(ConversationFiles conversation) {
        return headersOf(conversation)
                .filter(header -> !header.base().isEmpty() && baseOf(header).isEmpty())
                .map(SessionHeader::base)
                .toList();
    }

    private Optional<ConversationFiles> baseOf(SessionHeader header) {
        return Optional.ofNullable(byTranscript.get(header.base()));
    }

    private Stream<SessionHeader> headersOf(ConversationFiles conversation) {
        return conversation.files().stream()
                .filter(file -> file.all().get(0).role().needsHeader())
                .map(file -> files.header(file.best()));
    }

    private void add(FileCopies copies) {
        ArchivedFile any = copies.all().get(0);
        FileRole role = any.role();
        long length = copies.all().stream()
                .mapToLong(copy -> copy.content().length())
                .max()
                .orElse(0);
        Membership member =
                Membership.of(role, length, () -> files.header(copies.best())).orElse(null);
        if (member == null) {
            (role.part() == FileRole.Part.MAIN ? empty : loose).add(copies);
            return;
        }
        ConversationFiles conversation = entryFor(conversations, any.client(), member.conversation());
        (member.main() ? conversation.mains() : conversation.companions()).add(copies);
        if (role.part() == FileRole.Part.MAIN && role.needsHeader()) {
            byTranscript.put(SessionHeader.baseNameOf(role.identity()), conversation);
            if (!member.main()) {
                entryFor(subagents, any.client(), files.header(copies.best()).id())
                        .mains()
                        .add(copies);
            }
        }
    }

    private static ConversationFiles entryFor(Map<String, ConversationFiles> all, Client client, String id) {
        return all.computeIfAbsent(
                keyOf(client, id), key -> new ConversationFiles(client, id, new ArrayList<>(1), new ArrayList<>(0)));
    }

    private static String keyOf(Client client, String id) {
        return id + " " + client.id();
    }
}
