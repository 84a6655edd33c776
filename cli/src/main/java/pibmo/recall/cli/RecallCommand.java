package pibmo.recall.cli;

import java.util.concurrent.Callable;
import pibmo.recall.agent.root.Release;
import pibmo.recall.host.Host;
import picocli.CommandLine.Command;
import picocli.CommandLine.IVersionProvider;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.ScopeType;

@Command(
        name = "recall",
        scope = ScopeType.INHERIT,
        versionProvider = RecallCommand.ThisRelease.class,
        sortOptions = false,
        abbreviateSynopsis = true,
        usageHelpWidth = 100,
        description = "Keeps the history of Claude Code, Codex and Gemini CLI in a local archive that only grows.",
        subcommands = {
            SyncCommand.class,
            StatusCommand.class,
            DoctorCommand.class,
            VerifyCommand.class,
            LogCommand.class,
            ConfigCommand.class,
            MachineCommand.class,
            InstallCommand.class,
            UninstallCommand.class,
            RootcheckCommand.class,
            CompletionCommand.class
        })
public final class RecallCommand implements Callable<Integer> {
    @Mixin
    private final Invocation invocation;

    // Main turns -h and -V into these. Declared as options, they would claim "-home-dev-shop" and "-Volumes-x" too.
    @Option(names = "--help", usageHelp = true, scope = ScopeType.INHERIT, description = "Show this help. Also -h.")
    boolean help;

    @Option(
            names = "--version",
            versionHelp = true,
            scope = ScopeType.INHERIT,
            description = "Show the version. Also -V.")
    boolean version;

    /** Public, so that picocli's generator of man pages can make one. */
    public RecallCommand() {
        this(new Invocation(Host.ofThisProcess(), Terminal.ofThisProcess()));
    }

    RecallCommand(Invocation invocation) {
        this.invocation = invocation;
    }

    Invocation invocation() {
        return invocation;
    }

    @Override
    public Integer call() {
        return new StatusCommand().runAndRemind(invocation);
    }

    static final class ThisRelease implements IVersionProvider {
        @Override
        public String[] getVersion() {
            return new String[] {"recall " + Release.VERSION};
        }
    }
}
