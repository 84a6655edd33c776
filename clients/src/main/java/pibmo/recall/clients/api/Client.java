package pibmo.recall.clients.api;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import pibmo.recall.agent.source.SourceSpec;
import pibmo.recall.host.Host;

/** Holds all that Recall knows about one coding agent. No code outside its package asks which client it has. */
public interface Client {
    /** Its name in options, JSON and the ledger, in lower case. It never changes. */
    String id();

    /** Its name in sentences. */
    String title();

    /** The colour that marks it on the page, as CSS writes one. */
    String colour();

    /** The folders in which it may keep conversations, its usual one first. */
    List<SourceSpec> sources(Host host);

    /** The folder that it would use if it were started now. */
    default Path folder(Host host) {
        List<SourceSpec> sources = sources(host);
        return host.path(sources.stream()
                .filter(spec -> !spec.variable().isEmpty())
                .findFirst()
                .orElse(sources.get(0))
                .folder());
    }

    /** How Recall is registered with it, and when it deletes conversations. Empty if it cannot be connected. */
    default Optional<Connector> connector() {
        return Optional.empty();
    }
}
