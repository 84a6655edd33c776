package pibmo.recall.agent.ledger;

import java.time.Instant;
import java.util.HexFormat;
import pibmo.recall.agent.disk.Content;
import pibmo.recall.agent.disk.NameBytes;
import pibmo.recall.agent.disk.RelativePath;
import pibmo.recall.agent.json.JsonException;
import pibmo.recall.agent.json.JsonObject;
import pibmo.recall.agent.root.Root;
import pibmo.recall.agent.root.Subtree;

/**
 * Holds one line of the ledger.
 *
 * @param sequence the only order, since clocks go back
 * @param folder where the source was on its machine
 */
public record Entry(long sequence, Instant time, FileId file, String client, String folder, Change change) {
    private static final String EXACT = "_hex";
    private static final int OCTAL = 8;

    public JsonObject toJson() {
        JsonObject json = new JsonObject()
                .put("v", Root.FORMAT)
                .put("seq", sequence)
                .put("time", time)
                .put("action", change.action().id())
                .put("source", file.source())
                .put("client", client)
                .put("folder", folder);
        putName(json, "path", file.path().text());
        if (change.state() instanceof State.Stored stored) {
            putName(json, "stored", stored.path().text());
            json.put("length", stored.content().length())
                    .put("sha256", stored.content().sha256());
            if (stored.snapshot()) {
                json.put("snapshot", true);
            }
        } else if (change.state() instanceof State.Link link) {
            putName(json, "target", link.target());
        }
        String mode = Integer.toOctalString(change.permissions());
        return json.put("mtime", change.modified()).put("mode", "0".repeat(4 - mode.length()) + mode);
    }

    /** Fails for any line that is not whole and sound, so that no path in one leads out of the subtree. */
    static Entry fromJson(JsonObject json) throws JsonException {
        try {
            Action action = Action.named(json.text("action")).orElseThrow(() -> json.invalid("action", "is unknown"));
            State state = json.has("target") ? new State.Link(name(json, "target")) : stored(json);
            return new Entry(
                    json.number("seq"),
                    json.time("time"),
                    new FileId(json.text("source"), new RelativePath(name(json, "path"))),
                    json.text("client"),
                    json.text("folder"),
                    new Change(action, state, json.time("mtime"), Integer.parseInt(json.text("mode"), OCTAL) & 0xFFF));
        } catch (IllegalArgumentException e) {
            throw json.invalid("path", "or another field is malformed: " + e.getMessage());
        }
    }

    private static State stored(JsonObject json) throws JsonException {
        RelativePath path = new RelativePath(name(json, "stored"));
        if (!Subtree.isStoredPath(path)) {
            throw json.invalid("stored", "is outside raw/ and odd/");
        }
        return new State.Stored(
                path, new Content(json.number("length"), json.text("sha256")), json.flag("snapshot", false));
    }

    /** Plain text for {@code jq} and {@code grep}, with the exact bytes beside it where text cannot hold them. */
    private static void putName(JsonObject json, String field, String name) {
        json.put(field, name);
        if (!NameBytes.isUtf8(name)) {
            json.put(field + EXACT, HexFormat.of().formatHex(NameBytes.encode(name)));
        }
    }

    private static String name(JsonObject json, String field) throws JsonException {
        return json.has(field + EXACT)
                ? NameBytes.decode(HexFormat.of().parseHex(json.text(field + EXACT)))
                : json.text(field);
    }
}
