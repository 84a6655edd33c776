package pibmo.recall.history.search;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/** Holds the hits of one reading of a query, and the weak matches that come closest. */
record HitGroups(List<Hit> hits, List<Hit> closest) {
    static final HitGroups NONE = new HitGroups(List.of(), List.of());

    /** With this many hits, no weak match is shown. It is also the most that are. */
    private static final int FEW = 5;

    /** How many weak matches may follow so many hits. */
    static int roomAfter(int hits, int limit) {
        return hits < FEW ? Math.min(FEW, limit - hits) : 0;
    }

    boolean isEmpty() {
        return hits.isEmpty() && closest.isEmpty();
    }

    /** With other hits in front. Of those that are the same by {@code identity}, the first stays. */
    HitGroups after(List<Hit> first, Function<Hit, Object> identity, int limit) {
        Set<Object> seen = new HashSet<>();
        List<Hit> all = Stream.concat(first.stream(), hits.stream())
                .filter(hit -> seen.add(identity.apply(hit)))
                .limit(limit)
                .toList();
        return new HitGroups(
                all,
                closest.stream()
                        .filter(hit -> seen.add(identity.apply(hit)))
                        .limit(roomAfter(all.size(), limit))
                        .toList());
    }
}
