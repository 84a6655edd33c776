package pibmo.recall.memory.graph;

import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import pibmo.recall.history.index.Conversation;
import pibmo.recall.history.index.SearchIndex;
import pibmo.recall.memory.evidence.Evidence;
import pibmo.recall.memory.notes.NoteReader;

/** Holds the node that was asked for, and its links. */
record Start(Node node, List<Link> links) {
    /** A shorter start of an id is more likely a word or a number. */
    private static final int SHORTEST_ID = 4;

    /** Several words, or a code. A single plain word is in too many errors to pick one. */
    private static final Pattern TELLING = Pattern.compile("[ \\d]|^E[A-Z]|Error|Exception");

    /** Tries a note or conversation, then a ticket or commit, then a file, command or error, then plain words. */
    static Optional<Start> of(SearchIndex index, LinkFinder finder, String typed, Instant now) {
        Optional<Node.Kind> kind = Stream.of(Node.Kind.values())
                .filter(one -> typed.startsWith(one.id() + ":") && !typed.startsWith(one.id() + ": "))
                .findFirst();
        String thing = kind.map(one -> typed.substring(one.id().length() + 1)).orElse(typed);
        Predicate<Node> allowed = node -> kind.isEmpty() || kind.get() == node.kind();
        Optional<Node> stored = stored(index, thing).filter(allowed);
        if (stored.isPresent()) {
            return stored.map(node -> new Start(node, finder.of(node)));
        }
        Node node = Names.typed(thing)
                .filter(allowed)
                .or(() -> bestFit(finder, thing, allowed, now))
                .orElse(Node.of(Node.Kind.TERM, thing));
        List<Link> links = new ArrayList<>(finder.of(node));
        // Outputs are not searched for names, so one that shows the thing is found only by its words.
        if (links.isEmpty() || (node.kind() == Node.Kind.ERROR && node.name().equals(thing))) {
            Set<String> linked = links.stream().map(link -> link.from().id()).collect(Collectors.toSet());
            finder.mentionsOf(node, thing).stream()
                    .filter(link -> !linked.contains(link.from().id()))
                    .forEach(links::add);
        }
        return links.isEmpty() ? Optional.empty() : Optional.of(new Start(node, links));
    }

    private static Optional<Node> stored(SearchIndex index, String thing) {
        if (thing.length() < SHORTEST_ID
                || !thing.matches("[\\w:/-]++")
                || index.named(thing, 1).isEmpty()) {
            return Optional.empty();
        }
        Conversation found = index.topOf(thing);
        return Optional.of(found.isNote() ? Node.of(new NoteReader(index).named(thing)) : Node.of(found));
    }

    private static Optional<Node> bestFit(LinkFinder finder, String thing, Predicate<Node> allowed, Instant now) {
        Node asFile = Node.of(Node.Kind.FILE, thing.replaceFirst("^\\./", ""));
        String words =
                thing.contains(" ") ? LinkFinder.wordsOf(Node.of(Node.Kind.ERROR, thing)) : LinkFinder.wordsOf(asFile);
        Map<Node, List<Evidence>> fitting = new HashMap<>();
        for (Link link : finder.near(words)) {
            Stream.of(link.from(), link.to())
                    .filter(node -> allowed.test(node) && fitOf(node, thing, asFile) > 0)
                    .forEach(node -> fitting.computeIfAbsent(node, key -> new ArrayList<>())
                            .add(link.evidence()));
        }
        return fitting.keySet().stream()
                .max(Comparator.comparingInt((Node node) -> fitOf(node, thing, asFile))
                        .thenComparingDouble(node -> Evidence.weightOf(fitting.getOrDefault(node, List.of()), now))
                        .thenComparing(Node::id)
                        .thenComparing(Node::name));
    }

    /** 0 for no fit, 1 for a part of its name, 2 for all of it, and 3 for a file whose folder is known too. */
    private static int fitOf(Node node, String thing, Node asFile) {
        if (node.kind() == Node.Kind.FILE) {
            boolean fits = node.isMeantBy(asFile) || (thing.startsWith("/") && asFile.isMeantBy(node));
            return fits ? (node.key().contains("/") && !node.key().startsWith("/") ? 3 : 2) : 0;
        }
        // The bare start of a command, as prose names it, is no better a fit than the command that was run.
        if ((node.kind() == Node.Kind.COMMAND && isPartOf(node, thing))
                || node.key().equals(thing)
                || node.name().equalsIgnoreCase(thing)) {
            return 2;
        }
        return isPartOf(node, thing) ? 1 : 0;
    }

    private static boolean isPartOf(Node node, String thing) {
        return switch (node.kind()) {
            case COMMAND -> node.name().startsWith(thing + " ");
            case ERROR -> TELLING.matcher(thing).find() && node.name().contains(thing);
            default -> false;
        };
    }
}
