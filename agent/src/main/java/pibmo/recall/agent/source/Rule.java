package pibmo.recall.agent.source;

import java.util.ArrayList;
import java.util.List;

/**
 * One pattern and its class. In the built-in tables a pattern with a slash before its end starts at the source's
 * folder, and any other matches at every depth. A final slash means a folder with all that is in it.
 */
public record Rule(RuleClass ruleClass, String pattern) {
    static final Rule EVERYTHING_ELSE = new Rule(RuleClass.EVERYTHING_ELSE, "**");

    public boolean keeps() {
        return ruleClass.keeps();
    }

    public String describe() {
        return ruleClass.label() + ": " + pattern;
    }

    @SafeVarargs
    static List<Rule> table(List<Rule>... rows) {
        List<Rule> table = new ArrayList<>();
        for (List<Rule> row : rows) {
            table.addAll(row);
        }
        return List.copyOf(table);
    }
}
