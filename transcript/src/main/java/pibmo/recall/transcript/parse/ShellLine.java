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
    private static final Pattern UNKNOWN_FOLDER = Pattern.compile("[$`]|(?:^|/)-/");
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

    /** Takes the folder that the line starts in, or an empty text. It follows {@code cd}, and names no file in a folder that it cannot tell. */
    static List<FileChange> filesOf(String line, String start) {
        List<FileChange> files = new ArrayList<>();
        String folder = start;
        for (List<String> words : commandsOf(line)) {
            if (words.get(0).equals("cd")) {
                folder = within(folder, words.size() > 1 ? words.get(1) : "~");
            }
            String program = words.get(0).equals("git") && words.size() > 1 ? "git " + words.get(1) : words.get(0);
            boolean changes = CHANGING.contains(program)
                    || (program.equals("sed") && words.stream().anyMatch(word -> word.startsWith("-i")));
            for (int at = 1; at < words.size(); at++) {
                boolean written = words.get(at - 1).endsWith(">");
                if ((written || changes || PRINTING.contains(program))
                        && FILE.matcher(words.get(at)).matches()) {
                    files.add(new FileChange(within(folder, words.get(at)), written || changes));
                }
            }
        }
        files.removeIf(file -> UNKNOWN_FOLDER.matcher(file.path()).find());
        return files;
    }

    private static String within(String folder, String path) {
        return folder.isEmpty() || path.startsWith("/") || path.startsWith("~")
                ? path
                : folder.replaceFirst("/$", "") + "/" + path.replaceFirst("^\\./", "");
    }
}
