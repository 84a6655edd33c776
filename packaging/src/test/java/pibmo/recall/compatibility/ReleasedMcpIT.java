package pibmo.recall.compatibility;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.junit.jupiter.api.io.TempDir;

/** Checks that agents which know a release's MCP tools can go on calling them. */
class ReleasedMcpIT {
    private static final String CURSOR = "cursor";

    @TempDir
    Path folder;

    private record Call(String tool, Map<String, Object> arguments) {
        boolean isKnownTo(Map<String, JsonNode> schemas) {
            return schemas.containsKey(tool)
                    && arguments.keySet().stream().allMatch(schemas.get(tool).path("properties")::has);
        }

        /** The reply, and the next page if there is one. */
        List<JsonNode> replies(McpSession session) throws IOException {
            JsonNode first = session.call(tool, arguments);
            if (!first.hasNonNull("next_cursor")) {
                return List.of(first);
            }
            Map<String, Object> onward = new HashMap<>(arguments);
            onward.put(CURSOR, first.get("next_cursor").asText());
            return List.of(first, session.call(tool, onward));
        }
    }

    @ForEachRelease
    void toolsTakeTheSameArgumentsAndReplyWithTheSameFields(Release release) throws Exception {
        Machine laptop = Homes.laptop(folder, release.build());
        Map<String, JsonNode> schemas;
        Map<Call, List<JsonNode>> replies = new LinkedHashMap<>();
        try (McpSession old = new McpSession(laptop, release.build())) {
            schemas = old.schemas();
            for (Call call : calls()) {
                if (call.isKnownTo(schemas)) {
                    replies.put(call, call.replies(old));
                }
            }
        }
        assertThat(schemas).isNotEmpty();
        assertThat(untried(schemas, replies))
                .as("what has no successful call in tool-calls.txt")
                .isEmpty();

        laptop.json(Build.CURRENT, "index");
        List<String> breaks = new ArrayList<>();
        try (McpSession current = new McpSession(laptop, Build.CURRENT)) {
            Map<String, JsonNode> offered = current.schemas();
            schemas.forEach((tool, schema) -> (offered.containsKey(tool)
                            ? InputSchema.breaks(schema, offered.get(tool))
                            : List.of("the tool is missing"))
                    .forEach(found -> breaks.add(tool + ": " + found)));
            replies.keySet().removeIf(call -> !offered.containsKey(call.tool()));
            for (Call call : replies.keySet()) {
                List<JsonNode> before = replies.get(call);
                List<JsonNode> now = call.replies(current);
                for (int page = 0; page < Math.min(before.size(), now.size()); page++) {
                    JsonShape.breaks(withoutLaterCursor(before, page), now.get(page))
                            .forEach(found -> breaks.add(call + ": " + found));
                }
            }
        }
        assertThat(breaks).withFailMessage(() -> String.join("\n", breaks)).isEmpty();
    }

    /** Whether a third page follows depends on ranking and wording, so the second page's cursor may be null. */
    private static JsonNode withoutLaterCursor(List<JsonNode> pages, int page) {
        ObjectNode reply = pages.get(page).deepCopy();
        return page == 0 ? reply : reply.putNull("next_cursor");
    }

    private static List<Call> calls() throws IOException {
        List<Call> calls = new ArrayList<>();
        for (String[] row : DataFile.rows("tool-calls.txt")) {
            calls.add(new Call(
                    row[0], new ObjectMapper().readerForMapOf(Object.class).readValue(row[1])));
        }
        return calls;
    }

    private static Set<String> untried(Map<String, JsonNode> schemas, Map<Call, List<JsonNode>> replies) {
        Set<String> untried = new TreeSet<>(schemas.keySet());
        schemas.forEach((tool, schema) ->
                schema.path("properties").forEachEntry((name, type) -> untried.add(tool + " " + name)));
        replies.forEach((call, pages) -> {
            if (pages.stream().noneMatch(page -> page.has("failed"))) {
                untried.remove(call.tool());
                call.arguments().keySet().forEach(name -> untried.remove(call.tool() + " " + name));
                if (pages.size() > 1) {
                    untried.remove(call.tool() + " " + CURSOR);
                }
            }
        });
        return untried;
    }
}
