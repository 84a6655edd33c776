package pibmo.recall.server.view;

import java.time.Clock;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import pibmo.recall.agent.report.Formats;
import pibmo.recall.history.read.Page;
import pibmo.recall.history.store.TurnLocation;
import pibmo.recall.host.Markup;
import pibmo.recall.transcript.Role;

/**
 * Writes a conversation as Markdown, turn by turn.
 *
 * @param line takes one line
 * @param block takes a turn's text, which may have many lines
 */
public record MarkdownExport(Clock clock, Consumer<String> line, Consumer<String> block) {
    private static final Pattern BACKTICKS = Pattern.compile("`+");

    public void writeTitle(String title, String details) {
        line.accept("# " + Markup.escape(title));
        line.accept("");
        line.accept(Markup.escape(details));
    }

    /** Writes a turn under its heading. Only the assistant writes Markdown. All else, and any reply with tags or images, is fenced so that it stays text. */
    public void writeTurn(Page.Shown shown) {
        line.accept("");
        line.accept("## " + Markup.escape(heading(shown, clock)));
        line.accept("");
        String text = shown.text();
        boolean plain = shown.turn().role() == Role.ASSISTANT
                && !text.contains("<")
                && !text.contains("![")
                && !text.contains("javascript:")
                && text.split("```", -1).length % 2 == 1;
        String fence = "`"
                .repeat(1
                        + BACKTICKS
                                .matcher(text)
                                .results()
                                .mapToInt(run -> run.end() - run.start())
                                .reduce(2, Math::max));
        block.accept(plain ? text : fence + "\n" + text + "\n" + fence);
    }

    /** Names a turn, as in "tool call Bash  2026-12-25 09:30:00  0f3a91c2:e0418b49". */
    public static String heading(Page.Shown shown, Clock clock) {
        TurnLocation turn = shown.turn();
        return (turn.agent().isEmpty() ? "" : "subagent's ") + turn.role().words()
                + (turn.tool().isEmpty() ? "" : " " + turn.tool())
                + Labels.statesOf(turn).stream()
                        .map(state -> " (" + state + ")")
                        .collect(Collectors.joining()) + "  "
                + Formats.time(turn.time(), clock) + "  " + shown.ref()
                + (shown.entry().late() ? "  answers " + shown.entry().call() : "");
    }
}
