package pibmo.recall.history.restore;

import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/**
 * Holds what the user asked to have back.
 *
 * @param names ids, refs and paths, for {@link Scope#NAMED}
 * @param home another home folder to restore into
 * @param project the folder that the project has moved to
 */
public record Request(
        Scope scope,
        List<String> names,
        Optional<Path> home,
        Optional<Path> project,
        Optional<String> machine,
        Optional<Instant> asOf,
        boolean dryRun) {
    public enum Scope {
        NAMED,
        MISSING,
        ALL
    }
}
