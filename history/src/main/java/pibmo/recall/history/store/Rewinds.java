package pibmo.recall.history.store;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Set;
import java.util.TreeSet;
import pibmo.recall.transcript.Mark;
import pibmo.recall.transcript.Role;
import pibmo.recall.transcript.Turn;

/** Marks the turns that a conversation has taken back. Its subagents' turns are left alone. */
final class Rewinds {
    private final List<TurnLocation> turns = new ArrayList<>();

    /** The places in {@link #turns} of those that still stand. */
    private final NavigableSet<Integer> standing = new TreeSet<>();

    private final Map<Integer, Integer> promptsByAnchor = new HashMap<>();

    private Rewinds() {}

    /** Takes the turns in order, and gives them without the notices. */
    static List<TurnLocation> mark(List<TurnLocation> sorted) {
        Rewinds rewinds = new Rewinds();
        for (TurnLocation turn : sorted) {
            rewinds.take(turn);
        }
        return rewinds.turns;
    }

    private void take(TurnLocation turn) {
        if (!Turn.isNotice(turn.marks())) {
            if (turn.agent().isEmpty() && turn.role() != Role.TITLE) {
                placePrompt(turn);
                standing.add(turns.size());
            }
            turns.add(turn);
            return;
        }
        int anchor = turn.first().turn().anchor();
        Integer prompt = promptsByAnchor.get(anchor);
        if (prompt == null || !turn.agent().isEmpty()) {
            return;
        }
        if (turn.has(Mark.REWINDS)) {
            takeBack(prompt, turns.size());
        } else if (lastAnchorOf(turns.get(prompt)) == anchor) {
            // A prompt that was dropped and then written again still stands.
            takeBack(prompt, nextRequestAfter(prompt));
        }
    }

    /** A prompt at the place of an earlier one replaces it, and all that followed. */
    private void placePrompt(TurnLocation turn) {
        for (TurnLocation.Copy copy : turn.copies()) {
            if (isPlaced(copy.turn())) {
                Integer replaced = promptsByAnchor.put(copy.turn().anchor(), turns.size());
                if (replaced != null) {
                    takeBack(replaced, turns.size());
                }
            }
        }
    }

    private void takeBack(int from, int to) {
        Set<Integer> taken = standing.subSet(from, to);
        taken.forEach(at -> turns.set(at, turns.get(at).with(Mark.REWOUND)));
        taken.clear();
    }

    private int nextRequestAfter(int prompt) {
        int at = prompt + 1;
        while (at < turns.size() && turns.get(at).role() != Role.USER) {
            at++;
        }
        return at;
    }

    private static int lastAnchorOf(TurnLocation prompt) {
        return prompt.copies().stream()
                .map(TurnLocation.Copy::turn)
                .filter(Rewinds::isPlaced)
                .max(Comparator.comparingLong(Occurrence::time).thenComparingLong(Occurrence::offset))
                .map(Occurrence::anchor)
                .orElse(0);
    }

    /** A summary may stand in a prompt's place. */
    private static boolean isPlaced(Occurrence turn) {
        return turn.anchor() != 0 && (turn.role() == Role.USER || turn.role() == Role.NOTE);
    }
}
