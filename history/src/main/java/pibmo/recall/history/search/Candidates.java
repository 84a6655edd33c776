package pibmo.recall.history.search;

import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.LongPredicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import pibmo.recall.history.index.Library;
import pibmo.recall.history.index.TurnId;
import pibmo.recall.transcript.Role;

/** What the postings alone say: which turns and conversations have which units. */
final class Candidates {
    /** A unit in more turns than this is too common to list them. It only narrows what the others find. */
    private static final int MOST_POSTINGS = 6000;

    private static final int TURNS_PER_CONVERSATION = 64;

    /** A conversation, with its most promising turns first. */
    static final class Group {
        final long conversation;
        long units;
        int matches;
        private final List<Scored> turns = new ArrayList<>();
        private double best;

        private Group(long conversation) {
            this.conversation = conversation;
        }

        List<Scored> turns() {
            return turns.stream()
                    .sorted(Comparator.comparingDouble(Scored::score).reversed())
                    .limit(TURNS_PER_CONVERSATION)
                    .toList();
        }
    }

    record Scored(long id, long units, double score) {}

    final Weights weights;

    /** The units that are in no turn at all. */
    final long unknown;

    /** The units that any conversation is taken to have somewhere. */
    final long common;

    private final Set<Long> withWholeName = new HashSet<>();
    private final Map<Long, Group> groups = new HashMap<>();

    Candidates(Library library, Query query, LongPredicate admitted, long turns) throws SQLException {
        Map<Long, Long> unitsByTurn = new HashMap<>();
        List<Double> each = new ArrayList<>();
        long absent = 0;
        long tooMany = 0;
        for (Query.Unit unit : query.units()) {
            long bit = 1L << each.size();
            // A name's parts may each be common. Where the name itself occurs, that is what is meant.
            long[] named = unit.isCompound() && !unit.wholes().isEmpty()
                    ? library.postings(unit.matchWhole(), admitted, MOST_POSTINGS)
                    : new long[0];
            long[] loose = library.postings(unit.match(), admitted, MOST_POSTINGS);
            long[] ids = named.length > 0 && loose.length == MOST_POSTINGS ? named : loose;
            LongStream.of(named).forEach(withWholeName::add);
            absent |= ids.length == 0 ? bit : 0;
            tooMany |= ids.length == MOST_POSTINGS ? bit : 0;
            each.add(Weights.of(
                    unit, ids.length == MOST_POSTINGS ? Math.max(ids.length, turns / 20) : ids.length, turns));
            if (ids.length < MOST_POSTINGS || query.units().size() == 1) {
                LongStream.of(ids).forEach(id -> unitsByTurn.merge(id, bit, (one, other) -> one | other));
            }
        }
        weights = new Weights(each);
        unknown = absent;
        common = tooMany;
        if (common != 0 && query.units().size() > 1) {
            addThoseWithAll(library, query, admitted, unitsByTurn);
        }
        unitsByTurn.forEach(this::add);
    }

    /** The most promising first. */
    List<Group> groups() {
        return groups.values().stream()
                .sorted(Comparator.comparingDouble((Group group) ->
                                group.best + 0.4 * weights.share(group.units) + 0.02 * Math.log1p(group.matches))
                        .thenComparingLong(group -> group.conversation)
                        .reversed())
                .toList();
    }

    /** What the user said outweighs what a tool printed. */
    static double weightOf(Role role) {
        return switch (role) {
            case USER -> 1;
            case ASSISTANT, MEMORY -> 0.92;
            case TOOL_CALL -> 0.82;
            default -> 0.74;
        };
    }

    /** In a long text, words meet by chance. */
    static double density(long turn) {
        return 1 - 0.1 * TurnId.size(turn);
    }

    private void addThoseWithAll(Library library, Query query, LongPredicate admitted, Map<Long, Long> unitsByTurn)
            throws SQLException {
        long known = weights.all() & ~unknown;
        String all = IntStream.range(0, query.units().size())
                .filter(unit -> (known >> unit & 1) == 1)
                .mapToObj(unit -> query.units().get(unit).match())
                .collect(Collectors.joining(" AND "));
        LongStream.of(library.postings(all, admitted, MOST_POSTINGS)).forEach(id -> unitsByTurn.put(id, known));
    }

    private void add(long id, long units) {
        Group group = groups.computeIfAbsent(TurnId.conversation(id), Group::new);
        double share = weights.share(units);
        double score = share * weightOf(TurnId.role(id)) * density(id)
                + (units == weights.all() ? 0.3 : 0)
                + (withWholeName.contains(id) ? 0.3 * share : 0);
        group.turns.add(new Scored(id, units, score));
        group.units |= units;
        group.matches += share > 0.6 ? 1 : 0;
        group.best = Math.max(group.best, score);
    }
}
