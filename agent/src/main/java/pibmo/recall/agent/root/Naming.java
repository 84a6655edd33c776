package pibmo.recall.agent.root;

import java.nio.file.Files;
import java.time.Duration;
import java.util.Optional;
import pibmo.recall.agent.disk.Disk;
import pibmo.recall.agent.disk.DiskException;
import pibmo.recall.host.Failure;
import pibmo.recall.host.Host;

/**
 * Settles a clash of two machines with one name: takes a new name, or keeps the name because the other machine is gone.
 */
public record Naming(Host host, Root root) {
    private static final Duration PATIENCE = Duration.ofSeconds(30);

    /** The local subtree moves with the name. At a destination the old one stays, and a new one starts. */
    public String rename(Optional<String> wanted) throws DiskException {
        ConfigFile.read(root);
        String name = wanted.orElseGet(() -> MachineName.make(host.kernel().hostname()));
        try (Lock sync = Lock.acquire(root.syncLock(), PATIENCE, () -> {});
                Lock consolidation = Lock.acquire(root.consolidationLock(), PATIENCE, () -> {})) {
            String old = ConfigFile.read(root).machine();
            if (old.equalsIgnoreCase(name)) {
                throw new Failure(
                        "this machine is named " + old + " already. Give another name, or none to have one made.");
            }
            move(root.subtree(old), root.subtree(name));
            ConfigFile.update(root, config -> config.named(name));
            takeOver();
        }
        return name;
    }

    public void claim() throws DiskException {
        ConfigFile.read(root);
        try (Lock sync = Lock.acquire(root.syncLock(), PATIENCE, () -> {})) {
            takeOver();
        }
    }

    /** With the old folder gone, an interrupted rename is being run again. */
    private void move(Subtree from, Subtree to) throws DiskException {
        if (Files.exists(from.folder())) {
            if (Files.exists(to.folder())) {
                throw new Failure(
                        root.machines() + " has a machine named " + to.name() + " already. Give another name.");
            }
            Disk.rename(from.folder(), to.folder());
            Disk.syncFolder(root.machines());
        }
    }

    private void takeOver() throws DiskException {
        Owner.record(host, root);
        Destinations.update(root, old -> old.startingAfter(host.clock().instant()));
    }
}
