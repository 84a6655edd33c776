package pibmo.recall.history.changes;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Reads and applies the patches that stand between "*** Begin Patch" and "*** End Patch". */
final class Patches {
    private static final Pattern HEADING =
            Pattern.compile("(?m)^\\*\\*\\* (Add|Update|Delete) File: (.+)\\n?(?:\\*\\*\\* Move to: (.+)\\n?)?");

    /** A hunk's lines are looked for as they are, and then with less and less regard for spaces. */
    private static final List<UnaryOperator<String>> LENIENCE =
            List.of(line -> line, String::stripTrailing, String::strip);

    private Patches() {}

    static List<FileEdit> parse(String patch) {
        List<MatchResult> headings = HEADING.matcher(patch).results().toList();
        List<FileEdit> edits = new ArrayList<>();
        for (int at = 0; at < headings.size(); at++) {
            MatchResult heading = headings.get(at);
            String path = heading.group(2).strip();
            List<String> lines = patch.substring(
                            heading.end(),
                            at + 1 < headings.size() ? headings.get(at + 1).start() : patch.length())
                    .lines()
                    .filter(line -> !line.startsWith("***"))
                    .toList();
            String target = heading.group(3) == null ? path : heading.group(3).strip();
            FileEdit.Update update = new FileEdit.Update(target, path, lines);
            edits.add(
                    switch (heading.group(1)) {
                        case "Add" -> new FileEdit.Write(path, joined(update.added()));
                        case "Delete" -> new FileEdit.Delete(path);
                        default -> update;
                    });
            if (!target.equals(path)) {
                edits.add(new FileEdit.Delete(path));
            }
        }
        return edits;
    }

    /** Nothing if a hunk does not fit the content. */
    static Optional<String> apply(FileEdit.Update update, String content) {
        List<String> file =
                new ArrayList<>(List.of(content.replaceFirst("\\n\\z", "").split("\n", -1)));
        List<String> lines = update.lines();
        int position = 0;
        for (int start = 0; start < lines.size() && position >= 0; ) {
            int end = start + 1;
            while (end < lines.size() && !lines.get(end).startsWith("@@")) {
                end++;
            }
            position = applyHunk(lines.subList(start, end), file, position);
            start = end;
        }
        return position < 0 ? Optional.empty() : Optional.of(joined(file));
    }

    /** Gives the position after the hunk, or -1. The text after "@@" is a line that comes somewhere before it. */
    private static int applyHunk(List<String> hunk, List<String> file, int from) {
        boolean headed = hunk.get(0).startsWith("@@");
        String landmark = headed ? hunk.get(0).substring(2).strip() : "";
        List<String> body = hunk.subList(headed ? 1 : 0, hunk.size());
        int start = landmark.isEmpty() ? from : find(List.of(landmark), file, from) + 1;
        if (start == 0 && !landmark.isEmpty()) {
            return -1;
        }
        List<String> before = without("+", body);
        int at = before.isEmpty() ? file.size() : find(before, file, start);
        if (body.isEmpty() || at < 0) {
            return body.isEmpty() ? start : -1;
        }
        List<String> after = without("-", body);
        file.subList(at, at + before.size()).clear();
        file.addAll(at, after);
        return before.isEmpty() ? start : at + after.size();
    }

    private static int find(List<String> wanted, List<String> file, int from) {
        for (UnaryOperator<String> lenience : LENIENCE) {
            int at = Collections.indexOfSubList(
                    file.subList(from, file.size()).stream().map(lenience).toList(),
                    wanted.stream().map(lenience).toList());
            if (at >= 0) {
                return from + at;
            }
        }
        return -1;
    }

    private static List<String> without(String mark, List<String> body) {
        return body.stream()
                .filter(line -> !line.startsWith(mark))
                .map(line -> line.isEmpty() ? line : line.substring(1))
                .toList();
    }

    private static String joined(List<String> lines) {
        return lines.stream().map(line -> line + "\n").collect(Collectors.joining());
    }
}
