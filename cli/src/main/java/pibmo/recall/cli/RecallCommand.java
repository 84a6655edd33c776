package pibmo.recall.cli;

import java.util.concurrent.Callable;
import pibmo.recall.agent.root.Release;
import pibmo.recall.cli.archive.ConfigCommand;
import pibmo.recall.cli.archive.DoctorCommand;
import pibmo.recall.cli.archive.DuCommand;
import pibmo.recall.cli.archive.ImportCommand;
import pibmo.recall.cli.archive.LogCommand;
import pibmo.recall.cli.archive.MachineCommand;
import pibmo.recall.cli.archive.PackCommand;
import pibmo.recall.cli.archive.RestoreCommand;
import pibmo.recall.cli.archive.RootcheckCommand;
import pibmo.recall.cli.archive.StatusCommand;
import pibmo.recall.cli.archive.SyncCommand;
import pibmo.recall.cli.archive.UnpackCommand;
import pibmo.recall.cli.archive.VerifyCommand;
import pibmo.recall.cli.command.Invocation;
import pibmo.recall.cli.command.TopCommand;
import pibmo.recall.cli.memory.ContextCommand;
import pibmo.recall.cli.memory.DistillCommand;
import pibmo.recall.cli.memory.ForgetCommand;
import pibmo.recall.cli.memory.GraphCommand;
import pibmo.recall.cli.memory.NotesCommand;
import pibmo.recall.cli.memory.RememberCommand;
import pibmo.recall.cli.memory.VaultCommand;
import pibmo.recall.cli.memory.WhatDoYouKnowCommand;
import pibmo.recall.cli.read.BlameCommand;
import pibmo.recall.cli.read.BriefCommand;
import pibmo.recall.cli.read.ContinueCommand;
import pibmo.recall.cli.read.DigestCommand;
import pibmo.recall.cli.read.ExportCommand;
import pibmo.recall.cli.read.FileCommand;
import pibmo.recall.cli.read.IndexCommand;
import pibmo.recall.cli.read.ListCommand;
import pibmo.recall.cli.read.RelatedCommand;
import pibmo.recall.cli.read.SearchCommand;
import pibmo.recall.cli.read.SecretsCommand;
import pibmo.recall.cli.read.SessionExportCommand;
import pibmo.recall.cli.read.SessionRelationsCommand;
import pibmo.recall.cli.read.ShowCommand;
import pibmo.recall.cli.read.UsageCommand;
import pibmo.recall.cli.serve.HookCommand;
import pibmo.recall.cli.serve.McpCommand;
import pibmo.recall.cli.serve.ServeCommand;
import pibmo.recall.cli.setup.CompletionCommand;
import pibmo.recall.cli.setup.ConnectCommand;
import pibmo.recall.cli.setup.DisconnectCommand;
import pibmo.recall.cli.setup.InstallCommand;
import pibmo.recall.cli.setup.UninstallCommand;
import pibmo.recall.cli.terminal.Terminal;
import pibmo.recall.host.Host;
import picocli.AutoComplete;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.IVersionProvider;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.ScopeType;

/** Declares {@code recall} itself, with its common options and its commands. */
@Command(
        name = "recall",
        scope = ScopeType.INHERIT,
        versionProvider = RecallCommand.ThisRelease.class,
        sortOptions = false,
        abbreviateSynopsis = true,
        usageHelpWidth = 100,
        description = "Keeps the history of ${sys:recall.help.titles} in a local archive that only grows.")
public class RecallCommand implements Callable<Integer>, TopCommand {
    /** With every command below it. Public, so that picocli's generator of man pages can make one. */
    @Command(
            subcommands = {
                SearchCommand.class,
                ShowCommand.class,
                ServeCommand.class,
                ListCommand.class,
                FileCommand.class,
                RelatedCommand.class,
                BriefCommand.class,
                ExportCommand.class,
                SecretsCommand.class,
                ContinueCommand.class,
                DigestCommand.class,
                BlameCommand.class,
                UsageCommand.class,
                RememberCommand.class,
                ForgetCommand.class,
                NotesCommand.class,
                ContextCommand.class,
                VaultCommand.class,
                DistillCommand.class,
                GraphCommand.class,
                WhatDoYouKnowCommand.class,
                StatusCommand.class,
                SyncCommand.class,
                ImportCommand.class,
                RestoreCommand.class,
                DoctorCommand.class,
                VerifyCommand.class,
                LogCommand.class,
                DuCommand.class,
                PackCommand.class,
                UnpackCommand.class,
                IndexCommand.class,
                InstallCommand.class,
                UninstallCommand.class,
                ConnectCommand.class,
                DisconnectCommand.class,
                ConfigCommand.class,
                MachineCommand.class,
                RootcheckCommand.class,
                CompletionCommand.class,
                McpCommand.class,
                HookCommand.class,
                SessionExportCommand.class,
                SessionRelationsCommand.class
            })
    public static final class Whole extends RecallCommand {
        public Whole() {
            this(new Invocation(Host.ofThisProcess(), Terminal.ofThisProcess()));
        }

        Whole(Invocation invocation) {
            super(invocation);
        }
    }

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

    RecallCommand(Invocation invocation) {
        this.invocation = invocation;
        HelpVariables.define(invocation.host());
    }

    /** Builds only the command that is called, since building them all takes longer than an idle sync. */
    static CommandLine forCall(Invocation invocation, String firstWord) {
        for (Class<?> command : Whole.class.getAnnotation(Command.class).subcommands()) {
            if (command.getAnnotation(Command.class).name().equals(firstWord)) {
                return new CommandLine(new RecallCommand(invocation)).addSubcommand(new CommandLine(command));
            }
        }
        return CommandList.applyTo(new CommandLine(new Whole(invocation)), invocation);
    }

    @Override
    public String completionScript() {
        return AutoComplete.bash("recall", new CommandLine(new Whole()));
    }

    @Override
    public Invocation invocation() {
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
