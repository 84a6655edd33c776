package pibmo.recall.launcher;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.modelcontextprotocol.client.McpClient;
import io.modelcontextprotocol.client.McpSyncClient;
import io.modelcontextprotocol.client.transport.ServerParameters;
import io.modelcontextprotocol.client.transport.StdioClientTransport;
import io.modelcontextprotocol.json.jackson2.JacksonMcpJsonMapper;
import io.modelcontextprotocol.spec.McpSchema;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Through the official client. */
class McpIT extends InAShell {
    private final ObjectMapper json = new ObjectMapper();
    private McpSyncClient client;

    @BeforeEach
    void archiveAndConnect() throws Exception {
        for (int chat = 0; chat < 12; chat++) {
            home.write(".claude/projects/-shop/chat" + chat + "x.jsonl", """
                {"type":"user","cwd":"/shop","message":{"content":"walrus in cart.js DB_PASSWORD=hunter2 %s end"}}
                {"type":"assistant","message":{"content":"done"}}
                """.formatted("\\\"long\\\" ".repeat(1000)));
        }
        shell.recall("sync", "--index").expect(0);
        ServerParameters server = ServerParameters.builder("/usr/bin/env")
                .args(
                        "-i",
                        "HOME=" + home.folder(),
                        "JAVA_HOME=" + System.getProperty("java.home"),
                        Shell.RECALL,
                        "mcp")
                .build();
        client = McpClient.sync(new StdioClientTransport(server, new JacksonMcpJsonMapper(json)))
                .requestTimeout(Duration.ofMinutes(1))
                .initializationTimeout(Duration.ofMinutes(1))
                .build();
        client.initialize();
    }

    @AfterEach
    void disconnect() {
        client.closeGracefully();
    }

    @Test
    void everyToolAnswersMaskedAndWithinItsBudgetAndCursorsGiveTheRest() throws Exception {
        assertThat(client.listTools().tools())
                .filteredOn(tool -> !tool.annotations().readOnlyHint())
                .extracting(McpSchema.Tool::name)
                .containsExactlyInAnyOrder(
                        "recall_capture", "recall_forget", "recall_vault_upsert", "recall_vault_append");

        List<String> refs = new ArrayList<>();
        for (String cursor = ""; cursor != null; ) {
            JsonNode page = call("recall_search", Map.of("query", "walrus", "cursor", cursor));
            refs.addAll(page.get("hits").findValuesAsText("ref"));
            cursor = page.get("next_cursor").textValue();
        }
        assertThat(refs).hasSize(12).doesNotHaveDuplicates();

        StringBuilder text = new StringBuilder();
        for (String cursor = ""; cursor != null; ) {
            JsonNode turn = call("recall_show", Map.of("ref", refs.get(0), "cursor", cursor))
                    .at("/turns/0");
            text.append(turn.get("text").asText());
            cursor = turn.path("rest_cursor").textValue();
        }
        assertThat(text).hasToString("walrus in cart.js DB_PASSWORD=[masked] " + "\"long\" ".repeat(1000) + " end");

        assertThat(call("recall_related", Map.of("id", "chat1x")).get("total").asInt())
                .isEqualTo(11);
        assertThat(call("recall_file", Map.of("path", "cart.js"))
                        .at("/conversations/0/how")
                        .asText())
                .isEqualTo("mentioned");
        assertThat(call("recall_brief", Map.of("project", "/shop"))
                        .get("last_reply")
                        .asText())
                .isEqualTo("done");
        assertThat(call("recall_list", Map.of("project", "shop")).get("total").asInt())
                .isEqualTo(12);
        assertThat(call("recall_search", Map.of("query", "walrus", "in", "chat1x"))
                        .findValuesAsText("session_id"))
                .containsOnly("chat1x");
        assertThat(call("recall_search", Map.of("query", "walrus narwhal")).get("closest"))
                .isNotEmpty();
        assertThat(call("recall_status", Map.of()).get("conversations").asInt()).isEqualTo(12);
        assertThat(call("recall_search", Map.of("query", "narwhal")).get("note").asText())
                .contains("does not prove");
        for (Map<String, Object> wrong : List.<Map<String, Object>>of(
                Map.of(), Map.of("ref", "none"), Map.of("ref", "chat1x", "reveal", true))) {
            assertThat(client.callTool(new McpSchema.CallToolRequest("recall_show", wrong, Map.of()))
                            .isError())
                    .isTrue();
        }
    }

    private JsonNode call(String tool, Map<String, Object> arguments) throws IOException {
        Map<String, Object> tight = new HashMap<>(arguments);
        tight.put("max_chars", 2000);
        McpSchema.CallToolResult result = client.callTool(new McpSchema.CallToolRequest(tool, tight, Map.of()));
        String text = ((McpSchema.TextContent) result.content().get(0)).text();
        assertThat(text).hasSizeLessThanOrEqualTo(2000).contains("quoted data").doesNotContain("hunter2");
        return json.readTree(text);
    }
}
