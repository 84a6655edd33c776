package pibmo.recall.cli.read;

import java.util.Optional;
import org.jspecify.annotations.Nullable;
import pibmo.recall.agent.disk.DiskException;
import pibmo.recall.agent.json.Json;
import pibmo.recall.agent.json.JsonObject;
import pibmo.recall.agent.root.RootChoice;
import pibmo.recall.cli.command.ExitCode;
import pibmo.recall.cli.command.Invocation;
import pibmo.recall.cli.command.Subcommand;
import pibmo.recall.history.export.Sessions;
import pibmo.recall.host.Failure;
import picocli.CommandLine.Option;

/** Prints one document for the recap skill, in ASCII, since recap decodes it by the locale. */
abstract class SessionCommand extends Subcommand {
    @Option(
            names = "--target",
            paramLabel = "PATH|ID",
            description = "A transcript's path, also a deleted one's, or its whole id.")
    private @Nullable String target;

    @Option(names = "--current", description = "The conversation from whose shell this runs.")
    private boolean current;

    abstract JsonObject answer(Sessions sessions, Optional<String> named);

    @Override
    protected final int run(Invocation invocation) throws DiskException {
        if (current && target != null) {
            throw new Failure(Failure.Kind.USAGE, "give either --target or --current.");
        }
        Optional<String> named =
                current ? Optional.of(Sessions.current(invocation.host())) : Optional.ofNullable(target);
        JsonObject answer = answer(
                new Sessions(
                        invocation.host(),
                        invocation.findRoot(RootChoice.Purpose.READ).root()),
                named);
        invocation.setJson(false);
        invocation.print(Json.ascii(answer));
        if (Boolean.FALSE.equals(answer.get("graph_complete"))) {
            throw new Failure(
                    Failure.Kind.USAGE,
                    "a related session is neither with its client nor in the archive. Leave out --chain.");
        }
        return ExitCode.DONE;
    }
}
