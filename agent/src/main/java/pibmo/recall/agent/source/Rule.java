package pibmo.recall.agent.source;

import java.util.ArrayList;
import java.util.List;

/**
 * Pairs one pattern with its {@link RuleClass}. In the built-in tables a pattern with a slash before its end starts at
 * the source's folder, and any other matches at every depth. A final slash means a folder with all that is in it.
 *
 * @param sparesTranscripts whether it is passed over inside the layout's transcript folders
 */
public record Rule(RuleClass ruleClass, String pattern, boolean sparesTranscripts) {
    static final Rule EVERYTHING_ELSE = new Rule(RuleClass.EVERYTHING_ELSE, "**");

    public Rule(RuleClass ruleClass, String pattern) {
        this(ruleClass, pattern, false);
    }

    public boolean keeps() {
        return ruleClass.keeps();
    }

    public String describe() {
        return ruleClass.label() + ": " + pattern + (sparesTranscripts ? " outside transcript folders" : "");
    }

    @SafeVarargs
    public static List<Rule> table(List<Rule>... rows) {
        List<Rule> table = new ArrayList<>();
        for (List<Rule> row : rows) {
            table.addAll(row);
        }
        return List.copyOf(table);
    }

    /** The rules that start at a source's folder, made to start at a folder inside it. */
    public static List<Rule> movedInto(String folder, List<Rule> rules) {
        return rules.stream()
                .filter(rule -> rule.pattern.lastIndexOf('/', rule.pattern.length() - 2) >= 0)
                .map(rule ->
                        new Rule(rule.ruleClass, folder + rule.pattern.replaceFirst("^/", ""), rule.sparesTranscripts))
                .toList();
    }
}
