package pibmo.recall.cli;

import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import pibmo.recall.cli.command.Invocation;
import picocli.CommandLine;
import picocli.CommandLine.Model.UsageMessageSpec;

/** Lists the commands in {@code recall --help}: the daily ones with what they do, and the others by name alone. */
final class CommandList {
    private record Group(String heading, String commands) {
        List<String> names() {
            return List.of(commands.split(", "));
        }
    }

    private static final Group DAILY =
            new Group("Every day", "search, show, serve, restore, continue, remember, usage, doctor");
    private static final List<Group> OTHERS = List.of(
            new Group("Browse", "list, file, related, brief, export"),
            new Group("Look back", "digest, blame"),
            new Group("Memory", "notes, context, vault, distill, graph, what-do-you-know"),
            new Group("Privacy", "secrets, forget"),
            new Group("The archive", "status, sync, import, verify, log, index"),
            new Group("Disk space", "du, pack, unpack"),
            new Group("Set up", "install, uninstall, connect, disconnect, config, machine, rootcheck, completion"),
            new Group("For programs", "mcp, hook, session-export, session-relations"));

    private CommandList() {}

    /** Puts the commands before the options, which few need. */
    static CommandLine applyTo(CommandLine top, Invocation invocation) {
        top.getHelpSectionMap()
                .put(
                        UsageMessageSpec.SECTION_KEY_COMMAND_LIST,
                        help -> invocation.verbose() ? inFull(help) : inShort(help));
        top.getHelpSectionMap()
                .put(UsageMessageSpec.SECTION_KEY_OPTION_LIST_HEADING, help -> "\nOptions of every command:\n");
        // On the command's own message, since CommandLine would hand the order down to every subcommand.
        top.getCommandSpec()
                .usageMessage()
                .sectionKeys(List.of(
                        UsageMessageSpec.SECTION_KEY_SYNOPSIS_HEADING,
                        UsageMessageSpec.SECTION_KEY_SYNOPSIS,
                        UsageMessageSpec.SECTION_KEY_DESCRIPTION,
                        UsageMessageSpec.SECTION_KEY_COMMAND_LIST,
                        UsageMessageSpec.SECTION_KEY_OPTION_LIST_HEADING,
                        UsageMessageSpec.SECTION_KEY_OPTION_LIST));
        return top;
    }

    private static String inShort(CommandLine.Help help) {
        return described(DAILY, help, 14)
                + "\nNow and then:\n"
                + OTHERS.stream()
                        .map(group -> row(group.heading(), group.commands(), 14))
                        .collect(Collectors.joining())
                + "\n\"recall COMMAND --help\" explains a command, with examples. \"recall --help --verbose\" says what each\n"
                + "does. Plain \"recall\" shows the status.\n";
    }

    private static String inFull(CommandLine.Help help) {
        return Stream.concat(Stream.of(DAILY), OTHERS.stream())
                .map(group -> described(group, help, 19))
                .collect(Collectors.joining());
    }

    /** Each command with the first sentence of its description. */
    private static String described(Group group, CommandLine.Help help, int width) {
        StringBuilder list = new StringBuilder("\n" + group.heading() + ":\n");
        for (String name : group.names()) {
            String description = Objects.requireNonNull(help.subcommands().get(name))
                    .commandSpec()
                    .usageMessage()
                    .description()[0];
            list.append(row(name, description.replaceFirst("\\.( .*)?$", ""), width));
        }
        return list.toString();
    }

    private static String row(String label, String text, int width) {
        return String.format(Locale.ROOT, "  %-" + width + "s%s\n", label, text);
    }
}
