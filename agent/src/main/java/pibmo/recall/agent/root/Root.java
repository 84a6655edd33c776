package pibmo.recall.agent.root;

import java.nio.file.Path;
import pibmo.recall.agent.disk.DiskException;
import pibmo.recall.agent.disk.Stamp;
import pibmo.recall.host.Failure;

/** Where everything lies in a local archive. {@code docs/format.md} describes each file. */
public record Root(Path folder) {
    /** The version of the on-disk format, stated in {@code config.json} and on every ledger line. */
    public static final int FORMAT = 1;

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

    public Path machines() {
        return folder.resolve("machines");
    }

    public Subtree subtree(String machine) {
        return new Subtree(machines().resolve(machine));
    }

    /** Fails rather than say no when the root is out of reach, as on a dead mount. */
    public boolean isInitialised() {
        try {
            return Stamp.ifPresent(configFile()).isPresent();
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
                                        + " disk. Otherwise name the right folder with --root, or create the archive with \"recall sync\"."));
    }
}
