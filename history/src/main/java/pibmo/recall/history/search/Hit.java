package pibmo.recall.history.search;

import java.util.List;
import pibmo.recall.agent.json.JsonObject;
import pibmo.recall.history.index.Conversation;
import pibmo.recall.history.index.SearchIndex;
import pibmo.recall.history.store.TurnLocation;
import pibmo.recall.transcript.Role;
import pibmo.recall.transcript.Text;

/**
 * Describes a conversation that matches, by its best turn.
 *
 * @param conversation the parent's, for a turn of a subagent
 * @param path the stored file that holds the turn
 */
public record Hit(Conversation conversation, TurnLocation turn, String ref, Excerpt excerpt, String why, String path) {
    /**
     * The part of the turn that matches.
     *
     * @param start where the match is in the turn's masked text
     * @param marks the words in the snippet that match, as they are spelled there
     */
    public record Excerpt(String snippet, int start, List<String> marks) {}

    /** A title leads to its conversation's first turn. */
    static Hit of(SearchIndex index, TurnLocation found, Excerpt excerpt, String what, String rest) {
        Conversation top = index.topOf(found.conversation());
        String why = what + Reasons.where(found, top, index.isRewound(found)) + rest;
        return found.role() == Role.TITLE
                ? at(index, openingOf(index, top), new Excerpt(excerpt.snippet, 0, excerpt.marks), why)
                : at(index, found, excerpt, why);
    }

    /** For what matches by something other than its words. */
    static Hit of(SearchIndex index, SearchIndex.Target target, String why) {
        TurnLocation turn = target.turn().orElseGet(() -> openingOf(index, target.conversation()));
        String text = index.texts(List.of(turn), false).getOrDefault(turn.id(), SearchIndex.OUT_OF_REACH);
        String replaced = index.replacementOf(turn.conversation())
                .map(ref -> "; this note was replaced by " + ref)
                .orElse("");
        return at(index, turn, new Excerpt(Text.line(text, Match.SNIPPET), 0, List.of()), why + replaced);
    }

    public String snippet() {
        return excerpt.snippet;
    }

    public JsonObject toJson() {
        return conversation
                .toJson()
                .put("time", turn.time())
                .put("ref", ref)
                .put("kind", conversation.isNote() ? "note" : "conversation")
                .put("role", turn.role().id())
                .put("snippet", snippet())
                .put("why", why)
                .put("path", path);
    }

    private static Hit at(SearchIndex index, TurnLocation turn, Excerpt excerpt, String why) {
        return new Hit(
                index.topOf(turn.conversation()),
                turn,
                index.conversation(turn.conversation()).ref(turn),
                excerpt,
                why,
                index.pathOf(turn));
    }

    private static TurnLocation openingOf(SearchIndex index, Conversation conversation) {
        List<TurnLocation> turns = index.turns(conversation);
        return turns.stream()
                .filter(turn -> turn.role().isSearched())
                .findFirst()
                .orElse(turns.get(0));
    }
}
