package pibmo.recall.transcript.parse;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import pibmo.recall.transcript.FileChange;
import pibmo.recall.transcript.Text;

/** Tells roughly what a shell command runs, and which files it changes or prints. It expands nothing. */
public final class ShellLine {
    private static final int LONGEST = 2000;
    private static final Pattern WORD =
            Pattern.compile("\\d?>>?&?\\d?|[;|&\\n()]+|(?:'[^']*+'|\"[^\"]*+\"|[^\\s;|&()>'\"])++");
    private static final Pattern SEPARATOR = Pattern.compile("[;|&\\n()]+");
    private static final Pattern PREFIX =
            Pattern.compile("\\w+=.*|env|sudo|time|timeout|command|exec|do|then|\\d+[sm]?");
    private static final Pattern FILE = Pattern.compile("(?!/dev/|-)[\\w./~@-]*\\w\\.\\w*[A-Za-z]\\w*");
    private static final Set<String> CHANGING =
            Set.of("rm", "mv", "tee", "touch", "git rm", "git mv", "git checkout", "git restore");
    private static final Set<String> PRINTING = Set.of("cat", "head", "tail", "nl", "sed");

    private ShellLine() {}

    /** The words of each simple command, from its program on, without quotes. A here-document ends the reading. */
    public static List<List<String>> commandsOf(String line) {
        String head = Text.head(line, LONGEST).replaceFirst("(?s)(<<[^\\n]*+|(?=\\n# )).*", "$1");
        List<List<String>> commands = new ArrayList<>();
        List<String> words = new ArrayList<>();
        for (Matcher word = WORD.matcher(head + ";"); word.find(); ) {
            if (SEPARATOR.matcher(word.group()).matches()) {
                commands.add(words);
                words = new ArrayList<>();
            } else if (!words.isEmpty() || !PREFIX.matcher(word.group()).matches()) {
                words.add(word.group().replaceAll("^['\"](.+)['\"]$", "$1"));
            }
        }
        commands.removeIf(List::isEmpty);
        return commands;
    }

    static List<FileChange> filesOf(String line) {
        List<FileChange> files = new ArrayList<>();
        for (List<String> words : commandsOf(line)) {
            String program = words.get(0).equals("git") && words.size() > 1 ? "git " + words.get(1) : words.get(0);
            boolean changes = CHANGING.contains(program)
                    || (program.equals("sed") && words.stream().anyMatch(word -> word.startsWith("-i")));
            for (int at = 1; at < words.size(); at++) {
                boolean written = words.get(at - 1).endsWith(">");
                if ((written || changes || PRINTING.contains(program))
                        && FILE.matcher(words.get(at)).matches()) {
                    files.add(new FileChange(words.get(at), written || changes));
                }
            }
        }
        return files;
    }
}
