package pibmo.recall.agent.root;

import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Optional;
import java.util.function.Consumer;
import pibmo.recall.agent.source.Client;
import pibmo.recall.agent.source.OtherFolder;
import pibmo.recall.agent.source.Source;
import pibmo.recall.host.Deadline;
import pibmo.recall.host.Host;

/** Finds the clients' folders that the settings do not have yet. Once remembered, they need no variable to be kept. */
public record SourceDiscovery(Host host, Root root, Consumer<String> warn) {
    private static final Duration PATIENCE = Duration.ofSeconds(10);

    /** The settings with each folder that a client's variable names, and each other folder that a client uses. */
    public Config addTo(Config config) {
        Config found = config;
        for (Client client : Client.values()) {
            for (Path folder : client.movedFolder(host).stream().toList()) {
                found = consider(found, client, folder, Optional.empty());
            }
            for (OtherFolder other : client.otherFolders()) {
                for (Path folder : other.candidates(host)) {
                    found = consider(found, client, folder, Optional.of(other.name()));
                }
            }
        }
        return found;
    }

    /** A folder on a hung mount is left for a later run, so that it holds up no other. */
    private Config consider(Config config, Client client, Path folder, Optional<String> ownName) {
        if (config.sources().stream()
                .anyMatch(known -> host.path(known.folder()).equals(folder))) {
            return config;
        }
        Optional<Boolean> isNew =
                Deadline.within(PATIENCE, () -> isNewSource(config, client, folder, ownName.isEmpty()));
        if (isNew.isEmpty()) {
            warn.accept("cannot tell whether " + folder + " holds conversations, since a file system does not answer."
                    + " Reconnect or unmount it.");
        }
        return isNew.orElse(false)
                ? config.adding(client, folder, ownName.map(name -> SourceSetting.freeName(name, config)), host)
                : config;
    }

    private boolean isNewSource(Config config, Client client, Path folder, boolean byVariable) {
        // A folder that cannot be looked into may hold the layout. As a source, it fails loudly.
        boolean inUse = client.hasLayout(folder) || (Files.isDirectory(folder) && !Files.isExecutable(folder));
        if (!(inUse || byVariable) || config.sourceAt(folder, host).isPresent()) {
            return false;
        }
        Optional<String> objection = Source.objectionTo(folder, host, root.folder());
        objection.ifPresent(
                reason -> warn.accept((byVariable ? client.variable() + " leads to " + folder + ", which" : folder)
                        + " is not kept: " + reason + ". Give the client a folder of its own."));
        return inUse && objection.isEmpty();
    }
}
