package pibmo.recall.history.indexing;

import java.util.Set;
import pibmo.recall.history.store.Chunk;
import pibmo.recall.history.store.ConversationChunks;
import pibmo.recall.history.store.ConversationRow;
import pibmo.recall.history.store.Occurrence;

/**
 * Says what a round has changed, so that only the links that may depend on it are worked out again.
 *
 * @param anchors those of all prompts in these conversations
 */
record Changes(Set<Long> conversations, Set<Integer> anchors) {
    void note(ConversationChunks changed) {
        for (Chunk chunk : changed.all()) {
            chunk.turns().stream().filter(Occurrence::isPlacedPrompt).forEach(prompt -> anchors.add(prompt.anchor()));
        }
    }

    /** Whether a row's link through an anchor, which so far leads to the conversation {@code linked}, may be another now. */
    boolean concern(ConversationRow row, int anchor, long linked) {
        return conversations.contains(row.key()) || conversations.contains(linked) || anchors.contains(anchor);
    }
}
