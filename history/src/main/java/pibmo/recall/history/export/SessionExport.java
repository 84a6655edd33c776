package pibmo.recall.history.export;

import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import pibmo.recall.agent.disk.Content;
import pibmo.recall.agent.disk.RelativePath;
import pibmo.recall.agent.json.JsonObject;
import pibmo.recall.clients.api.FileRole;
import pibmo.recall.history.files.ForgettingParser;
import pibmo.recall.host.Failure;
import pibmo.recall.transcript.ParsedRecord;
import pibmo.recall.transcript.Parser;
import pibmo.recall.transcript.SessionHeader;
import pibmo.recall.transcript.Turn;
import pibmo.recall.transcript.parse.JsonFileParser;

/** Makes one page of {@code recall.session-export.v1}. */
public final class SessionExport {
    /** A client that writes a turn twice does so at most this many turns apart. */
    private static final int RECENT_TURNS = 8;

    private final Sessions.Session session;
    private final long first;
    private final int limit;
    private final List<Item> items = new ArrayList<>();
    private final List<Long> unpaired = new ArrayList<>();
    private final JsonObject metadata = new JsonObject();
    private long sequence;
    private long lastOffset = -1;
    private int ordinal;

    private SessionExport(Sessions.Session session, long first, int limit) {
        this.session = session;
        this.first = first;
        this.limit = limit;
    }

    public static JsonObject firstPage(Sessions sessions, String target, int limit) {
        return page(sessions, new Cursor(sessions.find(target).path(), Long.MAX_VALUE, "", 0), limit);
    }

    public static JsonObject laterPage(Sessions sessions, String cursor, int limit) {
        return page(sessions, Cursor.parse(cursor), limit);
    }

    private static JsonObject page(Sessions sessions, Cursor cursor, int limit) {
        Sessions.Session session = sessions.find(cursor.target());
        SessionExport export = new SessionExport(session, cursor.sequence(), limit);
        try (InputStream whole = sessions.records(session);
                InputStream again = sessions.records(session)) {
            Snapshot snapshot = Snapshot.of(whole, cursor.size());
            if (!cursor.fingerprint().isEmpty()
                    && !cursor.fingerprint().equals(snapshot.content().sha256())) {
                throw new Failure(
                        session.path() + " has been rewritten since the first page. Start again with --target.");
            }
            // From the start for each page, since which turns are copies depends on those before.
            FileRole plain = session.client()
                    .classify(new RelativePath(session.role().path().text().replaceFirst("\\.zst$", "")));
            long size = session.form() == JsonFileParser.Form.DOCUMENT
                    ? snapshot.content().length()
                    : snapshot.wholeLines();
            ForgettingParser.of(session.client(), plain, sessions.forgotten())
                    .parse(new StreamChannel(again, size), Parser.Checkpoint.START, export::take);
            return export.toJson(sessions.header(session), snapshot);
        } catch (IOException e) {
            throw new Failure(
                    "cannot read " + session.path() + ": " + e.getMessage()
                            + ". If its client has deleted it, run \"recall verify\".",
                    e);
        }
    }

    private boolean take(ParsedRecord row) {
        Map.of("cwd", row.session().cwd(), "branch", row.session().branch()).forEach((name, value) -> {
            if (!value.isEmpty() && !metadata.has(name)) {
                metadata.put(name, Redactor.redact(value, 4096));
            }
        });
        ordinal = row.offset() == lastOffset ? ordinal : 0;
        lastOffset = row.offset();
        for (Turn turn : row.turns()) {
            if (Item.isFor(turn) && !isSecondCopy(turn)) {
                if (sequence >= first && items.size() < limit) {
                    items.add(
                            new Item(turn, row.offset(), ordinal, row.session().time()));
                }
                sequence++;
                ordinal++;
            }
        }
        return sequence <= first + limit;
    }

    private boolean isSecondCopy(Turn turn) {
        boolean isWrittenTwice = session.client().recap().orElseThrow().writesTurnsTwice();
        if (!isWrittenTwice || unpaired.remove((Long) turn.hash())) {
            return isWrittenTwice;
        }
        unpaired.add(turn.hash());
        unpaired.subList(0, Math.max(0, unpaired.size() - RECENT_TURNS)).clear();
        return false;
    }

    private JsonObject toJson(SessionHeader header, Snapshot snapshot) {
        String harness = session.client().id();
        String source = "local:" + harness;
        String key = Item.digest(session.client().recap().orElseThrow().sessionKey(session.role(), header))
                .substring(0, 24);
        String id = harness + "-session-" + key;
        List<JsonObject> shown = IntStream.range(0, items.size())
                .mapToObj(at -> items.get(at).toJson(source, id, key, first + at))
                .toList();
        boolean complete = sequence <= first + limit;
        Content content = snapshot.content();
        return new JsonObject()
                .put("schema_version", "recall.session-export.v1")
                .put(
                        "session",
                        new JsonObject()
                                .put("source_id", source)
                                .put("native_session_id", id)
                                .put("harness", harness)
                                .put("started_at", null)
                                .put("ended_at", null)
                                .put(
                                        "metadata",
                                        new JsonObject()
                                                .put("harness", harness)
                                                .put("original_path", session.path())
                                                .put("branch", metadata.get("branch"))
                                                .put("cwd", metadata.get("cwd")))
                                .put("projector_version", 1)
                                .put("privacy_policy_version", "local-clean-text-v1")
                                .put("boundary_receipt", Item.digest(source, id, content.sha256()))
                                .put("children_included", false)
                                .put("source_snapshot_stable", !snapshot.grown())
                                .put("source_partial_record", snapshot.wholeLines() < content.length()))
                .put("items", shown)
                .put(
                        "page",
                        new JsonObject()
                                .put("count", shown.size())
                                .put("complete", complete)
                                .put(
                                        "next_cursor",
                                        complete
                                                ? null
                                                : new Cursor(
                                                                session.path(),
                                                                content.length(),
                                                                content.sha256(),
                                                                first + limit)
                                                        .text())
                                .put(
                                        "page_receipt",
                                        Item.digest(shown.stream()
                                                .map(item -> String.valueOf(item.get("evidence_id")))
                                                .collect(Collectors.joining("\n"))))
                                .put("snapshot_size", content.length()));
    }
}
