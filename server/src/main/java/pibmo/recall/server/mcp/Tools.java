package pibmo.recall.server.mcp;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import pibmo.recall.agent.json.Json;
import pibmo.recall.agent.json.JsonObject;
import pibmo.recall.agent.report.Fleet;
import pibmo.recall.agent.report.Overview;
import pibmo.recall.agent.root.ConfigFile;
import pibmo.recall.agent.root.Root;
import pibmo.recall.agent.sync.Listener;
import pibmo.recall.doctor.HeartbeatCheck;
import pibmo.recall.history.index.Conversation;
import pibmo.recall.history.index.Filter;
import pibmo.recall.history.index.Index;
import pibmo.recall.history.index.SearchIndex;
import pibmo.recall.history.read.Brief;
import pibmo.recall.history.read.Criteria;
import pibmo.recall.history.read.Dialogue;
import pibmo.recall.history.read.LatestWork;
import pibmo.recall.history.read.Page;
import pibmo.recall.history.read.Passage;
import pibmo.recall.history.read.Related;
import pibmo.recall.history.search.FileHistory;
import pibmo.recall.history.search.Hit;
import pibmo.recall.history.search.Results;
import pibmo.recall.history.search.Search;
import pibmo.recall.history.search.SearchRequest;
import pibmo.recall.host.Host;
import pibmo.recall.memory.vault.VaultHit;
import pibmo.recall.transcript.Mark;

/**
 * Answers the calls of each MCP tool. {@code tools.json} has their schemas.
 *
 * @param startBuild builds the index in the background
 */
record Tools(Host host, Root root, Runnable startBuild) {
    private static final Pattern SHOW_CURSOR = Pattern.compile("(.+:\\p{XDigit}{8})\\+(\\d{0,9})");

    /** Takes the name that the client gave for itself. */
    String call(String tool, Arguments arguments, String client) {
        if (tool.startsWith("recall_vault_")) {
            return new VaultTools(host).call(tool, arguments);
        }
        List<String> warnings = new ArrayList<>();
        HeartbeatCheck.staleness(host, root).ifPresent(warnings::add);
        JsonObject reply = Reply.begin().put("warnings", warnings);
        Index index = new Index(host, root, new Listener() {
            @Override
            public void warned(String message) {
                warnings.add(message);
            }
        });
        return switch (tool) {
            case "recall_search" -> search(index, arguments, reply);
            case "recall_list" -> index.read(searchIndex -> list(searchIndex, arguments, reply));
            case "recall_show" -> index.read(searchIndex -> show(searchIndex, arguments, reply));
            case "recall_related" -> index.read(searchIndex -> related(searchIndex, arguments, reply));
            case "recall_file" -> index.read(searchIndex -> file(searchIndex, arguments, reply));
            case "recall_brief" -> index.read(searchIndex -> brief(searchIndex, arguments, reply));
            case "recall_blame" -> index.read(searchIndex -> new WorkTools(host, searchIndex).blame(arguments, reply));
            case "recall_report" ->
                index.read(searchIndex -> new WorkTools(host, searchIndex).report(arguments, reply));
            case "recall_notes" -> new MemoryTools(host, index).notes(arguments, reply);
            case "recall_capture" -> new MemoryTools(host, index).capture(arguments, client, reply);
            case "recall_forget" -> new MemoryTools(host, index).forget(arguments, reply);
            case "recall_status" -> status(index, arguments, reply);
            default -> throw new IllegalArgumentException("tools.json names a tool that has no code: " + tool);
        };
    }

    private String search(Index index, Arguments arguments, JsonObject reply) {
        int limit = arguments.number("limit").orElse(5);
        // In steps, since a search that looks further may order its hits otherwise.
        int wanted = ((arguments.skipped() + limit) / 11 + 1) * 11;
        SearchRequest request = new SearchRequest(
                arguments.text("query"),
                SearchRequest.Syntax.of(arguments.flag("literal"), arguments.flag("regex")),
                filter(arguments),
                arguments.text("in"),
                wanted);
        Results results = Search.run(index, request);
        reply.put(
                "vault",
                VaultHit.find(host, request).stream().map(VaultHit::toJson).toList());
        if (results.scanned()) {
            startBuild.run();
        }
        List<Hit> closest = results.closest().stream()
                .limit(Math.max(0, limit - results.hits().size()))
                .toList();
        results.addTo(reply).put("closest", shortened(closest));
        String note = Stream.of(
                        results.howRead(host.clock()),
                        results.hits().isEmpty()
                                ? results.whyNothing() + " That does not prove that the work never happened."
                                : "",
                        closest.isEmpty() ? "" : results.whyWeak())
                .filter(sentence -> !sentence.isEmpty())
                .collect(Collectors.joining(" "));
        if (!note.isEmpty()) {
            reply.put("note", note);
        }
        // Weak matches give way to hits.
        reply.put("hits", shortened(results.hits().stream().limit(limit).toList()));
        for (int kept = closest.size(); kept > 0 && Json.compact(reply).length() > arguments.budget(); ) {
            reply.put("closest", shortened(closest.subList(0, --kept)));
        }
        return Reply.page(reply, "hits", shortened(results.hits()), arguments, limit);
    }

    private static List<JsonObject> shortened(List<Hit> hits) {
        return hits.stream()
                .map(hit -> hit.toJson().without("path", "started", "turns", "forked_from"))
                .toList();
    }

