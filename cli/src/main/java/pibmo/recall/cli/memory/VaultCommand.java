package pibmo.recall.cli.memory;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;
import pibmo.recall.cli.command.ExitCode;
import pibmo.recall.cli.command.Invocation;
import pibmo.recall.cli.command.Subcommand;
import pibmo.recall.host.Failure;
import pibmo.recall.memory.vault.Health;
import pibmo.recall.memory.vault.LineMatches;
import pibmo.recall.memory.vault.StartContext;
import pibmo.recall.memory.vault.Vault;
import pibmo.recall.memory.vault.Written;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.ParentCommand;
import picocli.CommandLine.ScopeType;

/** Reads and writes the project's vault, and holds the options that its subcommands share. */
@Command(
        name = "vault",
        description = "Read and write the team's pages in this repository. They are Markdown in the EchoesVault format."
                + " Without a command, this shows the vault's status.",
        subcommands = {
            VaultCommand.Init.class,
            VaultCommand.Status.class,
            VaultCommand.Start.class,
            VaultCommand.Search.class,
            VaultCommand.Hash.class,
            VaultCommand.Upsert.class,
            VaultCommand.Append.class,
            VaultCommand.End.class,
            PromoteCommand.class,
            VaultCommand.RebuildIndex.class
        },
        footer = {"", "Examples:", "  recall vault init", "  recall vault start --recent 5"})
public final class VaultCommand extends Subcommand {
    @Option(
            names = "--workspace",
            paramLabel = "DIR",
            scope = ScopeType.INHERIT,
            description = "A folder of the project. Default: this one.")
    private String workspace = ".";

    @Option(
            names = "--agent",
            paramLabel = "NAME",
            scope = ScopeType.INHERIT,
            description = "Who writes, unless the payload says.")
    private @Nullable String agent;

    @Option(
            names = "--adapter-version",
            paramLabel = "TEXT",
            scope = ScopeType.INHERIT,
            description = "Recorded beside the agent. Default: Recall's version.")
    private @Nullable String adapterVersion;

    @Override
    protected int run(Invocation invocation) {
        return answer(invocation, vault -> new Status().run(invocation, vault));
    }

    /** Runs a command on the vault, and adds the format's {@code ok} and {@code error} to its document. */
    int answer(Invocation invocation, ToIntFunction<Vault> command) {
        invocation.document().put("ok", true);
        try {
            Vault vault = Vault.at(invocation.host(), invocation.host().path(workspace));
            vault = agent == null ? vault : vault.byAgent(agent);
            return command.applyAsInt(adapterVersion == null ? vault : vault.withAdapterVersion(adapterVersion));
        } catch (Failure e) {
            invocation.document().put("ok", false).put("error", e.getMessage());
            throw e;
        }
    }

    /** Runs one command below {@code vault}. */
    abstract static class OnVault extends Subcommand {
        @ParentCommand
        private @Nullable VaultCommand parent;

        abstract int run(Invocation invocation, Vault vault);

        @Override
        protected final int run(Invocation invocation) {
            return requireNonNull(parent).answer(invocation, vault -> run(invocation, vault));
        }
    }

    @Command(name = "init", description = "Create the vault, add what it lacks, or migrate an older one.")
    static final class Init extends OnVault {
        @Override
        int run(Invocation invocation, Vault vault) {
            Written.Setup setup = vault.init();
            invocation.document().putAll(setup.toJson());
            invocation.print(
                    setup.created()
                            ? "Set up the vault in " + setup.vault() + ". Commit it, and .echoes-vault/.gitignore."
                            : "The vault in " + setup.vault() + " is complete.");
            setup.index().migrated().forEach(page -> invocation.print(page + " got its summary from the old index."));
            return ExitCode.DONE;
        }
    }

    @Command(name = "status", description = "Check the vault's health, and change nothing.")
    static final class Status extends OnVault {
        @Override
        int run(Invocation invocation, Vault vault) {
            Health health = vault.health();
            invocation.document().putAll(health.json()).put("advice", health.advice());
            if (health.initialized()) {
                invocation.print(health.vault() + (health.advice().isEmpty() ? " is healthy." : " needs attention."));
                invocation.print("Pages: " + health.pages() + " (" + health.deprecated()
                        + " deprecated). Daily entries: " + health.dailyEntries() + ".");
            }
            health.advice().forEach(line -> invocation.print((health.initialized() ? "- " : "") + line));
            return ExitCode.DONE;
        }
    }

    @Command(name = "start", description = "Begin a session: print the index and the latest daily entries.")
    static final class Start extends OnVault {
        @Option(names = "--recent", paramLabel = "N", description = "How many entries, from 0 to 10. Default: 3.")
        private int recent = StartContext.USUAL_RECENT;

        @Option(names = "--budget", paramLabel = "N", description = "The most characters, from 600. Default: 8000.")
        private int budget = StartContext.USUAL_BUDGET;

