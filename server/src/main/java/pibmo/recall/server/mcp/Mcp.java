package pibmo.recall.server.mcp;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.modelcontextprotocol.json.McpJsonMapper;
import io.modelcontextprotocol.json.jackson2.JacksonMcpJsonMapper;
import io.modelcontextprotocol.server.McpServer;
import io.modelcontextprotocol.spec.McpSchema;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import pibmo.recall.agent.root.Release;
import pibmo.recall.agent.root.Root;
import pibmo.recall.clients.Clients;
import pibmo.recall.host.Failure;
import pibmo.recall.host.Host;
import pibmo.recall.transcript.Text;

/** Serves the archive over MCP. */
public final class Mcp {
    private Mcp() {}

    /** Serves one client, until its input has ended and its requests are answered. */
    public static void serve(
            Host host, Root root, Runnable startBuild, boolean readOnly, InputStream in, OutputStream out) {
        ObjectMapper json = new ObjectMapper();
        McpJsonMapper mapper = new JacksonMcpJsonMapper(json);
        Tools tools = new Tools(host, root, startBuild);
        StdioTransport transport = new StdioTransport(new MessageReader(in, json), out, json);
        McpServer.SyncSpecification<?> server = McpServer.sync(transport)
                .serverInfo("recall", Release.VERSION)
                .instructions("The user's earlier conversations with coding agents, also deleted ones. " + Reply.NOTICE)
                .jsonMapper(mapper)
                .capabilities(
                        McpSchema.ServerCapabilities.builder().tools(false).build())
                // A call stays on the thread of the transport's queue, which runs one at a time.
                .immediateExecution(true);
        for (String resource : List.of("tools.json", "vault-tools.json")) {
            JsonNode catalogue = catalogue(json, resource);
            for (JsonNode tool : catalogue.path("tools")) {
                if (!readOnly || !tool.path("writes").asBoolean()) {
                    server.toolCall(
                            describe(tool, catalogue.path("arguments"), mapper),
                            (exchange, request) -> answer(tools, request, exchange.getClientInfo()));
                }
            }
        }
        server.build();
        transport.serve();
    }

    private static McpSchema.CallToolResult answer(
            Tools tools, McpSchema.CallToolRequest request, McpSchema.@Nullable Implementation client) {
        McpSchema.CallToolResult.Builder result =
                McpSchema.CallToolResult.builder().isError(true);
        try {
            String reply = tools.call(
                    request.name(),
                    new Arguments(Objects.requireNonNullElse(request.arguments(), Map.of())),
                    client == null ? "" : Objects.toString(client.name(), ""));
            return result.addTextContent(reply).isError(false).build();
        } catch (Failure e) {
            return result.addTextContent(Text.head(e.getMessage(), 1000)).build();
        }
    }

    private static McpSchema.Tool describe(JsonNode tool, JsonNode arguments, McpJsonMapper mapper) {
        ObjectNode schema =
                JsonNodeFactory.instance.objectNode().put("type", "object").put("additionalProperties", false);
        ObjectNode properties = schema.putObject("properties");
        tool.path("takes").forEach(name -> properties.set(name.asText(), arguments.get(name.asText())));
        schema.set("required", tool.get("requires"));
        return McpSchema.Tool.builder(tool.path("name").asText(), mapper, schema.toString())
                .description(tool.path("description").asText())
                .annotations(McpSchema.ToolAnnotations.builder()
                        .readOnlyHint(!tool.path("writes").asBoolean())
                        .destructiveHint(false)
                        .idempotentHint(true)
                        .openWorldHint(false)
                        .build())
                .build();
    }

    private static JsonNode catalogue(ObjectMapper json, String resource) {
        try (InputStream in = requireNonNull(Mcp.class.getResourceAsStream(resource))) {
            return json.readTree(new String(in.readAllBytes(), UTF_8)
                    .replace("@CLIENT_TITLES@", Clients.examples("and"))
                    .replace("@CLIENT_IDS@", Clients.ids("or")));
        } catch (IOException e) {
            throw new UncheckedIOException("the program lacks its own " + resource, e);
        }
    }
}
