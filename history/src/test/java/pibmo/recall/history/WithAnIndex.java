package pibmo.recall.history;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import pibmo.recall.agent.sync.Listener;
import pibmo.recall.history.index.Filter;
import pibmo.recall.history.index.Index;
import pibmo.recall.history.search.Hit;
import pibmo.recall.history.search.Query;
import pibmo.recall.history.search.Results;
import pibmo.recall.history.search.Search;
import pibmo.recall.testing.clients.WithTheClients;

/** A laptop whose conversations are written a prompt at a time, and read through the index. */
abstract class WithAnIndex extends WithTheClients {
    final List<String> warnings = new ArrayList<>();
    private Instant time = Instant.parse("2026-03-01T09:00:00Z");

    static String file(String session) {
        return "claude/projects/-shop/" + session + ".jsonl";
    }

    /** Takes the content as JSON with single quotes. */
    void add(String session, String type, String content) throws IOException {
        time = time.plus(Duration.ofHours(1));
        String row = "{'type':'" + type + "','sessionId':'" + session
                + "','cwd':'/code/shop','gitBranch':'fix','timestamp':'" + time + "','message':{'content':" + content
                + "}}\n";
        Path path = laptop.home.path("." + file(session));
        laptop.write(file(session), (Files.exists(path) ? Files.readString(path) : "") + row.replace('\'', '"'));
    }

    void say(String session, String text) throws IOException {
        add(session, "user", "'" + text + "'");
    }

    void run(String session, String tool, String input, String output, boolean failed) throws IOException {
        String id = time.toString();
        add(
                session,
                "assistant",
                "[{'type':'tool_use','id':'" + id + "','name':'" + tool + "','input':" + input + "}]");
        add(
                session,
                "user",
                "[{'type':'tool_result','tool_use_id':'" + id + "','is_error':" + failed + ",'content':'" + output
                        + "'}]");
    }

    Index index() {
        return new Index(laptop.host(), laptop.root, new Listener() {
            @Override
            public void warned(String message) {
                warnings.add(message);
            }
        });
    }

    Index.Health update() {
        laptop.sync();
        return index().update(false, Duration.ZERO);
    }

    Results search(String text, Filter filter) {
        Query query = Query.of(text);
        return index().search(query.terms(), searchIndex -> Search.run(searchIndex, query, filter, 10));
    }

    List<Hit> hits(String text) {
        return search(text, Filter.NONE).hits();
    }

    List<String> found(String text) {
        return hits(text).stream().map(hit -> hit.conversation().id()).toList();
    }
}
