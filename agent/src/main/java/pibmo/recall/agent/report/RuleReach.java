package pibmo.recall.agent.report;

import java.nio.file.Path;
import java.util.List;
import pibmo.recall.agent.disk.RelativePath;
import pibmo.recall.agent.root.Config;
import pibmo.recall.agent.root.Root;
import pibmo.recall.agent.source.KnownSources;
import pibmo.recall.agent.source.Rule;
import pibmo.recall.agent.source.Source;
import pibmo.recall.agent.source.SourceFile;
import pibmo.recall.agent.source.Walk;

/** Counts what one rule decides about in the sources as they are, so that a mistyped pattern shows at once. */
public final class RuleReach implements Walk.Visitor {
    private final Rule wanted;
    private long count;

    private RuleReach(Rule wanted) {
        this.wanted = wanted;
    }

    /** A folder that is excluded whole counts once. */
    public static long count(KnownSources known, Root root, Config config, Rule rule) {
        RuleReach reach = new RuleReach(rule);
        List<Source> sources = config.activeSources(known, silent -> {});
        sources.forEach(source -> new Walk(known.host(), root.folder(), source, sources, config.rules(), reach).run());
        return reach.count;
    }

    @Override
    public void kept(SourceFile file) {
        count += file.rule().equals(wanted) ? 1 : 0;
    }

    @Override
    public void excluded(Source source, RelativePath path, boolean wholeFolder, Rule rule) {
        count += rule.equals(wanted) ? 1 : 0;
    }

    @Override
    public void passedOver(String message) {
        // A sync reports these.
    }

    @Override
    public void failed(Path path, String message) {
        // A sync reports these.
    }
}
