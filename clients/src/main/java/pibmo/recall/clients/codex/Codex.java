package pibmo.recall.clients.codex;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import pibmo.recall.agent.source.SourceSpec;
import pibmo.recall.clients.api.Client;
import pibmo.recall.clients.api.Connector;
import pibmo.recall.host.Host;

/** Describes Codex. */
public final class Codex implements Client {
    static final String ID = "codex";
    static final String VARIABLE = "CODEX_HOME";

    @Override
    public String id() {
        return ID;
    }

    @Override
    public String title() {
        return "Codex";
    }

    @Override
    public String colour() {
        return "#22a08c";
    }

    @Override
    public List<SourceSpec> sources(Host host) {
        SourceSpec usual = SourceSpec.of(ID, ID, "~/.codex", CodexRules.LAYOUT).listed(SourceSpec.Listing.ALWAYS);
        List<SourceSpec> sources = new ArrayList<>(List.of(usual));
        usual.movedBy(host, VARIABLE, "").forEach(sources::add);
        return sources;
    }

    @Override
    public Optional<Connector> connector() {
        return Optional.of(new CodexConnector());
    }
}
