package pibmo.recall.cli.archive;

import static java.util.Objects.requireNonNull;

import org.jspecify.annotations.Nullable;
import pibmo.recall.cli.command.ExitCode;
import pibmo.recall.cli.command.Invocation;
import pibmo.recall.cli.command.Subcommand;
import pibmo.recall.host.Failure;
import pibmo.recall.host.Host;
import pibmo.recall.rootcheck.Guard;
import pibmo.recall.rootcheck.Placement;
import pibmo.recall.rootcheck.Risk;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** Tells whether a folder is fit to hold an archive. */
@Command(
        name = "rootcheck",
        description = "Tell whether a path is plain local storage, fit to hold the archive. The path need not exist.",
        footer = {
            "",
            "Examples:",
            "  rootcheck --describe ~/Dropbox/recall",
            "  rootcheck --check-local-root /data/recall"
        })
public final class RootcheckCommand extends Subcommand {
    @Option(
            names = "--describe",
            paramLabel = "PATH",
            description = "Print 'local' or 'cloud-or-remote: REASON', and exit 0.")
    private @Nullable String described;

    @Option(
            names = "--check-local-root",
            paramLabel = "PATH",
            description = "Be silent and exit 0 if it is local. Otherwise give the reasons and risks, and exit 1.")
    private @Nullable String checked;

    @Override
    protected int run(Invocation invocation) {
        if ((described == null) == (checked == null)) {
            throw new Failure(Failure.Kind.USAGE, "give either --describe PATH or --check-local-root PATH.");
        }
        Host host = invocation.host();
        Placement placement = Guard.examine(host, host.path(described != null ? described : requireNonNull(checked)));
        invocation
                .document()
                .put("path", placement.path())
                .put("resolved", placement.resolved())
                .put("local", placement.isLocal())
                .put("in_memory", placement.inMemory())
                .put("reasons", placement.reasons())
                .put("risks", placement.risks().stream().map(Risk::description).toList());
        if (described != null) {
            invocation.print(placement.describe());
        } else if (!placement.isLocal()) {
            throw new Failure(placement.refusal());
        }
        return ExitCode.DONE;
    }
}
