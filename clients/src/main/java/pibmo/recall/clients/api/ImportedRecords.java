package pibmo.recall.clients.api;

import java.util.List;
import java.util.Optional;
import pibmo.recall.transcript.Turn;
import pibmo.recall.transcript.parse.JsonValue;

/** Reads the rows of one web chat's imported conversations. */
public interface ImportedRecords {
    /**
     * What a conversation's own fields say.
     *
     * @param lastMessage the id of the message that its client shows last, or empty
     */
    record Summary(String title, JsonValue created, JsonValue updated, String lastMessage) {}

    Summary summary(JsonValue conversation);

    /** The id of the message before this one: empty at the start, and nothing if the export does not say. */
    Optional<String> parent(JsonValue message);

    JsonValue time(JsonValue message);

    /**
     * Gives a message's turns. Each must have an id that it keeps in every export.
     *
     * @param scope stands before a message's id, to make that unique in the archive
     */
    List<Turn> turns(String scope, String id, JsonValue message);
}
