package pibmo.recall.history.search;

import static java.util.Objects.requireNonNull;

import java.sql.SQLException;
import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import pibmo.recall.history.index.Conversation;
import pibmo.recall.history.index.Filter;
import pibmo.recall.history.index.Library;
import pibmo.recall.history.index.Place;
import pibmo.recall.history.index.Terms;

/** One search. An exact phrase outranks all the words, which outranks some of them; too few of them is no answer. */
public final class Search {
    /** The share of a query that the best conversation must have for there to be any answer, and any other to be shown. */
    private static final double ENOUGH = 0.56;

    private static final double WORTH_SHOWING = 0.3;

    private static final int FIRST_LOOK = 2;
    private static final int MOST_FURTHER_LOOKS = 150;

    /** A conversation, by the best of its turns that have been read. */
    private static final class Finding {
        final Candidates.Group group;
        final Deque<Candidates.Scored> unread;
        long seenUnits;

        @Nullable
        Reading best;

        Finding(Candidates.Group group) {
            this.group = group;
            this.unread = new ArrayDeque<>(group.turns());
        }
    }

    private record Reading(Place turn, Match match, String snippet, double closeness) {}

    private record Ranked(Reading reading, long units, double evidence, double score) {}

    private final Library library;
    private final Query query;
    private final Candidates candidates;
    private final Weights weights;
    private final long compounds;
    private final Terms terms = Terms.ofThisThread();

    private Search(Library library, Query query, Candidates candidates) {
        this.library = library;
        this.query = query;
        this.candidates = candidates;
        this.weights = candidates.weights;
        this.compounds = IntStream.range(0, query.units().size())
                .filter(unit -> query.units().get(unit).isCompound())
                .mapToLong(unit -> 1L << unit)
                .sum();
    }

    public static Results run(Library library, Query query, Filter filter, int limit) throws SQLException {
        Library.Size size = library.size(filter);
        if (query.units().isEmpty()) {
            return new Results(List.of(), size, library.wasScanned(), List.of());
        }
        return new Search(library, query, new Candidates(library, query, library.admitted(filter), size.turns()))
                .run(size, limit);
    }

    private Results run(Library.Size size, int limit) throws SQLException {
        List<Finding> findings = look(limit);
        List<Ranked> ranked = findings.stream()
                .filter(finding -> finding.best != null)
                .map(this::rank)
                .sorted(Comparator.comparingDouble(Ranked::score)
                        .thenComparing(one -> one.reading().turn().time())
                        .reversed())
                .toList();
        Map<Long, Hit> hits = new LinkedHashMap<>();
        boolean answers = ranked.stream().anyMatch(one -> one.evidence() >= ENOUGH);
        for (Ranked one : ranked) {
            if (answers && one.evidence() >= WORTH_SHOWING && hits.size() < limit) {
                Place turn = one.reading().turn();
                Conversation top = library.topOf(turn.conversation());
                hits.putIfAbsent(
                        top.number(),
                        new Hit(
                                top,
                                turn,
                                library.conversation(turn.conversation()).ref(turn),
                                one.reading().snippet(),
                                one.reading().match().start(),
                                why(one, top),
                                library.pathOf(turn.file())));
            }
        }
        long seen = findings.stream().mapToLong(finding -> finding.seenUnits).reduce(0, (one, other) -> one | other);
        return new Results(
                List.copyOf(hits.values()),
                size,
                library.wasScanned(),
                typed(candidates.unknown | (hits.isEmpty() ? compounds & ~seen : 0)));
    }

    /** Reads the best turns of the best conversations, and then more of those that may yet have the exact phrase. */
    private List<Finding> look(int limit) throws SQLException {
        List<Candidates.Group> groups = candidates.groups();
        int first = Math.min(groups.size(), limit + Math.max(6, limit / 2));
        List<Finding> findings = groups.stream()
                .limit(first + MOST_FURTHER_LOOKS)
                .map(Finding::new)
                .toList();
        for (int round = 0; round < FIRST_LOOK; round++) {
            read(findings.subList(0, first).stream()
                    .filter(finding -> !finding.unread.isEmpty() && !isExact(finding))
                    .toList());
        }
        for (int left = query.sequence().size() > 1 ? MOST_FURTHER_LOOKS : 0;
                left > 0 && findings.stream().filter(Search::isExact).count() < limit; ) {
            List<Finding> hopeful = findings.stream()
                    .filter(this::isHopeful)
                    .limit(Math.min(left, 30))
                    .toList();
            read(hopeful);
            left = hopeful.isEmpty() ? 0 : left - hopeful.size();
        }
        return findings;
    }

