package pibmo.recall.cli.archive;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import pibmo.recall.agent.json.JsonObject;
import pibmo.recall.agent.root.Config;
import pibmo.recall.agent.root.ConfigFile;
import pibmo.recall.agent.root.Root;
import pibmo.recall.agent.root.RootChoice;
import pibmo.recall.agent.root.SourceSetting;
import pibmo.recall.agent.source.Rule;
import pibmo.recall.agent.source.SourceLayout;
import pibmo.recall.agent.source.SourceSpec;
import pibmo.recall.cli.command.ExitCode;
import pibmo.recall.cli.command.Invocation;
import pibmo.recall.cli.command.Subcommand;
import pibmo.recall.clients.Clients;
import pibmo.recall.clients.api.Client;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** Prints the archive's sources and rules. */
@Command(
        name = "config",
        description = "Show the sources and your rules, or add or remove one.",
        subcommands = {ConfigEditCommand.Add.class, ConfigEditCommand.Remove.class},
        footer = {
            "",
            "Examples:",
            "  recall config add exclusion '*-secret-project'",
            "  recall config add inclusion ${sys:recall.help.client}/settings.json",
            "  recall config add source ${sys:recall.help.folder}-work",
            "  recall config remove source ${sys:recall.help.client}-work"
        })
public final class ConfigCommand extends Subcommand {
    @Option(names = "--rules", description = "Also list the built-in rules.")
    private boolean builtInRules;

    @Override
    protected int run(Invocation invocation) {
        Root root = invocation.findRoot(RootChoice.Purpose.READ).root();
        // The built-in rules are worth reading before there is an archive.
        if (!builtInRules || root.isInitialised()) {
            show(invocation, root, ConfigFile.read(root));
        }
        if (builtInRules) {
            showRules(invocation);
        }
        return ExitCode.DONE;
    }

    static void show(Invocation invocation, Root root, Config listed) {
        Config config = listed.withUsualSources(Clients.sources(invocation.host()));
        invocation.document().putAll(ConfigFile.toJson(config));
        invocation.print("Settings    " + root.configFile());
        invocation.print("Machine     " + config.machine());
        list(
                invocation,
                "Sources",
                config.sources().stream().map(ConfigCommand::describe).toList());
        list(invocation, "Exclusions", config.rules().exclusions());
        list(invocation, "Inclusions", config.rules().inclusions());
    }

    private static String describe(SourceSetting source) {
        String client = source.name().equals(source.client()) ? "" : " (" + source.client() + ")";
        return source.name() + ": " + source.folder() + client + (source.enabled() ? "" : " (removed)");
    }

    private static void showRules(Invocation invocation) {
        List<JsonObject> all = new ArrayList<>();
        for (Client client : Clients.ALL) {
            client.sources(invocation.host()).stream()
                    .map(SourceSpec::layout)
                    .distinct()
                    .forEach(layout -> showRules(invocation, client, layout, all));
        }
        invocation.document().put("rules", all);
    }

    private static void showRules(Invocation invocation, Client client, SourceLayout layout, List<JsonObject> all) {
        invocation.print("Built-in rules for " + layout.id() + ", in the order in which they decide:");
        for (Rule rule : layout.rules().stream()
                .sorted(Comparator.comparing(Rule::ruleClass))
                .toList()) {
            invocation.print((rule.keeps() ? "  keep     " : "  exclude  ") + rule.describe());
            all.add(new JsonObject()
                    .put("client", client.id())
                    .put("layout", layout.id())
                    .put("class", rule.ruleClass().label())
                    .put("rule", rule.pattern())
                    .put("keeps", rule.keeps()));
        }
    }

    private static void list(Invocation invocation, String label, List<String> items) {
        List<String> lines = items.isEmpty() ? List.of("none") : items;
        for (int i = 0; i < lines.size(); i++) {
            invocation.print(String.format(Locale.ROOT, "%-12s%s", i == 0 ? label : "", lines.get(i)));
        }
    }
}
