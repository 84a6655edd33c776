package pibmo.recall.history.search;

import pibmo.recall.history.index.Conversation;
import pibmo.recall.history.store.TurnLocation;
import pibmo.recall.transcript.Role;

/** Says in words why a turn is a hit. */
final class Reasons {
    private Reasons() {}

    static String what(Query query, Match match) {
        long all = (1L << query.units().size()) - 1;
        if (match.exact()) {
            Unit first = query.units().get(0);
            if (query.units().size() > 1 || first.typed().contains(" ")) {
                return first.typed().contains(" OR ") ? "one of the words" : "the exact phrase";
            }
            return first.isName() ? "the exact identifier" : "the word";
        }
        return match.units() == all
                ? "all the words"
                : "some of the words (" + String.join(", ", query.typed(match.units())) + ")";
    }

    /** The end of the sentence, which says where the turn's missing words are. Takes the units that the conversation has. */
    static String rest(Query query, Match match, long units) {
        long all = (1L << query.units().size()) - 1;
        if (match.units() == all) {
            return "";
        }
        return units == all
                ? "; the others are elsewhere in the conversation"
                : "; it lacks " + String.join(", ", query.typed(all & ~units));
    }

    static String where(TurnLocation turn, Conversation top, boolean rewound) {
        if (top.isNote()) {
            return " in a note";
        }
        return switch (turn.role()) {
                    case USER -> " in what you said";
                    case ASSISTANT -> " in the assistant's reply";
                    case TOOL_CALL -> " in a tool call";
                    case MEMORY -> " in a memory file";
                    case TITLE -> " in its title";
                    default -> " in tool output";
                }
                + (isSubagents(turn, top) ? ", in a subagent" : "")
                + (rewound ? ", which was rewound" : "");
    }

    /** A title and a paste are filed apart from their conversation too. */
    private static boolean isSubagents(TurnLocation turn, Conversation top) {
        return turn.role() != Role.TITLE
                && turn.role() != Role.USER
                && (!turn.agent().isEmpty() || turn.conversation() != top.number());
    }
}
