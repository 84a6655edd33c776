package pibmo.recall.cli.archive;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import pibmo.recall.agent.disk.DiskException;
import pibmo.recall.agent.report.Formats;
import pibmo.recall.agent.report.RuleReach;
import pibmo.recall.agent.root.Config;
import pibmo.recall.agent.root.ConfigEdits;
import pibmo.recall.agent.root.ConfigFile;
import pibmo.recall.agent.root.Destinations;
import pibmo.recall.agent.root.Root;
import pibmo.recall.agent.root.RootChoice;
import pibmo.recall.agent.source.Rule;
import pibmo.recall.agent.source.RuleClass;
import pibmo.recall.cli.command.ClientIds;
import pibmo.recall.cli.command.DashesAreText;
import pibmo.recall.cli.command.ExitCode;
import pibmo.recall.cli.command.Invocation;
import pibmo.recall.cli.command.Subcommand;
import pibmo.recall.clients.Clients;
import pibmo.recall.clients.api.Client;
import pibmo.recall.host.Failure;
import pibmo.recall.host.ShellWord;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Adds a source or a rule to the archive's settings, or removes one. */
abstract class ConfigEditCommand extends Subcommand {
    enum Kind {
        SOURCE,
        EXCLUSION,
        INCLUSION,
        DESTINATION
    }

    @Parameters(
            index = "0",
            paramLabel = "KIND",
            description = "source, exclusion or inclusion; to remove, also destination.")
    Kind kind = Kind.SOURCE;

    @Parameters(index = "1", paramLabel = "WHAT", description = "A source's folder, or a pattern in quotes.")
    String what = "";

    abstract Config edit(ConfigEdits edits, Config config);

    abstract void editDestination(Invocation invocation, Root root) throws DiskException;

    /** Says what the edit does not do, where a user might expect it to. */
    abstract void explain(Invocation invocation, Root root, Config config);

    @Override
    protected final int run(Invocation invocation) throws DiskException {
        DashesAreText.require(what);
        Root root = invocation.findRoot(RootChoice.Purpose.WRITE).root();
        if (kind == Kind.EXCLUSION && Files.notExists(root.folder())) {
            throw new Failure("there is no archive at " + root.folder() + " yet. To keep something out from the first"
                    + " run on, create it with: recall sync --exclude " + ShellWord.quote(what));
        }
        if (kind == Kind.DESTINATION) {
            editDestination(invocation, root);
            return ExitCode.DONE;
        }
        Config config =
                ConfigFile.update(root, old -> edit(new ConfigEdits(Clients.sources(invocation.host()), root), old));
        ConfigCommand.show(invocation, root, config);
        explain(invocation, root, config);
        return ExitCode.DONE;
    }

    @Command(
            name = "add",
            description = "Add a source, an exclusion or an inclusion.",
            modelTransformer = DashesAreText.class)
    static final class Add extends ConfigEditCommand {
        @Option(
                names = "--client",
                paramLabel = "CLIENT",
                completionCandidates = ClientIds.Local.class,
                description = "For a source: ${sys:recall.help.local}, if its layout does not tell.")
        private @Nullable Client client;

        @Option(names = "--name", paramLabel = "NAME", description = "For a source: its folder under raw/.")
        private @Nullable String name;

        @Override
        Config edit(ConfigEdits edits, Config config) {
            if (kind != Kind.SOURCE && (client != null || name != null)) {
                throw new Failure(
                        Failure.Kind.USAGE,
                        "--client and --name are for sources. To limit a pattern to one"
                                + " source, start it with that source's name, as in "
                                + Clients.ALL.get(0).id() + "/debug.");
            }
            return switch (kind) {
                case SOURCE ->
                    edits.addSource(
                            config, what, Optional.ofNullable(client).map(Client::id), Optional.ofNullable(name));
                case EXCLUSION -> edits.addExclusions(config, List.of(what));
                case INCLUSION -> edits.addInclusion(config, what);
                case DESTINATION -> config;
            };
        }

        @Override
        void editDestination(Invocation invocation, Root root) {
            throw new Failure(
                    Failure.Kind.USAGE,
                    "a destination is added by using it: recall install --consolidate " + ShellWord.quote(what));
        }

        @Override
        void explain(Invocation invocation, Root root, Config config) {
            if (kind == Kind.SOURCE) {
                return;
            }
            Rule rule = new Rule(kind == Kind.EXCLUSION ? RuleClass.YOUR_EXCLUSION : RuleClass.YOUR_INCLUSION, what);
            long decided = RuleReach.count(Clients.sources(invocation.host()), root, config, rule);
            invocation.document().put("matches", decided);
            invocation.print("This pattern now " + (kind == Kind.EXCLUSION ? "keeps out " : "lets in ")
                    + Formats.count(decided, "path")
                    + ". \"recall sync --dry-run\" lists what is kept and what is left out.");
            if (kind == Kind.EXCLUSION) {
                invocation.print("What is already in the archive stays there.");
            } else if (decided == 0) {
                invocation.print("Settings files are included only by their exact name, and credentials never.");
            }
        }
    }

    @Command(
            name = "remove",
            description = "Remove a source, an exclusion or an inclusion.",
            modelTransformer = DashesAreText.class)
    static final class Remove extends ConfigEditCommand {
        @Override
        Config edit(ConfigEdits edits, Config config) {
            return switch (kind) {
                case SOURCE -> edits.removeSource(config, what);
                case EXCLUSION -> edits.removeExclusion(config, what);
                case INCLUSION -> edits.removeInclusion(config, what);
                case DESTINATION -> config;
            };
        }

        @Override
        void editDestination(Invocation invocation, Root root) throws DiskException {
            Path folder = invocation.host().path(what);
            if (Destinations.read(root).at(folder).isEmpty()) {
                throw new Failure(
                        Failure.Kind.NOT_FOUND,
                        "this archive has not been consolidated into " + folder
                                + ". \"recall status\" names the last destination.");
            }
            Destinations.update(root, old -> old.without(folder));
            invocation.document().put("removed", folder);
            invocation.print(
                    "Forgot " + folder + ", and changed nothing there. A run that names it will take it for new.");
        }

        @Override
        void explain(Invocation invocation, Root root, Config config) {
            if (kind != Kind.EXCLUSION) {
                invocation.print("What is already in the archive stays there.");
            }
        }
    }
}
