package pibmo.recall.history.blame;

import java.util.HashSet;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import pibmo.recall.history.changes.FileEdit;

/** Holds the lines of a change that can tell who made it, and the paths of the files that it deletes. */
record ChangedLines(Set<Line> lines, Set<String> deleted) {
    /** A shorter line, such as a closing bracket, is in everyone's edits. */
    static final int SHORTEST = 8;

    /** A line without its spaces, which a formatter may have changed. Its path starts at the repository's top. */
    record Line(String path, boolean added, String text) {
        static Line of(String path, boolean added, String raw) {
            return new Line(path, added, raw.replaceAll("\\s+", ""));
        }
    }

    /**
     * Reads a diff that has whole files as its context. A line that was only moved, or that its file has elsewhere too,
     * tells nothing. Short lines count only in a change that has no others.
     */
    static ChangedLines inDiff(String diff) {
        Set<Line> changed = new HashSet<>();
        Set<Line> unchanged = new HashSet<>();
        Set<String> deleted = new HashSet<>();
        String path = "";
        boolean inHunk = false;
        for (String line : diff.split("\n", -1)) {
            inHunk = line.startsWith("@@") || (inHunk && !line.startsWith("diff --git "));
            if (!inHunk && line.matches("(?s)(?:---|\\+\\+\\+) \"?[ab]/.*")) {
                path = line.substring(line.indexOf('/') + 1).replaceFirst("\"?\\t?$", "");
            } else if (!inHunk && line.equals("+++ /dev/null")) {
                deleted.add(path);
            } else if (inHunk && line.startsWith(" ")) {
                unchanged.add(Line.of(path, true, line));
            } else if (inHunk && (line.startsWith("+") || line.startsWith("-"))) {
                changed.add(Line.of(path, line.startsWith("+"), line.substring(1)));
            }
        }
        return new ChangedLines(tellingOf(changed, unchanged), deleted);
    }

    private static Set<Line> tellingOf(Set<Line> changed, Set<Line> unchanged) {
        Set<Line> telling = changed.stream()
                .filter(line -> !line.text.isEmpty() && !changed.contains(new Line(line.path, !line.added, line.text)))
                .collect(Collectors.toSet());
        Set<Line> best = telling.stream()
                .filter(line -> line.text.length() >= SHORTEST && !unchanged.contains(line))
                .collect(Collectors.toSet());
        return best.isEmpty() ? telling : best;
    }

    Set<String> paths() {
        return lines.stream().map(Line::path).collect(Collectors.toSet());
    }

    /** Those that an edit of the file with this path made. */
    Stream<Line> madeBy(FileEdit edit, String path) {
        if (edit instanceof FileEdit.Delete) {
            return lines.stream().filter(line -> line.path.equals(path) && deleted.contains(path));
        }
        return Stream.concat(
                        edit.added().stream().map(text -> Line.of(path, true, text)),
                        edit.removed().stream().map(text -> Line.of(path, false, text)))
                .filter(lines::contains);
    }
}