    private String list(SearchIndex searchIndex, Arguments arguments, JsonObject reply) {
        Filter filter = filter(arguments);
        int limit = arguments.number("limit").orElse(10);
        return Reply.page(
                reply.put("total", searchIndex.size(filter).conversations()),
                "conversations",
                searchIndex.conversations(filter, arguments.skipped() + limit + 1).stream()
                        .map(Conversation::toJson)
                        .toList(),
                arguments,
                limit);
    }

    private static String show(SearchIndex searchIndex, Arguments arguments, JsonObject reply) {
        Dialogue.Choice choice = new Dialogue.Choice(
                Dialogue.Form.of(arguments.flag("prompts"), arguments.flag("dialogue")),
                false,
                arguments.flag("subagents"));
        Passage passage =
                new Passage(arguments.text("ref"), choice, arguments.number("around"), false, arguments.number("tail"));
        int offset = 0;
        if (!arguments.text("cursor").isEmpty()) {
            Matcher cursor = SHOW_CURSOR.matcher(arguments.text("cursor"));
            if (!cursor.matches()) {
                throw Arguments.badCursor();
            }
            boolean onward = cursor.group(2).isEmpty();
            passage = new Passage(cursor.group(1), choice, Optional.of(0), onward, Optional.empty());
            offset = onward ? 0 : Integer.parseInt(cursor.group(2));
        }
        int characters = arguments.budget() * 3 / 4;
        do {
            Page page = passage.read(searchIndex, new Page.Limits(characters, offset, false));
            reply.putAll(page.dialogue().conversation().toJson())
                    .put("turns", page.turns().stream().map(Tools::turn).toList())
                    .put("turns_before", page.first())
                    .put("previous_ref", page.previous().orElse(null))
                    .put("turns_after", page.after())
                    .put("next_cursor", page.next().map(ref -> ref + "+").orElse(null));
            searchIndex
                    .replacementOf(page.dialogue().conversation().number())
                    .ifPresent(ref -> reply.put("replaced_by", ref));
            characters = characters * 3 / 4;
        } while (Json.compact(reply).length() > arguments.budget() && characters > 20);
        return Reply.fitted(reply, arguments.budget());
    }

    private static JsonObject turn(Page.Shown shown) {
        JsonObject turn = shown.toJson().without("skipped_chars");
        // Each field costs the model's budget in every turn.
        turn = shown.turn().has(Mark.REFUSED) ? turn : turn.without("refused");
        turn = shown.turn().has(Mark.REWOUND) ? turn : turn.without("rewound");
        turn = shown.entry().late() ? turn : turn.without("call_ref");
        return shown.cut() == 0
                ? turn.without("cut_chars")
                : turn.put(
                        "rest_cursor",
                        shown.ref() + "+" + (shown.skipped() + shown.text().length()));
    }

    private String related(SearchIndex searchIndex, Arguments arguments, JsonObject reply) {
        Conversation one = named(searchIndex, arguments);
        reply.put("related_to", one.id());
        List<JsonObject> found = Related.to(searchIndex, one, filter(arguments)).stream()
                .map(related -> related.toJson().without("reasons"))
                .toList();
        return Reply.list(reply, "related", found, arguments);
    }

    private String file(SearchIndex searchIndex, Arguments arguments, JsonObject reply) {
        if (arguments.flag("versions") || !arguments.text("at").isEmpty()) {
            return new WorkTools(host, searchIndex).versions(arguments, reply);
        }
        List<JsonObject> found = new ArrayList<>(
                FileHistory.of(searchIndex, FileHistory.suffixOf(host, arguments.text("path")), filter(arguments))
                        .stream()
                        .map(FileHistory.Dealing::toJson)
                        .toList());
        Collections.reverse(found);
        return Reply.list(reply, "conversations", found, arguments);
    }

    private String brief(SearchIndex searchIndex, Arguments arguments, JsonObject reply) {
        if (arguments.flag("handover")) {
            return new WorkTools(host, searchIndex).handover(named(searchIndex, arguments), arguments, reply);
        }
        return Reply.fitted(
                Brief.of(host, searchIndex, named(searchIndex, arguments)).addTo(reply), arguments.budget());
    }

    /** Without an id, the latest work in the project. */
    private Conversation named(SearchIndex searchIndex, Arguments arguments) {
        return arguments.text("id").isEmpty()
                ? LatestWork.inProject(host, searchIndex, arguments.text("project"))
                : searchIndex.topOf(arguments.text("id"));
    }

    private String status(Index index, Arguments arguments, JsonObject reply) {
        Fleet fleet = root.isCopy()
                ? Fleet.ofCopy(host, root)
                : Fleet.of(new Overview.Local(root, ConfigFile.read(root)), Overview.Depth.LEDGER);
        Optional<Index.Health> health = index.health();
        reply.put("root", root.folder())
                .put("conversations", health.map(Index.Health::conversations).orElse(null))
                .put(
                        "index_is_current",
                        health.filter(found -> found.unreadBytes() == 0 && found.ledgersRead())
                                .isPresent());
        return Reply.page(
                reply,
                "machines",
                fleet.machines().stream()
                        .map(machine ->
                                new JsonObject().put("name", machine.name()).put("state", machine.words(host.clock())))
                        .toList(),
                arguments,
                100);
    }

    private Filter filter(Arguments arguments) {
        return new Criteria(arguments::text).filter(host);
    }
}