        @Override
        int run(Invocation invocation, Vault vault) {
            StartContext context = vault.start(recent, budget);
            invocation.document().putAll(context.toJson());
            // One space for a tab, so that the text stays within its budget.
            invocation.printText(context.text().replace('\t', ' '));
            context.warnings().forEach(invocation.terminal()::warning);
            return ExitCode.DONE;
        }
    }

    @Command(
            name = "search",
            description = "List the lines of pages and daily entries that contain a text, in any case.")
    static final class Search extends OnVault {
        @Parameters(arity = "1..*", paramLabel = "QUERY", description = "The text. Several words must be adjacent.")
        private List<String> words = List.of();

        @Option(names = "--limit", paramLabel = "N", description = "The most lines, from 1 to 500. Default: 100.")
        private int limit = LineMatches.USUAL_LIMIT;

        @Override
        int run(Invocation invocation, Vault vault) {
            LineMatches matches = vault.search(String.join(" ", words), limit);
            invocation.document().putAll(matches.toJson());
            matches.results()
                    .forEach(match -> invocation.print(match.file() + ":" + match.line() + ": "
                            + match.text().replace('\t', ' ')));
            if (matches.truncated()) {
                invocation.terminal().note("More lines match. Raise --limit, or search for a longer text.");
            }
            if (matches.results().isEmpty()) {
                invocation.terminal().note("No line of the vault contains that. Try a single word.");
                return ExitCode.NOT_FOUND;
            }
            return ExitCode.DONE;
        }
    }

    @Command(name = "hash", description = "Print a page's hash, which its replacement needs as expectedSha256.")
    static final class Hash extends OnVault {
        @Parameters(paramLabel = "NAME", description = "With or without .md.")
        private String name = "";

        @Override
        int run(Invocation invocation, Vault vault) {
            Vault.Page page = vault.page(name);
            invocation.document().put("page", page.file()).put("sha256", page.sha256());
            invocation.print(page.sha256());
            return ExitCode.DONE;
        }
    }

    @Command(
            name = "upsert",
            description = {"Create a page, or replace one whole.", "Payload: " + VaultPayload.PAGE})
    static final class Upsert extends OnVault {
        @Mixin
        private final VaultPayload payload = new VaultPayload();

        @Override
        int run(Invocation invocation, Vault vault) {
            Written.Page page = payload.read(
                    invocation,
                    VaultPayload.PAGE,
                    json -> VaultPayload.signed(vault, json).upsert(VaultPayload.page(json)));
            invocation.document().putAll(page.toJson());
            invocation.print(
                    (page.created() ? "Created " : "Updated ") + page.file() + ". Its hash is " + page.sha256() + ".");
            return ExitCode.DONE;
        }
    }

    @Command(
            name = "append",
            description = {"Add a daily entry.", "Payload: " + VaultPayload.ENTRY})
    static final class Append extends OnVault {
        @Mixin
        private final VaultPayload payload = new VaultPayload();

        @Override
        int run(Invocation invocation, Vault vault) {
            Written.Entry entry = payload.read(
                    invocation,
                    VaultPayload.ENTRY,
                    json -> VaultPayload.signed(vault, json).append(json.text("entry")));
            invocation.document().putAll(entry.toJson());
            invocation.print("Wrote " + entry.file() + ".");
            return ExitCode.DONE;
        }
    }

    @Command(
            name = "end",
            description = {"End a session: save its summary and its pages, or nothing.", "Payload: " + VaultPayload.END
            })
    static final class End extends OnVault {
        @Mixin
        private final VaultPayload payload = new VaultPayload();

        @Option(names = "--confirm-explicit-user-end", description = "Required: the user asked to end the session.")
        private boolean confirmed;

        @Override
        int run(Invocation invocation, Vault vault) {
            if (!confirmed) {
                throw new Failure(
                        Failure.Kind.USAGE,
                        "only the user ends a session. If the user asked for that, add --confirm-explicit-user-end.");
            }
            Written.Session session = payload.read(
                    invocation,
                    VaultPayload.END,
                    json -> VaultPayload.signed(vault, json).end(json.text("dailySummary"), VaultPayload.pages(json)));
            invocation.document().putAll(session.toJson());
            invocation.print("Saved the session in " + session.file() + ". Pages written: " + session.pages() + ".");
            return ExitCode.DONE;
        }
    }

    @Command(name = "rebuild-index", description = "Check every page, and write index.md from them.")
    static final class RebuildIndex extends OnVault {
        @Override
        int run(Invocation invocation, Vault vault) {
            Written.Index index = vault.rebuildIndex();
            invocation.document().put("index", index.file()).putAll(index.toJson());
            invocation.print(index.file() + (index.rebuilt() ? " is rebuilt." : " was current.") + " Pages: "
                    + index.pages() + ".");
            return ExitCode.DONE;
        }
    }
}
