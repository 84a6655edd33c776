package pibmo.recall.clients.claude;

import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import pibmo.recall.transcript.Mark;
import pibmo.recall.transcript.Role;
import pibmo.recall.transcript.Turn;
import pibmo.recall.transcript.parse.Attachments;
import pibmo.recall.transcript.parse.JsonValue;
import pibmo.recall.transcript.parse.Tags;

/** Reads a tool's result, and what the user typed into it when refusing the call or answering a question. */
final class ClaudeResults {
    private static final Pattern REFUSAL = Pattern.compile(
            "The user doesn't want to (?:proceed|take)|Permission (?:for|to) [^\\n]{0,2000}?denied|\\[Request interrupted by user"
                    + "|Claude requested permissions|This command requires approval|The agent proposed a plan that was rejected"
                    + "|Cancelled: parallel tool call|Sibling tool call errored");
    private static final Pattern FEEDBACK = Pattern.compile("the user said:\\s*|reason for the rejection:\\s*");
    private static final String TRAILER = "Note: The user's next message";
    private static final Pattern SAVED_FILE = Pattern.compile("saved to: [^\\n]*[/\\\\]([^/\\\\\\s]+)");

    private ClaudeResults() {}

    /** Takes a {@code tool_result} block, and its row's {@code toolUseResult}. */
    static void read(JsonValue block, JsonValue result, List<Turn> turns) {
        String text = ClaudePrompts.withoutReminders(block.get("content").prose());
        Turn output = Attachments.addTo(
                        withoutTags(Turn.of(Role.TOOL_OUTPUT, block.text("tool_use_id"), text)), block.get("content"))
                .failing(block.get("is_error").isTrue());
        if (!output.failed() || !REFUSAL.matcher(output.text()).lookingAt()) {
            turns.add(output);
            answers(result, turns);
            return;
        }
        Matcher feedback = FEEDBACK.matcher(text);
        if (!feedback.find()) {
            turns.add(output.with(Mark.REFUSED));
            return;
        }
        int trailer = text.indexOf(TRAILER, feedback.end());
        turns.add(output.showing("The user refused this call.").with(Mark.REFUSED));
        turns.add(typed(text.substring(feedback.end(), trailer < 0 ? text.length() : trailer)));
    }

    private static Turn withoutTags(Turn output) {
        String text = output.text();
        String tag = Tags.leading(text);
        return switch (tag) {
            case "tool_use_error" -> output.showing(Tags.inside(tag, text));
            case "persisted-output" -> {
                Matcher file = SAVED_FILE.matcher(text);
                yield output.showing(Tags.inside(tag, text)).at(file.find() ? file.group(1) : "");
            }
            case "retrieval_status" -> output.showing(Tags.fields(text));
            default -> text.endsWith("</usage>") ? output.showing(reportIn(text)) : output;
        };
    }

    /** A subagent's report comes with counts, and perhaps indented under a warning to the model. */
    private static String reportIn(String text) {
        String report = Tags.without("usage", text, counts -> {});
        return report.startsWith("[Subagent hand-back]")
                ? report.substring(report.indexOf('\n') + 1).replaceAll("(?m)^  ", "")
                : report;
    }

    /** An option that was only picked stays in the output. */
    private static void answers(JsonValue result, List<Turn> turns) {
        Set<String> options = result.get("questions").items().stream()
                .flatMap(question -> question.get("options").items().stream())
                .map(option -> option.text("label"))
                .collect(Collectors.toSet());
        result.get("answers").fields().forEach((question, answer) -> {
            String rest = answer.prose() + ", ";
            for (String option : options.stream()
                    .sorted(Comparator.comparing(String::length).reversed())
                    .toList()) {
                rest = rest.replaceFirst("(?<=^|, )" + Pattern.quote(option) + ", ", "");
            }
            turns.add(typed(rest.replaceFirst(", $", "")));
            turns.add(typed(result.get("annotations").get(question).text("notes")));
        });
    }

    private static Turn typed(String text) {
        return Turn.of(Role.USER, "", text).with(Mark.ASIDE);
    }
}
