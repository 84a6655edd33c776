package pibmo.recall.server.view;

import static pibmo.recall.server.view.Html.tag;

import com.github.difflib.DiffUtils;
import com.github.difflib.UnifiedDiffUtils;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jsoup.nodes.Element;
import pibmo.recall.transcript.parse.Edits;

/** Renders a tool call that edits a file as a diff. */
final class Diffs {

    private static final int CONTEXT = 3;

    /** Comparing takes time by the square of the lines. */
    private static final int MOST_COMPARED = 2000;

    private Diffs() {}

    /** Each whole text is masked before it is split into lines, since a key has many. */
    static List<String> of(Edits edits, UnaryOperator<String> mask) {
        Stream<String> replaced = edits.replacements().stream()
                .flatMap(edit ->
                        between(
                                mask.apply(edit.before()).lines().toList(),
                                mask.apply(edit.after()).lines().toList())
                                .stream())
                // A fragment's line numbers say nothing, so a hunk's heading only parts it from the one before.
                .skip(1)
                .map(line -> line.startsWith("@@") ? "@@" : line);
        return Stream.concat(replaced, edits.patches().stream().map(mask).flatMap(String::lines))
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
}
