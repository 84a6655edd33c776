package pibmo.recall.memory.graph;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import pibmo.recall.history.index.Conversation;
import pibmo.recall.history.index.SearchIndex;
import pibmo.recall.history.store.Chunk;
import pibmo.recall.history.store.ConversationRow;
import pibmo.recall.history.store.TurnLocation;
import pibmo.recall.memory.evidence.Evidence;
import pibmo.recall.memory.evidence.Mentions;
import pibmo.recall.memory.evidence.Origin;
import pibmo.recall.memory.evidence.ProjectScope;
import pibmo.recall.memory.evidence.Work;
import pibmo.recall.memory.evidence.WorkReader;
import pibmo.recall.memory.notes.Note;
import pibmo.recall.memory.notes.NoteReader;
import pibmo.recall.transcript.Mark;
import pibmo.recall.transcript.Recalled;
import pibmo.recall.transcript.Role;
import pibmo.recall.transcript.Text;

/** Finds the links of a node, reading only the conversations that name it, and each of them once. */
final class LinkFinder {
    /** No further conversation is opened after this many turns, for all steps of a walk together. */
    private static final int MOST_TURNS = 15_000;

    /** The latest conversations that are read for one node. */
    private static final int MOST_CONVERSATIONS = 40;

    /** The turns of one conversation that are read to see who named a thing. */
    private static final int MOST_MENTIONS = 20;

    private static final int MOST_NOTES = 1_000;

    /** A long name is looked up by its start, which is rare enough. */
    private static final int MOST_WORDS = 6;

    private final SearchIndex index;
    private final List<ConversationRow> rows;
    private final List<Note> notes;
    private final List<Link> noteLinks = new ArrayList<>();
    private final WorkReader reader;
    private final Map<Long, Work> works = new HashMap<>();
    private final Map<Long, List<Link>> links = new HashMap<>();
    private boolean complete = true;

    LinkFinder(SearchIndex index, ProjectScope scope) {
        this.index = index;
        rows = scope.rows(index).stream().filter(WorkReader::hasWork).toList();
        notes = new NoteReader(index).current(scope.project(), MOST_NOTES);
        reader = new WorkReader(index, MOST_TURNS);
        notes.forEach(this::addLinksOf);
    }

    /** Whether every conversation that was wanted has been read. */
    boolean isComplete() {
        return complete;
    }

    /** A commit with its subject, if a conversation that was read made it. */
    Node named(Node node) {
        return node.kind() != Node.Kind.COMMIT
                ? node
                : links.values().stream()
                        .flatMap(List::stream)
                        .filter(link -> link.kind() == Edge.Kind.COMMITTED && node.isMeantBy(link.to()))
                        .map(Link::to)
                        .findFirst()
                        .orElse(node);
    }

    List<Link> of(Node node) {
        Stream<Link> found = switch (node.kind()) {
            case NOTE -> Stream.empty();
            case CONVERSATION -> linksIn(familyOf(node.key()));
            default -> linksIn(naming(wordsOf(node)));
        };
        return Stream.concat(noteLinks.stream(), found)
                .flatMap(link -> link.at(node).stream())
                .toList();
    }

    /** All links of the current notes, and of the conversations that have these words. */
    List<Link> near(String words) {
        return Stream.concat(noteLinks.stream(), linksIn(naming(words))).toList();
    }

    /** Links to a node from each note and conversation that has its words, in whatever turn. */
    List<Link> mentionsOf(Node node, String words) {
        String wanted = words.toLowerCase(Locale.ROOT);
        List<Link> found = new ArrayList<>();
        notes.stream()
                .filter(note -> (note.title() + "\n" + note.text())
                        .toLowerCase(Locale.ROOT)
                        .contains(wanted))
                .forEach(note -> found.add(new Link(Node.of(note), Edge.Kind.MENTIONS, node, evidenceOf(note))));
        Map<Long, List<Long>> texts = Mentions.of(index, words);
        for (ConversationRow row : rows) {
            Work work = works.get(row.key());
            if (work != null && texts.containsKey(row.key())) {
                Node self = Node.of(index.topOf(row.key()));
                mentionsIn(work, texts.get(row.key()), wanted)
                        .forEach(evidence -> found.add(new Link(self, Edge.Kind.MENTIONS, node, evidence)));
            }
        }
        return found;
    }

