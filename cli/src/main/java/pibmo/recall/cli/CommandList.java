package pibmo.recall.cli;

import java.util.Locale;
import java.util.Map;
import picocli.CommandLine;
import picocli.CommandLine.Model.UsageMessageSpec;

/** Lists the commands in {@code recall --help}: in groups, each with the first sentence of its description. */
final class CommandList {

    /** Each heading, by the command that it stands above. */
    private static final Map<String, String> HEADINGS = Map.of(
            "search",
            "Find and read:",
            "continue",
            "Put it to work:",
            "remember",
            "Remember:",
            "status",
            "Keep, check and put back:",
            "install",
            "Set up:",
            "mcp",
            "For other programs:");

    private CommandList() {}

    static CommandLine applyTo(CommandLine top) {
        top.getHelpSectionMap().put(UsageMessageSpec.SECTION_KEY_COMMAND_LIST_HEADING, help -> "");
        top.getHelpSectionMap().put(UsageMessageSpec.SECTION_KEY_COMMAND_LIST, CommandList::render);
        return top;
    }

    private static String render(CommandLine.Help help) {
        StringBuilder list = new StringBuilder();
        help.subcommands().forEach((name, command) -> {
            if (HEADINGS.containsKey(name)) {
                list.append('\n').append(HEADINGS.get(name)).append('\n');
            }
            String summary =
                    command.commandSpec().usageMessage().description()[0].replaceFirst("\\.( .*)?$", "");
            list.append(String.format(Locale.ROOT, "  %-18s %s\n", name, summary));
        });
        return list
                + "\n\"recall COMMAND --help\" has its options and examples. Without a command, this shows the status.\n";
    }
}
