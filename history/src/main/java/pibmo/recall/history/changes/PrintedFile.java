package pibmo.recall.history.changes;

import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import pibmo.recall.transcript.Turn;
import pibmo.recall.transcript.parse.JsonValue;
import pibmo.recall.transcript.parse.ToolCalls;

/** Recognises an output that shows the whole of a file. It has lost the spaces at its ends, so it is never exact. */
final class PrintedFile {
    private static final Pattern COMMAND = Pattern.compile(
            "(?:cat|sed -n ['\"]?1,(\\d{1,7})p['\"]?) ['\"]?[\\w./~@ -]+['\"]?|(nl -ba) [\\w./~@-]+(?: \\| sed -n ['\"]?1,(\\d{1,7})p['\"]?)?");
    private static final Pattern NUMBERED = Pattern.compile("\\s*(\\d+)(?:[\\t→](.*))?");
    private static final Pattern CUT = Pattern.compile(
            "(?i)\\d+ (?:tokens|chars|characters|lines|bytes) (?:truncated|omitted|left out)|output too large|^Total output lines|\\[base64]");

    /** Reading tools stop there unasked. */
    private static final int MOST_READ_LINES = 2000;

    /** Empty lines at the end of an output are lost, so an output that nearly fills its range may be cut. */
    private static final int MARGIN = 3;

    private PrintedFile() {}

    static Optional<String> in(Turn call, String output) {
        if (output.isEmpty() || CUT.matcher(output).find()) {
            return Optional.empty();
        }
        List<String> lines = output.lines().toList();
        if (!ToolCalls.isShell(call.tool())) {
            boolean partial = new JsonValue(call.arguments())
                    .first("offset", "limit", "view_range", "start_line")
                    .exists();
            return partial || lines.size() >= MOST_READ_LINES ? Optional.empty() : withoutNumbers(lines);
        }
        Matcher command = COMMAND.matcher(call.text().replaceFirst("\\n# [^\\n]*$", ""));
        if (!command.matches()
                || ToolCalls.filesOf(call).size() != 1
                || command.group().matches("cat -.*")) {
            return Optional.empty();
        }
        String range = command.group(1) == null ? command.group(3) : command.group(1);
        if (range != null && lines.size() + MARGIN >= Integer.parseInt(range)) {
            return Optional.empty();
        }
        return command.group(2) == null ? Optional.of(output + "\n") : withoutNumbers(lines);
    }

    private static Optional<String> withoutNumbers(List<String> lines) {
        StringBuilder content = new StringBuilder();
        for (int at = 0; at < lines.size(); at++) {
            Matcher line = NUMBERED.matcher(lines.get(at));
            if (!line.matches() || !line.group(1).equals(Integer.toString(at + 1))) {
                return Optional.empty();
            }
            content.append(Objects.toString(line.group(2), "")).append('\n');
        }
        return Optional.of(content.toString().stripTrailing() + "\n");
    }
}
