package pibmo.recall.agent.ledger;

import java.time.Instant;
import pibmo.recall.agent.disk.FileStat;

/** Records what happened to a file, with the mtime and permission bits that the source had. */
public record Change(Action action, State state, Instant modified, int permissions) {
    public static Change of(Action action, State state, FileStat source) {
        return new Change(action, state, source.modified(), source.permissions());
    }

    public Change vanished() {
        return new Change(Action.VANISHED, state, modified, permissions);
    }

    /** Whether the source was last seen to be there and to hold this. */
    public boolean stillHolds(State other) {
        if (action == Action.VANISHED) {
            return false;
        }
        if (state instanceof State.Stored was && other instanceof State.Stored is) {
            return was.content().equals(is.content());
        }
        return state.equals(other);
    }
}
