package pibmo.recall.compatibility;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A build's commands and flags, read from its completion script.
 *
 * @param commands each command, such as {@code recall config add}, with its flags
 */
record CommandTree(Map<String, Flags> commands) {
    private static final String TOP = "recall";
    private static final Pattern WORD = Pattern.compile("[\\w-]+");

    /** A command's flags without a value and with one, and the words that it offers as values. */
    record Flags(List<String> switches, List<String> options, List<String> choices) {
        List<String> all() {
            return Stream.concat(switches.stream(), options.stream()).toList();
        }
    }

    static CommandTree of(Machine machine, Build build) throws IOException, InterruptedException {
        Map<String, Flags> commands = new TreeMap<>();
        read(machine.run(build, "completion").expect(0).out(), TOP, commands);
        assertThat(commands).as("the commands in the completion script").hasSizeGreaterThan(1);
        return new CommandTree(commands);
    }

    /** Names every command, and every flag as {@code recall sync --wait}. Flags that all share count once. */
    Set<String> features() {
        Set<String> features = new TreeSet<>(commands.keySet());
        commands.forEach((command, flags) -> flags.all().forEach(flag -> features.add(feature(command, flag))));
        return features;
    }

    /** Names the features that a call with these arguments uses. */
    Set<String> featuresIn(List<String> arguments) {
        String command = TOP;
        for (String argument : arguments) {
            if (!commands.containsKey(command + " " + argument)) {
                break;
            }
            command += " " + argument;
        }
        Set<String> features = new TreeSet<>(Set.of(command));
        for (String flag : commands.get(command).all()) {
            if (arguments.contains(flag)) {
                features.add(feature(command, flag));
            }
        }
        return features;
    }

    /** Describes every command, flag and choice in a line, so that two trees can be compared. */
    List<String> lines() {
        List<String> lines = new ArrayList<>(commands.keySet());
        commands.forEach((command, flags) -> {
            flags.switches().forEach(flag -> lines.add(command + " " + flag));
            flags.options().forEach(flag -> lines.add(command + " " + flag + " VALUE"));
            flags.choices().forEach(choice -> lines.add(command + " offers " + choice.toLowerCase(Locale.ROOT)));
        });
        return lines;
    }

    private String feature(String command, String flag) {
        return (commands.get(TOP).all().contains(flag) ? TOP : command) + " " + flag;
    }

    private static void read(String script, String command, Map<String, Flags> commands) {
        String name = "_picocli_" + command.replace("-", "").replace(' ', '_');
        Matcher function =
                Pattern.compile("(?ms)^function " + name + "\\(\\) \\{.*?^}").matcher(script);
        assertThat(function.find()).as("the completion script has %s", name).isTrue();
        String body = function.group();
        commands.put(
                command,
                new Flags(
                        words(body, "flag_opts"),
                        words(body, "arg_opts"),
                        words(body, "\\w+_(?:option|pos_param)_args")));
        words(body, "commands").forEach(child -> read(script, command + " " + child, commands));
    }

    private static List<String> words(String body, String variable) {
        return Pattern.compile("local " + variable + "=([^#\\n]*)")
                .matcher(body)
                .results()
                .flatMap(assignment -> WORD.matcher(assignment.group(1)).results())
                .map(MatchResult::group)
                .toList();
    }
}
