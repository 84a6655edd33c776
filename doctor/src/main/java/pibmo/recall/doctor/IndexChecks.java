package pibmo.recall.doctor;

import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Collectors;
import pibmo.recall.agent.report.Formats;
import pibmo.recall.agent.sync.Listener;
import pibmo.recall.history.index.Index;
import pibmo.recall.host.Host;

/** Checks whether search is up to date, and still understands what the clients write. */
final class IndexChecks {
    private static final int NAMED = 3;

    private IndexChecks() {}

    static List<Finding> run(Host host, Remedies remedies, boolean scheduled) {
        Index stored = new Index(host, remedies.root(), new Listener() {});
        AtomicBoolean damaged = new AtomicBoolean();
        Index.Health health = stored.health(() -> damaged.set(true)).orElse(null);
        String remedy = remedies.recall("index");
        if (damaged.get()) {
            return List.of(
                    Finding.warn("index", "the search index is damaged, so a search may show wrong results", remedy));
        }
        if (health == null) {
            return List.of(Finding.of(
                    "index",
                    scheduled ? Finding.Verdict.WARN : Finding.Verdict.OK,
                    "there is no search index yet, so the first search scans the archive",
                    remedy));
        }
        String lag = health.unreadBytes() > 0
                ? Formats.size(health.unreadBytes()) + " of transcripts have not been read"
                : "the latest changes have not been read";
        Finding index = health.unreadBytes() == 0 && health.ledgersRead()
                ? Finding.ok(
                        "index",
                        "the search index is up to date, with " + Formats.count(health.conversations(), "conversation"))
                : Finding.warn("index", "the search index lags: " + lag, remedy);
        Finding readers = health.speechless().isEmpty()
                ? Finding.ok("readers", "Recall can read every transcript")
                : Finding.warn(
                        "readers",
                        Formats.count(health.speechless().size(), "non-empty transcript")
                                + " gave no turns, so a client's format may have changed: "
                                + health.speechless().stream().limit(NAMED).collect(Collectors.joining(", ")),
                        Finding.byHand(
                                "They are kept whole. Upgrade Recall, and report the client's version if that does not help."));
        return health.unknownWrappers().isEmpty() ? List.of(index, readers) : List.of(index, readers, wrappers(health));
    }

    private static Finding wrappers(Index.Health health) {
        return Finding.warn(
                "wrappers",
                "messages came in " + Formats.count(health.unknownWrappers().size(), "unknown wrapper")
                        + ", so a client's format may have changed: "
                        + health.unknownWrappers().stream().limit(NAMED).collect(Collectors.joining(", ")),
                Finding.byHand(
                        "They can be found, but do not count as yours. Upgrade Recall, and report the names if that does not help."));
    }
}
