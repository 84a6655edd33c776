package pibmo.recall.agent.root;

import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import pibmo.recall.agent.source.KnownSources;
import pibmo.recall.agent.source.SourceSpec;
import pibmo.recall.host.Deadline;

/** Finds the clients' folders that the settings do not have yet. Once remembered, they need no variable to be kept. */
public record SourceDiscovery(KnownSources known, Root root, Consumer<String> warn) {
    private static final Duration PATIENCE = Duration.ofSeconds(10);
    private static final Duration GLANCE = Duration.ofMillis(500);

    public Config addTo(Config config) {
        Config found = config.withUsualSources(known);
        for (SourceSpec spec : Deadline.within(GLANCE, this::candidates).orElse(known.specs())) {
            found = consider(found, spec, known.host().path(spec.folder()));
        }
        return found;
    }

    /** Most clients are not installed, which one quick look at all of them shows. */
    private List<SourceSpec> candidates() {
        return known.specs().stream()
                .filter(spec -> !spec.variable().isEmpty()
                        || !Files.notExists(known.host().path(spec.folder())))
                .toList();
    }

    /** A folder on a hung mount is left for a later run, so that it holds up no other. */
    private Config consider(Config config, SourceSpec spec, Path folder) {
        if (spec.listing() == SourceSpec.Listing.ALWAYS
                || config.sources().stream()
                        .anyMatch(source -> source.location(known.host()).equals(folder))) {
            return config;
        }
        Optional<Boolean> isNew = Deadline.within(PATIENCE, () -> isNewSource(config, spec, folder));
        if (isNew.isEmpty()) {
            warn.accept("cannot tell whether " + folder + " holds conversations, since a file system does not answer."
                    + " Reconnect or unmount it.");
        }
        Optional<String> name =
                Optional.of(spec.name()).filter(own -> !own.isEmpty()).map(own -> SourceSetting.freeName(own, config));
        return isNew.orElse(false) ? config.adding(spec, folder, name, known.host()) : config;
    }

    private boolean isNewSource(Config config, SourceSpec spec, Path folder) {
        // A folder that cannot be looked into may hold the layout. As a source, it fails loudly.
        boolean inUse = spec.layout().signsIn(folder) > 0 || (Files.isDirectory(folder) && !Files.isExecutable(folder));
        boolean byVariable = !spec.variable().isEmpty();
        if (!(inUse || byVariable) || config.sourceAt(folder, known.host()).isPresent()) {
            return false;
        }
        Optional<String> objection = known.objectionTo(folder, root.folder());
        objection.ifPresent(
                reason -> warn.accept((byVariable ? spec.variable() + " leads to " + folder + ", which" : folder)
                        + " is not kept: " + reason + ". Give the client a folder of its own."));
        return inUse && objection.isEmpty();
    }
}
