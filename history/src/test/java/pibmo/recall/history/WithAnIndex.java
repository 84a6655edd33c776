package pibmo.recall.history;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import pibmo.recall.agent.sync.Listener;
import pibmo.recall.history.index.Conversation;
import pibmo.recall.history.index.Filter;
import pibmo.recall.history.index.Index;
import pibmo.recall.history.read.Dialogue;
import pibmo.recall.history.read.Page;
import pibmo.recall.history.search.Hit;
import pibmo.recall.history.search.Results;
import pibmo.recall.history.search.Search;
import pibmo.recall.history.search.SearchRequest;
import pibmo.recall.testing.clients.WithTheClients;
import pibmo.recall.transcript.Mark;

/** A laptop whose conversations are written a prompt at a time, and read through the index. */
public abstract class WithAnIndex extends WithTheClients {
    protected final List<String> warnings = new ArrayList<>();
    private Instant time = Instant.parse("2026-03-01T09:00:00Z");

    protected static String file(String session) {
        return "claude/projects/-shop/" + session + ".jsonl";
    }

    /** Takes the content as JSON with single quotes. */
    protected void add(String session, String type, String content) throws IOException {
        time = time.plus(Duration.ofHours(1));
        String row = "{'type':'" + type + "','sessionId':'" + session
                + "','cwd':'/code/shop','gitBranch':'fix','timestamp':'" + time + "','message':{'content':" + content
                + "}}\n";
        Path path = laptop.home.path("." + file(session));
        laptop.write(file(session), (Files.exists(path) ? Files.readString(path) : "") + row.replace('\'', '"'));
    }

    protected void say(String session, String text) throws IOException {
        add(session, "user", "'" + text + "'");
    }

    protected void run(String session, String tool, String input, String output, boolean failed) throws IOException {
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

    protected Index index() {
        return new Index(laptop.host(), laptop.root, new Listener() {
            @Override
            public void warned(String message) {
                warnings.add(message);
            }
        });
    }

    protected Index.Health update() {
        laptop.sync();
        return index().update(false, Duration.ZERO);
    }

    protected Results search(String text, Filter filter) {
        return search(new SearchRequest(text, SearchRequest.Syntax.USUAL, filter, "", 10));
    }

    protected Results search(SearchRequest request) {
        return Search.run(index(), request);
    }

    protected List<Hit> hits(String text) {
        return search(text, Filter.NONE).hits();
    }

    protected static List<String> idsOf(List<Hit> hits) {
        return hits.stream().map(hit -> hit.conversation().id()).toList();
    }

    protected List<String> found(String text) {
        return idsOf(hits(text));
    }

    /** Appends rows, given as JSON with single quotes and without braces, a minute apart unless they have a time. */
    protected void addRows(String session, String... rows) throws IOException {
        StringBuilder lines = new StringBuilder();
        for (String row : rows) {
            time = time.plusSeconds(60);
            String stamp = row.contains("'timestamp'") ? "" : "'timestamp':'" + time + "',";
            lines.append("{'sessionId':'" + session + "','cwd':'/code/shop'," + stamp + row + "}\n");
        }
        Path path = laptop.home.path("." + file(session));
        laptop.write(
                file(session),
                (Files.exists(path) ? Files.readString(path) : "")
                        + lines.toString().replace('\'', '"'));
    }

    /** Each turn as its role, its tool, the marks that a reader is shown, and its text. */
    protected List<String> turnsOf(String session) {
        return turnsOf(session, Dialogue.Form.WHOLE);
    }

    protected List<String> turnsOf(String session, Dialogue.Form form) {
        update();
        return index().read(found ->
                Page.whole(
                                found,
                                Dialogue.of(found, found.find(session), new Dialogue.Choice(form, false, false)),
                                false)
                        .stream()
                        .map(shown ->
                                (shown.turn().role().id() + " " + shown.turn().tool()).strip()
                                        + (shown.turn().has(Mark.REFUSED) ? " refused" : "")
                                        + (shown.turn().has(Mark.REWOUND) ? " rewound" : "")
                                        + ": " + shown.text())
                        .toList());
    }

    protected List<Conversation> conversations() {
        update();
        return index().read(found -> found.conversations(Filter.NONE, 100));
    }

    protected static String prompt(String text) {
        return "'type':'user','message':{'content':'" + text + "'}";
    }

    protected static String reply(String text) {
        return "'type':'assistant','message':{'content':'" + text + "'}";
    }

    protected static String call(String id, String command) {
        return "'type':'assistant','message':{'content':[{'type':'tool_use','id':'" + id
                + "','name':'Bash','input':{'command':'" + command + "'}}]}";
    }

    protected static String result(String id, boolean failed, String text) {
        return "'type':'user','message':{'content':[{'type':'tool_result','tool_use_id':'" + id + "','is_error':"
                + failed + ",'content':'" + text + "'}]}";
    }

    /** Gives a row its id and that of the row before it. */
    protected static String linked(String id, String parent, String row) {
        return "'uuid':'" + id + "','parentUuid':'" + parent + "'," + row;
    }
}