    private boolean isHopeful(Finding finding) {
        return !isExact(finding) && finding.unread.stream().anyMatch(turn -> promises(turn, finding));
    }

    private boolean promises(Candidates.Scored turn, Finding finding) {
        return turn.units() == weights.all()
                || (finding.best != null && (turn.units() & compounds & ~finding.seenUnits) != 0);
    }

    private static boolean isExact(Finding finding) {
        return finding.best != null && finding.best.match().exact();
    }

    private void read(List<Finding> findings) throws SQLException {
        Map<Place, Finding> turns = new LinkedHashMap<>();
        Map<Long, Long> promised = new HashMap<>();
        for (Finding finding : findings) {
            Candidates.Scored next = finding.unread.stream()
                    .filter(turn -> finding.best != null && promises(turn, finding))
                    .findFirst()
                    .orElse(finding.unread.getFirst());
            finding.unread.removeIf(turn -> turn.id() == next.id());
            turns.put(library.turn(next.id()), finding);
            promised.put(next.id(), next.units());
        }
        Map<Long, String> texts = library.texts(turns.keySet(), false);
        turns.forEach((turn, finding) -> {
            String text = texts.get(turn.id());
            long units = promised.getOrDefault(turn.id(), 0L);
            Match match =
                    text == null ? new Match(units, units, false, false, 0, 0) : Match.of(text, query, weights, terms);
            double closeness = Math.max(
                    weights.share(match.near()),
                    0.5 * weights.share(match.near())
                            + 0.5 * weights.share(match.units()) * Candidates.density(turn.id()));
            Reading reading =
                    new Reading(turn, match, text == null ? Library.OUT_OF_REACH : match.snippet(text), closeness);
            finding.seenUnits |= match.units();
            if (match.units() != 0 && (finding.best == null || scoreOf(reading) > scoreOf(finding.best))) {
                finding.best = reading;
            }
        });
    }

    private double scoreOf(Reading reading) {
        Match match = reading.match();
        double tier = match.exact()
                ? 3 + (match.literal() ? 0.05 : 0)
                : match.near() == weights.all()
                        ? 1.2
                        : match.units() == weights.all()
                                ? 0.4 * Candidates.density(reading.turn().id())
                                : 0;
        return tier
                + reading.closeness()
                        * Candidates.weightOf(reading.turn().role())
                        * (0.7 + 0.3 * Candidates.density(reading.turn().id()));
    }

    /** The postings show that a name's parts are in a turn, but only its text that they stand together. */
    private Ranked rank(Finding finding) {
        Reading best = requireNonNull(finding.best);
        long units = finding.seenUnits | ((finding.group.units | candidates.common) & ~compounds);
        double whole = weights.share(units);
        return new Ranked(
                best,
                units,
                0.6 * best.closeness() + 0.4 * whole,
                scoreOf(best) + 0.5 * whole + 0.02 * Math.log1p(finding.group.matches));
    }

    private String why(Ranked one, Conversation top) {
        Match match = one.reading().match();
        Place turn = one.reading().turn();
        String where = switch (turn.role()) {
                    case USER -> "in what you said";
                    case ASSISTANT -> "in the assistant's reply";
                    case TOOL_CALL -> "in a tool call";
                    case MEMORY -> "in a memory file";
                    default -> "in tool output";
                }
                + (turn.agent().isEmpty() && turn.conversation() == top.number() ? "" : ", in a subagent");
        if (match.exact()) {
            return (query.units().size() > 1
                            ? "the exact phrase "
                            : query.units().get(0).emphasis() > 1 ? "the exact identifier " : "the word ")
                    + where;
        }
        if (match.units() == weights.all()) {
            return "all the words " + where;
        }
        List<String> lacking = typed(weights.all() & ~one.units());
        return "some of the words (" + String.join(", ", typed(match.units())) + ") " + where
                + (lacking.isEmpty()
                        ? "; the others are elsewhere in the conversation"
                        : "; it lacks " + String.join(", ", lacking));
    }

    private List<String> typed(long units) {
        return IntStream.range(0, query.units().size())
                .filter(unit -> (units >> unit & 1) == 1)
                .mapToObj(unit -> query.units().get(unit).typed())
                .toList();
    }
}
