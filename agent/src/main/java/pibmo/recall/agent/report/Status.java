package pibmo.recall.agent.report;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Predicate;
import pibmo.recall.agent.catalog.Catalog;
import pibmo.recall.agent.catalog.Holding;
import pibmo.recall.agent.catalog.Run;
import pibmo.recall.agent.disk.DiskException;
import pibmo.recall.agent.disk.RelativePath;
import pibmo.recall.agent.ledger.Ledger;
import pibmo.recall.agent.root.Config;
import pibmo.recall.agent.root.ConfigFile;
import pibmo.recall.agent.root.Heartbeat;
import pibmo.recall.agent.root.Root;
import pibmo.recall.agent.root.SourceSetting;
import pibmo.recall.agent.root.Subtree;
import pibmo.recall.agent.source.Imports;
import pibmo.recall.agent.source.KnownSources;
import pibmo.recall.agent.source.Rules;
import pibmo.recall.agent.source.Source;

/**
 * Reports the state of one machine's archive, as of its last run.
 *
 * @param imported what imports have added, by client
 */
public record Status(
        Config config,
        Optional<Heartbeat> heartbeat,
        Optional<Run> lastRun,
        Map<SourceSetting, Totals> sources,
        Map<String, Totals> imported) {
    public static Status of(KnownSources known, Root root) {
        Config config = ConfigFile.read(root).withUsualSources(known);
        Subtree subtree = root.subtree(config.machine());
        try (Catalog catalog =
                Catalog.forReading(root, new Ledger(subtree), known.host().clock())) {
            List<Holding> holdings = catalog.holdings();
            Map<SourceSetting, Totals> sources = new LinkedHashMap<>();
            config.sources().forEach(source -> sources.put(source, totals(source.resolve(known), holdings)));
            return new Status(
                    config,
                    Heartbeat.read(subtree),
                    catalog.latestRuns(1).stream().findFirst(),
                    sources,
                    imported(holdings));
        } catch (DiskException e) {
            throw e.asFailure();
        }
    }

    public Totals total() {
        return sources.values().stream().reduce(Totals.NOTHING, Totals::plus);
    }

    private static Map<String, Totals> imported(List<Holding> holdings) {
        Map<String, Totals> byClient = new TreeMap<>();
        for (Holding holding : holdings) {
            Imports.clientOf(holding.file().source())
                    .ifPresent(client -> byClient.merge(
                            client,
                            Totals.of(
                                    holding,
                                    holding.file().path().names().get(0).equals(Imports.CONVERSATIONS)),
                            Totals::plus));
        }
        return byClient;
    }

    private static Totals totals(Source source, List<Holding> holdings) {
        Predicate<RelativePath> isTranscript = Rules.transcriptsOf(source.layout());
        return holdings.stream()
                .filter(holding -> holding.file().source().equals(source.name()))
                .map(holding ->
                        Totals.of(holding, isTranscript.test(holding.file().path())))
                .reduce(Totals.NOTHING, Totals::plus);
    }
}
