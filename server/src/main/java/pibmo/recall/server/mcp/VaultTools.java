package pibmo.recall.server.mcp;

import java.util.List;
import java.util.Optional;
import pibmo.recall.agent.json.Json;
import pibmo.recall.agent.json.JsonObject;
import pibmo.recall.host.Failure;
import pibmo.recall.host.Host;
import pibmo.recall.memory.vault.Health;
import pibmo.recall.memory.vault.IndexLine;
import pibmo.recall.memory.vault.LineMatches;
import pibmo.recall.memory.vault.PageWrite;
import pibmo.recall.memory.vault.Vault;
import pibmo.recall.transcript.Text;

/** Answers the calls of the MCP tools for the project's vault. {@code vault-tools.json} has their schemas. */
record VaultTools(Host host) {
    private static final int USUAL_LIMIT = 20;

    String call(String tool, Arguments arguments) {
        Vault vault = Vault.at(host, host.path(given(arguments, "workspace").orElse(".")));
        vault = given(arguments, "agent").map(vault::byAgent).orElse(vault);
        return switch (tool) {
            case "recall_vault_index" -> index(vault, arguments);
            case "recall_vault_search" -> search(vault, arguments);
            case "recall_vault_read" -> read(vault.page(arguments.text("filename")), arguments);
            case "recall_vault_upsert" ->
                Json.compact(vault.upsert(page(arguments)).toJson());
            case "recall_vault_append" ->
                Json.compact(vault.append(arguments.text("entry")).toJson());
            default -> throw new IllegalArgumentException("vault-tools.json names a tool that has no code: " + tool);
        };
    }

    private static String index(Vault vault, Arguments arguments) {
        Health health = vault.health();
        List<JsonObject> pages = (health.initialized() ? vault.index() : List.<IndexLine>of())
                .stream()
                        .map(line -> new JsonObject()
                                .put("name", line.name())
                                .put("summary", line.summary())
                                .put("status", line.status()))
                        .toList();
        JsonObject reply = Reply.begin()
                .put("vault", health.vault())
                .put(
                        "warnings",
                        health.advice().stream()
                                .limit(3)
                                .map(line -> Text.line(line, 250))
                                .toList())
                .put("total", pages.size());
        return Reply.page(reply, "pages", pages, arguments, 100);
    }

    private static String search(Vault vault, Arguments arguments) {
        LineMatches matches = vault.search(arguments.text("text"), LineMatches.HIGHEST_LIMIT);
        return Reply.page(
                Reply.begin().put("total", matches.results().size()).put("truncated", matches.truncated()),
                "results",
                matches.results().stream().map(LineMatches.Match::toJson).toList(),
                arguments,
                USUAL_LIMIT);
    }

    /** Gives a long page in parts, and its hash only with the last, so that a part is not written back as the whole. */
    private static String read(Vault.Page page, Arguments arguments) {
        String version = page.sha256().substring(0, 8) + "+";
        int from = offset(arguments.text("cursor"), version, page.text().length());
        String part = Text.head(page.text().substring(from), arguments.budget());
        while (true) {
            boolean isLast = from + part.length() == page.text().length();
            String reply = Json.compact(Reply.begin()
                    .put("page", page.file())
                    .put("content", part)
                    .put("sha256", isLast ? page.sha256() : null)
                    .put("next_cursor", isLast ? null : version + (from + part.length())));
            if (reply.length() <= arguments.budget() || part.length() < 20) {
                return reply;
            }
            part = Text.head(part, part.length() * 7 / 8);
        }
    }

    private static int offset(String cursor, String version, int length) {
        if (cursor.isEmpty()) {
            return 0;
        }
        if (!cursor.matches("\\p{XDigit}{8}\\+\\d{1,9}")) {
            throw Arguments.badCursor();
        }
        if (!cursor.startsWith(version)) {
            throw new Failure("the page has changed since its last part was read. Read it again without a cursor.");
        }
        return Math.min(length, Integer.parseInt(cursor.substring(version.length())));
    }

    private static PageWrite page(Arguments arguments) {
        String filename = arguments.text("filename");
        String content = arguments.text("content");
        return given(arguments, "expectedSha256")
                .map(hash -> PageWrite.replacing(filename, content, hash))
                .orElseGet(() -> PageWrite.creating(filename, content));
    }

    private static Optional<String> given(Arguments arguments, String name) {
        return Optional.of(arguments.text(name)).filter(text -> !text.isEmpty());
    }
}
