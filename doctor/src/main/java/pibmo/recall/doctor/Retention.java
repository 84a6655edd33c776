package pibmo.recall.doctor;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import pibmo.recall.agent.catalog.Holding;
import pibmo.recall.agent.disk.Disk;
import pibmo.recall.agent.disk.DiskException;
import pibmo.recall.agent.disk.FileStat;
import pibmo.recall.agent.json.JsonException;
import pibmo.recall.agent.report.Formats;
import pibmo.recall.agent.root.Root;
import pibmo.recall.agent.source.Source;
import pibmo.recall.clients.Clients;
import pibmo.recall.clients.api.Client;
import pibmo.recall.clients.api.Connector;
import pibmo.recall.clients.api.RetentionPolicy;
import pibmo.recall.clients.api.RetentionSettings;
import pibmo.recall.history.files.DeletedConversations;
import pibmo.recall.host.Host;

/** Checks when each client deletes its conversations, and counts those it has deleted that the archive still has. */
final class Retention {

    private static final long LARGEST_SETTINGS = 4 * 1024 * 1024;

    private final Host host;
    private final Root root;
    private volatile @Nullable Map<String, Long> deleted;

    Retention(Host host, Root root) {
        this.host = host;
        this.root = root;
    }

    /** Whether the source is a client's own folder, and that client has a policy. Other folders state no rule. */
    static boolean isKnownFor(Source source) {
        return source.layout().id().equals(source.client())
                && connectorOf(source).isPresent();
    }

    private static Optional<Connector> connectorOf(Source source) {
        return Clients.named(source.client()).flatMap(Client::connector);
    }

    Finding judge(Source source, List<Holding> holdings, Duration interval) throws DiskException {
        String id = "retention." + source.name();
        String client = source.client().toUpperCase(Locale.ROOT).charAt(0)
                + source.client().substring(1);
        long onlyHere = conversationsOnlyHere(source, holdings);
        String count = "; " + Formats.count(onlyHere, "conversation") + (onlyHere == 1 ? " now exists" : " now exist")
                + " only here";
        Optional<RetentionSettings> retention =
                connectorOf(source).orElseThrow().retention(source.folder(), host);
        if (retention.isEmpty()) {
            return Finding.ok(id, client + " " + RetentionPolicy.NOT_BY_AGE.words() + count);
        }
        Path settings = retention.get().file();
        RetentionPolicy policy;
        try {
            policy = retention.get().reader().read(read(settings));
        } catch (JsonException | DiskException e) {
            return Finding.warn(
                    id,
                    client + "'s settings cannot be read (" + e.getMessage() + "), so expect it to delete after "
                            + Formats.span(retention.get().usual()) + count,
                    Finding.byHand("Correct " + settings + "."));
        }
        Duration age = policy.age().orElse(Duration.ofDays(Integer.MAX_VALUE));
        if (age.isZero()) {
            return Finding.fail(
                    id,
                    client + "'s retention is 0 or less, with which it writes no transcripts or rejects its settings"
                            + count,
                    Finding.byHand("Set it to 30 days or more in " + settings + "."));
        }
        return age.compareTo(interval.multipliedBy(2)) <= 0
                ? Finding.warn(
                        id,
                        client + " " + policy.words() + ", which one missed run could outlast" + count,
                        Finding.byHand(
                                "Keep conversations longer in " + settings + ", or install with a shorter --every."))
                : Finding.ok(id, client + " " + policy.words() + count);
    }

    /** The ledger is read once, and only if the catalog knows of a file that is gone. */
    private long conversationsOnlyHere(Source source, List<Holding> holdings) throws DiskException {
        boolean anyGone = holdings.stream()
                .anyMatch(one -> one.onlyHere() && one.file().source().equals(source.name()));
        if (!anyGone) {
            return 0;
        }
        Map<String, Long> counts = deleted;
        if (counts == null) {
            counts = DeletedConversations.bySource(host, root);
            deleted = counts;
        }
        return counts.getOrDefault(source.name(), 0L);
    }

    private static byte[] read(Path settings) throws DiskException {
        long size = Files.isRegularFile(settings) ? FileStat.ofTarget(settings).size() : 0;
        return size > 0 && size <= LARGEST_SETTINGS ? Disk.readAll(settings) : "{}".getBytes(UTF_8);
    }
}
