package pibmo.recall.history.changes;

import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.Locale;
import java.util.Optional;
import pibmo.recall.agent.disk.NameBytes;
import pibmo.recall.agent.disk.RunningHash;
import pibmo.recall.agent.json.JsonObject;
import pibmo.recall.history.index.Conversation;
import pibmo.recall.transcript.Text;

/**
 * Holds one state of a project's file.
 *
 * @param how what the archive has of it, such as "edit"
 * @param basis when the whole file was last seen, which for a replayed version is earlier than its own time
 * @param content not masked; nothing if the file was deleted or cannot be rebuilt
 */
public record FileVersion(
        String path,
        Instant time,
        Conversation conversation,
        String ref,
        String how,
        State state,
        Instant basis,
        Optional<String> content) {
    private static final int SHORT_HASH = 10;

    /** How far the content can be trusted. */
    public enum State {
        /** A record holds the whole content, or the whole content before and the one edit after it. */
        EXACT("exact"),
        /** It comes from earlier content and later edits, or from an output. What else changed the file is missing. */
        REPLAYED("replayed"),
        LOST("cannot be rebuilt"),
        DELETED("deleted");

        private final String words;

        State(String words) {
            this.words = words;
        }
    }

    public Optional<String> sha256() {
        return content.map(text -> RunningHash.of(NameBytes.encode(text)).sha256());
    }

    /** The start of its hash, by which a user can name it. Empty if it has no content. */
    public String shortHash() {
        return Text.head(sha256().orElse(""), SHORT_HASH);
    }

    /** Such as "replayed from 2026-12-25". The longer ago that is, the more may be missing. */
    public String stateInWords(ZoneId zone) {
        LocalDate from = LocalDate.ofInstant(basis, zone);
        return state.words
                + (state == State.REPLAYED && !from.equals(LocalDate.ofInstant(time, zone)) ? " from " + from : "");
    }

    public long lines() {
        return content.orElse("").lines().count();
    }

    public JsonObject toJson() {
        return new JsonObject()
                .put("time", time)
                .put("ref", ref)
                .put("sha256", sha256().orElse(null))
                .put("exact", state == State.EXACT)
                .put("state", state.name().toLowerCase(Locale.ROOT))
                .put("replayed_from", state == State.REPLAYED ? basis : null)
                .put("how", how)
                .put("lines", content.isPresent() ? lines() : null)
                .put("path", path)
                .put("session_id", conversation.id())
                .put("client", conversation.client());
    }
}
