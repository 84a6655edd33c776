package pibmo.recall.history.read;

import java.util.Optional;
import pibmo.recall.history.index.SearchIndex;

/**
 * Selects the part of a conversation that a reader asks for.
 *
 * @param target a ref, or the start of an id
 * @param around the turns on each side of a ref
 * @param onward whether to read from the ref on
 * @param tail the number of last turns
 */
public record Passage(
        String target, Dialogue.Choice choice, Optional<Integer> around, boolean onward, Optional<Integer> tail) {
    private static final int USUAL_AROUND = 3;

    public Page read(SearchIndex index, Page.Limits limits) {
        SearchIndex.Target found = index.find(target);
        Dialogue dialogue = Dialogue.orOfSubagents(index, found, choice);
        int size = dialogue.entries().size();
        if (tail.isPresent()) {
            return Page.of(index, dialogue, Math.max(0, size - tail.get()), size - 1, size, false, limits);
        }
        int focus = found.turn().map(dialogue::indexOf).orElse(0);
        if (onward || (around.isEmpty() && (found.turn().isEmpty() || choice.form() == Dialogue.Form.PROMPTS))) {
            return Page.of(index, dialogue, onward ? focus : 0, focus, size, false, limits);
        }
        int reach = Math.min(around.orElse(USUAL_AROUND), size);
        return Page.of(
                index, dialogue, Math.max(0, focus - reach), focus, Math.min(size, focus + reach + 1), true, limits);
    }
}
