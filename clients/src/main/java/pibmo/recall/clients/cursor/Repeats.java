package pibmo.recall.clients.cursor;

import pibmo.recall.transcript.Text;
import pibmo.recall.transcript.Turn;
import pibmo.recall.transcript.parse.ParseState;

/**
 * Numbers the turns that say the same again. A transcript has neither ids nor times, so only a turn's text and this
 * number can tell that the editor's database has it too.
 */
final class Repeats {
    private Repeats() {}

    static Turn numbered(Turn turn, ParseState state) {
        String name = Long.toHexString(turn.hash());
        long before = state.notes().number(name);
        state.notes().put(name, before + 1);
        return new Turn(
                turn.role(),
                turn.text(),
                Text.hash(name, Long.toString(before)),
                Turn.ANY_TIME,
                turn.call(),
                turn.tool(),
                turn.marks(),
                turn.anchor(),
                turn.arguments());
    }
}
