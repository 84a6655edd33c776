package pibmo.recall.cli.read;

import java.util.Optional;
import pibmo.recall.agent.json.JsonObject;
import pibmo.recall.history.export.SessionRelations;
import pibmo.recall.history.export.Sessions;
import pibmo.recall.host.Failure;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** Prints a session's relations for the recap skill. */
@Command(
        name = "session-relations",
        description = "Print a session's forks and subagents, in the format that the recap skill reads.",
        footer = {
            "",
            "Example:",
            "  recall session-relations --include-children --target 0f3a91c2-5d1e-4b7a-9c44-2e8f6a1b3d70"
        })
public final class SessionRelationsCommand extends SessionCommand {
    @Option(names = "--include-children", description = "Its subagents, and theirs.")
    private boolean children;

    @Option(names = "--chain", description = "What it was forked from, and its forks.")
    private boolean chain;

    @Override
    JsonObject answer(Sessions sessions, Optional<String> named) {
        if (named.isEmpty() || !(children || chain)) {
            throw new Failure(
                    Failure.Kind.USAGE, "give --target or --current, and --include-children, --chain or both.");
        }
        return SessionRelations.of(sessions, named.get(), children, chain);
    }
}
