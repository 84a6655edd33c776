package pibmo.recall.server.view;

import static pibmo.recall.server.view.Html.tag;

import com.github.difflib.DiffUtils;
import com.github.difflib.UnifiedDiffUtils;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jsoup.nodes.Element;
import pibmo.recall.transcript.Turn;

/** A tool call that edits a file, as a diff. */
final class Diffs {

    /** What the clients call the text before an edit, the text after it, and a list of such pairs. */
    private static final List<String> BEFORE = List.of("old_string", "TargetContent");

    private static final List<String> AFTER =
            List.of("new_string", "ReplacementContent", "content", "CodeContent", "new_source");
    private static final List<String> SEVERAL = List.of("edits", "ReplacementChunks");
    private static final String PATCH = "*** Begin Patch";
    private static final int CONTEXT = 3;

    /** Comparing takes time by the square of the lines. */
    private static final int MOST_COMPARED = 2000;

    private Diffs() {}

    /** Empty for any other call. Each whole text is masked before it is split into lines, since a key has many. */
    static List<String> of(Turn call, UnaryOperator<String> mask) {
        if (call.touches().stream().noneMatch(Turn.Touch::edited)) {
            return List.of();
        }
        int patch = call.text().indexOf(PATCH + "\n");
        if (patch >= 0 && text(call.arguments(), AFTER).isEmpty()) {
            return mask.apply(call.text())
                    .lines()
                    .dropWhile(line -> !line.endsWith(PATCH))
                    .skip(1)
                    .takeWhile(line -> !line.startsWith("*** End Patch"))
                    .toList();
        }
        List<?> edits = SEVERAL.stream()
                .map(call.arguments()::get)
                .filter(List.class::isInstance)
                .<List<?>>map(List.class::cast)
                .findFirst()
                .orElse(List.of(call.arguments()));
        List<String> lines = new ArrayList<>();
        for (Object edit : edits) {
            if (edit instanceof Map<?, ?> fields) {
                lines.addAll(between(
                        mask.apply(text(fields, BEFORE)).lines().toList(),
                        mask.apply(text(fields, AFTER)).lines().toList()));
            }
        }
        // A fragment's line numbers say nothing, so a hunk's heading only parts it from the one before.
        return lines.stream()
                .skip(1)
                .map(line -> line.startsWith("@@") ? "@@" : line)
                .toList();
    }

    static Element lines(List<String> lines) {
        return tag(
                "code.diff",
                lines.stream()
                        .map(line -> tag(
                                line.startsWith("+")
                                        ? "ins"
                                        : line.startsWith("-")
                                                ? "del"
                                                : line.startsWith("@@") || line.startsWith("***")
                                                        ? "span.hunk"
                                                        : "span",
                                line + "\n")));
    }

    static Element counts(List<String> lines) {
        return tag(
                "span.counts",
                tag(
                        "ins",
                        "+"
                                + lines.stream()
                                        .filter(line -> line.startsWith("+"))
                                        .count()),
                tag(
                        "del",
                        "−"
                                + lines.stream()
                                        .filter(line -> line.startsWith("-"))
                                        .count()));
    }

    private static List<String> between(List<String> before, List<String> after) {
        if (before.size() + after.size() > MOST_COMPARED) {
            return Stream.of(
                            Stream.of("@@"),
                            before.stream().map("-"::concat),
                            after.stream().map("+"::concat))
                    .flatMap(lines -> lines)
                    .toList();
        }
        return UnifiedDiffUtils.generateUnifiedDiff("", "", before, DiffUtils.diff(before, after), CONTEXT).stream()
                .skip(2)
                .toList();
    }

    private static String text(Map<?, ?> fields, List<String> names) {
        return names.stream()
                .map(fields::get)
                .filter(String.class::isInstance)
                .map(String.class::cast)
                .findFirst()
                .map(Turn::unquoted)
                .orElse("");
    }
}
