package pibmo.recall.agent.root;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import pibmo.recall.agent.disk.Disk;
import pibmo.recall.agent.disk.DiskException;
import pibmo.recall.agent.disk.FileStat;
import pibmo.recall.host.Failure;

/** Says where everything lies in a local archive. {@code docs/format.md} describes each file. */
public record Root(Path folder) {
    /** The version of the on-disk format, stated in {@code config.json} and on every ledger line. */
    public static final int FORMAT = 1;

    /** What {@code config.json} states instead while the root has packed files. Its ledger and its copies keep format 1. */
    public static final int PACKED_FORMAT = 2;

    public Path configFile() {
        return folder.resolve("config.json");
    }

    public Path database() {
        return folder.resolve("pibmo.db");
    }

    public Path staging() {
        return folder.resolve("staging");
    }

    public Path syncLock() {
        return folder.resolve("sync.lock");
    }

    Path configLock() {
        return folder.resolve("config.lock");
    }

    public Path consolidationLock() {
        return folder.resolve("consolidation.lock");
    }

    /** Held by a run that packs or unpacks. */
    public Path packLock() {
        return folder.resolve("pack.lock");
    }

    /** Where such a run stages files. */
    public Path packStaging() {
        return folder.resolve("packing");
    }

    public Path verified() {
        return folder.resolve("receipts");
    }

    public Path scrubFile() {
        return folder.resolve("scrub.json");
    }

    public Path machines() {
        return folder.resolve("machines");
    }

    public Subtree subtree(String machine) {
        return new Subtree(machines().resolve(machine));
    }

    /** Every machine's, in the order of their names. Other things in {@code machines/} are none. */
    public List<Subtree> subtrees() throws DiskException {
        if (FileStat.ifPresent(machines()).isEmpty()) {
            return List.of();
        }
        return Disk.list(machines()).stream()
                .map(Subtree::new)
                .filter(subtree -> MachineName.isValid(subtree.name()) && Files.isDirectory(subtree.folder()))
                .toList();
    }

    /** Whether this is a consolidated root or a bare copy: machines, but no settings of its own. */
    public boolean isCopy() {
        return !isInitialised()
                && !Files.exists(database())
                && (Files.isDirectory(machines()) || Files.exists(Marker.file(this)));
    }

    /** Fails rather than say no when the root is out of reach, as on a dead mount. */
    public boolean isInitialised() {
        try {
            return FileStat.ifPresent(configFile()).isPresent();
        } catch (DiskException e) {
            throw e.asFailure();
        }
    }

    /** The error for a command that needs an archive where there is none. */
    public Failure absence() {
        return RootSetup.lostConfig(this)
                .orElseGet(
                        () -> new Failure(
                                "there is no archive at " + folder + ". If it is on another disk, connect that"
                                        + " disk. Otherwise name the right folder with --root, or start one with \"recall install\"; \"recall sync\" does so without a schedule."));
    }
}
