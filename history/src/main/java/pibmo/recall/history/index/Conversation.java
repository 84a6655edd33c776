package pibmo.recall.history.index;

import java.time.Instant;
import java.util.HexFormat;
import pibmo.recall.agent.json.JsonObject;
import pibmo.recall.agent.source.Journal;
import pibmo.recall.clients.Clients;
import pibmo.recall.history.store.ConversationRow;
import pibmo.recall.history.store.TurnLocation;
import pibmo.recall.history.store.TurnMerger;
import pibmo.recall.host.Host;
import pibmo.recall.transcript.Text;
import pibmo.recall.transcript.Turn;

/**
 * Describes one conversation, whatever files hold it.
 *
 * @param number its key in the index
 * @param parent the key of the conversation whose subagent it is, or 0
 * @param deleted whether it has a file that no machine's client still has, and cannot do without
 */
public record Conversation(
        long number,
        String id,
        String client,
        long parent,
        String forkedFrom,
        String cwd,
        String branch,
        String title,
        Instant first,
        Instant last,
        long turns,
        String machine,
        boolean deleted) {
    static Conversation of(ConversationRow row, boolean deleted) {
        return new Conversation(
                row.key(),
                row.id(),
                row.client(),
                row.links().parent(),
                row.forkedFrom(),
                row.cwd(),
                row.facts().branch(),
                row.title().isEmpty() ? "(untitled)" : row.title(),
                Instant.ofEpochMilli(row.first()),
                Instant.ofEpochMilli(row.last()),
                row.turns(),
                row.presence().machines().get(0),
                deleted);
    }

    /** Describes an output of this conversation that is filed under an id of its own. */
    Conversation owning(ConversationRow output) {
        return new Conversation(
                output.key(),
                output.id(),
                client,
                number,
                "",
                cwd,
                branch,
                title,
                first,
                last,
                output.turns(),
                machine,
                deleted);
    }

    /** Such as {@code 0f3a91c2:e0418b49}. It follows from the conversation's id and the turn's text alone. */
    public String ref(TurnLocation turn) {
        return shortId() + ":" + HexFormat.of().toHexDigits(turn.ref());
    }

    public String shortId() {
        return Clients.shortId(client, id);
    }

    /** The ref that the one turn of a conversation will have, before it is indexed. */
    public static String refOfOnly(String id, Turn turn) {
        return Text.head(id, 8) + ":" + HexFormat.of().toHexDigits(Long.hashCode(TurnMerger.idOf(id, turn.hash(), 0)));
    }

    public boolean isNote() {
        return client.equals(Journal.CLIENT);
    }

    /** Its folder, for people. */
    public String project(Host host) {
        if (cwd.isEmpty()) {
            return isNote() ? "every project" : "no project";
        }
        return host.abbreviate(cwd);
    }

    public JsonObject toJson() {
        return new JsonObject()
                .put("session_id", id)
                .put("client", client)
                .put("machine", machine)
                .put("cwd", cwd.isEmpty() ? null : cwd)
                .put("branch", branch.isEmpty() ? null : branch)
                .put("title", title)
                .put("started", first)
                .put("time", last)
                .put("turns", turns)
                .put("forked_from", forkedFrom.isEmpty() ? null : forkedFrom)
                .put("source_deleted", deleted);
    }
}