    /** Prompts, replies and commands come from the work, which has left out what only repeats Recall. */
    private Stream<Evidence> mentionsIn(Work work, List<Long> keys, String wanted) {
        Predicate<String> has = text -> text.toLowerCase(Locale.ROOT).contains(wanted);
        Conversation conversation = work.conversation();
        List<Evidence> found = new ArrayList<>();
        work.said().stream().filter(said -> has.test(said.text())).forEach(said -> found.add(said.evidence()));
        work.runs().stream().filter(run -> has.test(run.line())).forEach(run -> found.add(run.call()));
        Set<Long> recalled = work.recalls();
        List<TurnLocation> outputs =
                index
                        .turnsWith(
                                conversation.number(),
                                keys.stream().mapToLong(Long::longValue).toArray())
                        .values()
                        .stream()
                        .flatMap(List::stream)
                        .filter(turn -> turn.role() == Role.TOOL_OUTPUT
                                && !turn.has(Mark.REWOUND)
                                && !recalled.contains(turn.id())
                                && turn.length() <= WorkReader.LONGEST_TURN)
                        .distinct()
                        .sorted(Comparator.comparing(TurnLocation::time)
                                .thenComparing(TurnLocation::id)
                                .reversed())
                        .limit(MOST_MENTIONS)
                        .toList();
        Map<Long, String> texts = index.texts(outputs, false);
        long top = index.topOf(conversation.number()).number();
        for (TurnLocation output : outputs) {
            String text = texts.getOrDefault(output.id(), "");
            if (has.test(text) && !Recalled.is(output.role(), text)) {
                found.add(new Evidence(conversation.ref(output), top, output.time(), Origin.TOOL));
            }
        }
        return found.stream();
    }

    private void addLinksOf(Note note) {
        Node self = Node.of(note);
        Evidence evidence = evidenceOf(note);
        String folder = note.project() + "/";
        Function<String, String> paths =
                path -> folder.length() > 1 && path.startsWith(folder) ? path.substring(folder.length()) : path;
        Names.in(note.title() + "\n" + note.text(), paths)
                .forEach(named -> noteLinks.add(new Link(self, Edge.Kind.MENTIONS, named, evidence)));
        for (String source : note.sources()) {
            // The id alone is enough, and spares reading the conversation's turns.
            List<SearchIndex.Target> fitting = index.named(source.replaceFirst(":\\w++$", ""), 2);
            (fitting.size() > 1 ? index.named(source, 2) : fitting)
                    .stream()
                            .map(target -> index.topOf(target.conversation().number()))
                            .filter(conversation -> !conversation.isNote())
                            .limit(1)
                            .forEach(
                                    from -> noteLinks.add(new Link(self, Edge.Kind.RESTS_ON, Node.of(from), evidence)));
        }
    }

    /** Each note is a witness of its own, as a conversation is. */
    private static Evidence evidenceOf(Note note) {
        return new Evidence(note.ref(), Text.hash("note", note.ref()), note.time(), Origin.of(note));
    }

    private List<ConversationRow> familyOf(String id) {
        return index.named(id, MOST_CONVERSATIONS).stream()
                .map(SearchIndex.Target::conversation)
                .filter(conversation -> conversation.id().equals(id))
                .flatMap(parent -> Stream.concat(Stream.of(parent), index.childrenOf(parent).stream()))
                .map(conversation -> index.row(conversation.number()))
                .toList();
    }

    private List<ConversationRow> naming(String words) {
        Set<Long> having = new HashSet<>(Mentions.of(index, words).keySet());
        if (words.matches("[0-9a-f]{7}")) {
            having.addAll(Mentions.startingWith(index, words).keySet());
        }
        return rows.stream().filter(row -> having.contains(row.key())).toList();
    }

    private Stream<Link> linksIn(List<ConversationRow> wanted) {
        for (ConversationRow row : wanted.subList(0, Math.min(wanted.size(), MOST_CONVERSATIONS))) {
            if (!works.containsKey(row.key()) && !reader.isSpent()) {
                Work work = reader.read(row);
                works.put(row.key(), work);
                links.put(row.key(), WorkLinks.of(work, Node.of(index.topOf(row.key()))));
            }
        }
        complete &= wanted.stream().allMatch(row -> works.containsKey(row.key()));
        return wanted.stream().flatMap(row -> links.getOrDefault(row.key(), List.of()).stream());
    }

    /** Words that every turn which names the node has. */
    static String wordsOf(Node node) {
        return switch (node.kind()) {
            case FILE -> Chunk.lastNameOf(node.key());
            case ERROR, COMMAND ->
                Stream.of(node.key().split("[*…]", -1))
                        .map(part -> Stream.of(part.strip().split(" ", -1))
                                .limit(MOST_WORDS)
                                .collect(Collectors.joining(" ")))
                        .max(Comparator.comparingInt(String::length))
                        .orElse("");
            default -> node.key();
        };
    }
}
