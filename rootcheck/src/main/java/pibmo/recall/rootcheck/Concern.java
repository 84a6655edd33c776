package pibmo.recall.rootcheck;

import static pibmo.recall.rootcheck.Risk.EVICTED;
import static pibmo.recall.rootcheck.Risk.FENCED_OFF;
import static pibmo.recall.rootcheck.Risk.OFFLINE;
import static pibmo.recall.rootcheck.Risk.REWRITTEN;

import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Gives one reason not to keep the archive at a path. */
public record Concern(String reason, Set<Risk> risks) {
    static Concern cloud(String reason) {
        return new Concern(reason, Set.of(EVICTED, REWRITTEN, OFFLINE));
    }

    static Concern remote(String reason) {
        return new Concern(reason, Set.of(REWRITTEN, OFFLINE));
    }

    static Concern fenced(String reason) {
        return new Concern(reason, Set.of(FENCED_OFF));
    }

    /** macOS also fences off cloud folders and network volumes. */
    Concern onMacos() {
        return new Concern(
                reason, Stream.concat(risks.stream(), Stream.of(FENCED_OFF)).collect(Collectors.toSet()));
    }
}
