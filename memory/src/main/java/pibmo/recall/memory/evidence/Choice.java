package pibmo.recall.memory.evidence;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/**
 * Holds an option that the user picked when an assistant asked.
 *
 * @param meaning how the assistant had described the option, or empty
 * @param position its place among the conversation's steps
 */
public record Choice(String question, String option, String meaning, Evidence evidence, int position) {
    private static final Pattern FIELD = Pattern.compile("(?m)^(?:\\w++: )??(question|label|description): (.++)$");

    /** Takes the texts of a call and of its output, which names each picked option after its question, if it repeats that. */
    static List<Choice> in(String call, String output, Evidence evidence, int position) {
        List<MatchResult> fields = FIELD.matcher(call).results().toList();
        List<Choice> choices = new ArrayList<>();
        String question = "";
        for (int at = 0; at < fields.size(); at++) {
            String value = fields.get(at).group(2);
            switch (fields.get(at).group(1)) {
                case "question" -> question = value;
                case "label" -> {
                    boolean described = at + 1 < fields.size()
                            && fields.get(at + 1).group(1).equals("description");
                    if (isPicked(question, value, output)) {
                        choices.add(new Choice(
                                question, value, described ? fields.get(at + 1).group(2) : "", evidence, position));
                    }
                }
                default -> {}
            }
        }
        return choices;
    }

    private static boolean isPicked(String question, String option, String output) {
        return !question.isEmpty()
                && (output.contains(question)
                        ? output.contains(question + "\"=\"" + option + '"')
                        : output.lines().anyMatch(line -> line.endsWith(": " + option)));
    }
}
