package pibmo.recall.memory.evidence;

import java.time.Duration;
import java.time.Instant;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * Points to one turn that supports a claim.
 *
 * @param conversation the key of its conversation, or of the one whose subagent that is
 */
public record Evidence(String ref, long conversation, Instant time, Origin origin) {
    /** Evidence counts half after this many days, by when much of an active project has been rewritten. */
    private static final double HALF_LIFE_DAYS = 90;

    /** Sums the best piece of each conversation, since saying a thing again in one conversation proves no more. */
    public static double weightOf(Collection<Evidence> all, Instant now) {
        Map<Long, Double> best = new TreeMap<>();
        all.forEach(one -> best.merge(one.conversation, one.weight(now), Math::max));
        return best.values().stream().mapToDouble(Double::doubleValue).sum();
    }

    public static long conversationsIn(Collection<Evidence> all) {
        return all.stream().map(Evidence::conversation).distinct().count();
    }

    /** The weightiest piece of each conversation, the weightiest first. */
    public static List<String> refsOf(Collection<Evidence> all, Instant now, int most) {
        Map<Long, String> refs = new LinkedHashMap<>();
        all.stream()
                .sorted(Comparator.comparingDouble((Evidence one) -> -one.weight(now))
                        .thenComparing(Evidence::ref))
                .forEach(one -> refs.putIfAbsent(one.conversation, one.ref));
        return refs.values().stream().limit(most).toList();
    }

    private double weight(Instant now) {
        double days = Math.max(0, Duration.between(time, now).toSeconds())
                / (double) Duration.ofDays(1).toSeconds();
        return origin.weight() * Math.pow(0.5, days / HALF_LIFE_DAYS);
    }
}
