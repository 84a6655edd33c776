package pibmo.recall.history.changes;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import pibmo.recall.history.store.Chunk;
import pibmo.recall.transcript.FileChange;
import pibmo.recall.transcript.Turn;
import pibmo.recall.transcript.parse.Edits;
import pibmo.recall.transcript.parse.JsonValue;
import pibmo.recall.transcript.parse.ShellLine;
import pibmo.recall.transcript.parse.ToolCalls;

/** Describes what one tool call does to one file. Its texts are not masked. */
public sealed interface FileEdit {
    /** As the call spells it. */
    String path();

    /** The lines that it puts in. */
    default List<String> added() {
        return List.of();
    }

    /** The lines that it takes out, as far as the call tells. */
    default List<String> removed() {
        return List.of();
    }

    /** Writes the whole file. */
    record Write(String path, String content) implements FileEdit {
        @Override
        public List<String> added() {
            return content.lines().toList();
        }
    }

    record Delete(String path) implements FileEdit {}

    /** Changes the file in a way that cannot be replayed, such as a shell command. Any line of its text may end up there. */
    record Opaque(String path, String text) implements FileEdit {
        @Override
        public List<String> added() {
            return text.lines().toList();
        }
    }

    /** Replaces pieces of text, each at its first place or at {@code all}. */
    record Replace(String path, List<Edits.Replacement> replacements, boolean all) implements FileEdit {
        @Override
        public List<String> added() {
            return replacements.stream()
                    .flatMap(one -> onlyIn(one.after(), one.before()))
                    .toList();
        }

        @Override
        public List<String> removed() {
            return replacements.stream()
                    .flatMap(one -> onlyIn(one.before(), one.after()))
                    .toList();
        }

        /** Nothing if the content lacks a piece. */
        Optional<String> applyTo(String content) {
            String text = content;
            for (Edits.Replacement one : replacements) {
                // Taking out a line's text takes its line break along.
                boolean wholeLine =
                        one.after().isEmpty() && !one.before().endsWith("\n") && text.contains(one.before() + "\n");
                String piece = wholeLine ? one.before() + "\n" : one.before();
                int at = text.indexOf(piece);
                if (at < 0 || piece.isEmpty()) {
                    return Optional.empty();
                }
                text = all
                        ? text.replace(piece, one.after())
                        : text.substring(0, at) + one.after() + text.substring(at + piece.length());
            }
            return Optional.of(text);
        }

        private static Stream<String> onlyIn(String text, String other) {
            Set<String> others = other.lines().collect(Collectors.toSet());
            return text.lines().filter(line -> !others.contains(line));
        }
    }

    /**
     * Applies hunks without line numbers.
     *
     * @param lines as in the patch, each with its mark
     * @param from the file that the hunks apply to, which differs from {@code path} if the patch moves it
     */
    record Update(String path, String from, List<String> lines) implements FileEdit {
        @Override
        public List<String> added() {
            return marked("+");
        }

        @Override
        public List<String> removed() {
            return marked("-");
        }

        private List<String> marked(String mark) {
            return lines.stream()
                    .filter(line -> line.startsWith(mark))
                    .map(line -> line.substring(1))
                    .toList();
        }
    }

    /** Whether it is about the file with this path, which may be spelled more fully. */
    default boolean concerns(String fullPath) {
        return ("/" + fullPath).endsWith("/" + path().replaceFirst("^\\./", "")) || fullPath.equals(path());
    }

    /** Empty unless the turn is a call that edits files. */
    static List<FileEdit> of(Turn call) {
        List<String> paths = ToolCalls.filesOf(call).stream()
                .filter(FileChange::edited)
                .map(FileChange::path)
                .toList();
        Edits edits = Edits.of(call);
        if (!edits.patches().isEmpty()) {
            return edits.patches().stream()
                    .flatMap(patch -> Patches.parse(patch).stream())
                    .toList();
        }
        if (ToolCalls.isShell(call.tool())) {
            return paths.stream().map(path -> byShell(path, call)).toList();
        }
        return paths.stream()
                .map(path -> byTool(path, call, edits.replacements()))
                .toList();
    }

    private static FileEdit byShell(String path, Turn call) {
        String command = call.text();
        // Only a quoted here-document is written as it stands.
        String file = "> ?['\"]?(?:\\S*/)?" + Pattern.quote(Chunk.lastNameOf(path)) + "['\"]?";
        Matcher written = Pattern.compile("(?s)(?:^|\\n|&& |; )cat (?=[^\\n]*?(?<!>)" + file
                        + "\\s)[^\\n|]*?<< ?['\"](\\w+)['\"][^\\n|]*\\n(.*?\\n)\\1(?:\\n|$)")
                .matcher(new JsonValue(call.arguments()).first("command", "cmd").prose());
        boolean hasNamesake = ToolCalls.filesOf(call).stream()
                        .filter(one ->
                                one.edited() && Chunk.lastNameOf(one.path()).equals(Chunk.lastNameOf(path)))
                        .count()
                > 1;
        if (!hasNamesake && written.find()) {
            return new Write(path, written.group(2));
        }
        boolean removes = ShellLine.commandsOf(command).stream()
                .filter(words -> words.stream()
                        .anyMatch(word -> word.equals(path) || path.endsWith("/" + word.replaceFirst("^\\./", ""))))
                .reduce((earlier, later) -> later)
                .filter(words -> String.join(" ", words).matches("(?s)(?:git )?rm (?!.*--cached).*"))
                .isPresent();
        return removes ? new Delete(path) : new Opaque(path, command);
    }

    private static FileEdit byTool(String path, Turn call, List<Edits.Replacement> replacements) {
        JsonValue arguments = new JsonValue(call.arguments());
        JsonValue whole = arguments.first("content", "contents", "file_text");
        if (whole.isText() && !arguments.get("append").isTrue()) {
            return new Write(path, whole.text());
        }
        if (replacements.isEmpty()) {
            return new Opaque(path, call.text());
        }
        if (arguments.get("old_string").isText() && arguments.text("old_string").isEmpty()) {
            return new Write(path, replacements.get(0).after());
        }
        boolean all =
                arguments.first("replace_all", "replaceAll", "allow_multiple").isTrue()
                        || arguments.get("expected_replacements").number(1) > 1;
        return new Replace(path, replacements, all);
    }
}
