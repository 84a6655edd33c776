package pibmo.recall.history.search;

import static pibmo.recall.agent.source.RuleClass.MEMORY;

import java.util.ArrayList;
import java.util.List;
import pibmo.recall.history.index.Conversation;
import pibmo.recall.history.store.TurnLocation;
import pibmo.recall.transcript.Role;

/** Says in words why a turn is a hit. */
record Reasons(Query query, Weights weights) {
    /** Takes the units that the conversation has anywhere. */
    String why(TurnLocation turn, Match match, long units, Conversation top, boolean rewound) {
        String where = switch (turn.role()) {
                    case USER -> "in what you said";
                    case ASSISTANT -> "in the assistant's reply";
                    case TOOL_CALL -> "in a tool call";
                    case MEMORY -> "in a memory file";
                    case TITLE -> "in its title";
                    default -> "in tool output";
                }
                + (isSubagents(turn, top) ? ", in a subagent" : "")
                + (rewound ? ", which was rewound" : "");
        if (match.exact()) {
            return (query.units().size() > 1
                            ? "the exact phrase "
                            : query.units().get(0).emphasis() > 1 ? "the exact identifier " : "the word ")
                    + where;
        }
        if (match.units() == weights.all()) {
            return "all the words " + where;
        }
        List<String> lacking = typed(weights.all() & ~units);
        return "some of the words (" + String.join(", ", typed(match.units())) + ") " + where
                + (lacking.isEmpty()
                        ? "; the others are elsewhere in the conversation"
                        : "; it lacks " + String.join(", ", lacking));
    }

    /** Some units, as they were typed. */
    List<String> typed(long units) {
        List<String> words = new ArrayList<>();
        for (int unit = 0; unit < query.units().size(); unit++) {
            if ((units >> unit & 1) == 1) {
                words.add(query.units().get(unit).typed());
            }
        }
        return words;
    }

    /** A title and a paste are filed apart from their conversation too. */
    private static boolean isSubagents(TurnLocation turn, Conversation top) {
        return turn.role() != Role.TITLE
                && turn.role() != Role.USER
                && (!turn.agent().isEmpty() || turn.conversation() != top.number());
    }
}
