package pibmo.recall.cli.read;

import java.util.Optional;
import org.jspecify.annotations.Nullable;
import pibmo.recall.agent.json.JsonObject;
import pibmo.recall.history.export.SessionExport;
import pibmo.recall.history.export.Sessions;
import pibmo.recall.host.Failure;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** Prints a page of a session for the recap skill. */
@Command(
        name = "session-export",
        description = "Print a page of a session, in the format that the recap skill reads.",
        footer = {"", "Example:", "  recall session-export --target 0f3a91c2-5d1e-4b7a-9c44-2e8f6a1b3d70"})
public final class SessionExportCommand extends SessionCommand {
    private static final int MOST = 10_000;

    @Option(
            names = "--cursor",
            paramLabel = "CURSOR",
            description = "The next_cursor of the page before, in place of a target.")
    private @Nullable String cursor;

    @Option(names = "--limit", paramLabel = "N", description = "The most items on a page. Default: 1000.")
    private int limit = 1000;

    @Override
    JsonObject answer(Sessions sessions, Optional<String> named) {
        if (named.isPresent() == (cursor != null) || limit < 1 || limit > MOST) {
            throw new Failure(
                    Failure.Kind.USAGE,
                    "give one of --target, --current and --cursor, and a --limit from 1 to " + MOST + ".");
        }
        return cursor == null
                ? SessionExport.firstPage(sessions, named.orElseThrow(), limit)
                : SessionExport.laterPage(sessions, cursor, limit);
    }
}
