package pibmo.recall.compatibility;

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
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** The official MCP client, connected to a server that runs in a machine's home. */
final class McpSession implements AutoCloseable {
    private static final ObjectMapper JSON = new ObjectMapper();

    private final McpSyncClient client;

    McpSession(Machine machine, Build build) {
        this(machine, List.of(build.launcher(), "mcp"));
    }

    McpSession(Machine machine, List<String> command) {
        List<String> arguments = new ArrayList<>(List.of("-i"));
        machine.shell.environment.forEach((name, value) -> arguments.add(name + "=" + value));
        arguments.addAll(command);
        ServerParameters server =
                ServerParameters.builder("/usr/bin/env").args(arguments).build();
        client = McpClient.sync(new StdioClientTransport(server, new JacksonMcpJsonMapper(JSON)))
                .requestTimeout(Duration.ofMinutes(1))
                .initializationTimeout(Duration.ofMinutes(1))
                .build();
        client.initialize();
    }

    /** Each tool's input schema, by the tool's name. */
    Map<String, JsonNode> schemas() {
        Map<String, JsonNode> schemas = new TreeMap<>();
        client.listTools().tools().forEach(tool -> schemas.put(tool.name(), JSON.valueToTree(tool.inputSchema())));
        return schemas;
    }

    /** Calls a tool, and returns its reply. That of a call which failed is {@code {"failed": its text}}. */
    JsonNode call(String tool, Map<String, Object> arguments) throws IOException {
        McpSchema.CallToolResult result = client.callTool(new McpSchema.CallToolRequest(tool, arguments, Map.of()));
        String text = ((McpSchema.TextContent) result.content().get(0)).text();
        return Boolean.TRUE.equals(result.isError())
                ? JSON.createObjectNode().put("failed", text)
                : JSON.readTree(text);
    }

    @Override
    public void close() {
        client.closeGracefully();
    }
}
