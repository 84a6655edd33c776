package pibmo.recall.server.mcp;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.modelcontextprotocol.spec.McpSchema;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Checks a request's {@code params}. The SDK takes them on trust, and reports a bad one as its own internal error. */
final class RequestParameters {
    private static final Map<String, String> REQUIRED_STRING =
            Map.of(McpSchema.METHOD_TOOLS_CALL, "name", McpSchema.METHOD_LOGGING_SET_LEVEL, "level");
    private static final Map<String, List<String>> OPTIONAL_OBJECTS = Map.of(
            McpSchema.METHOD_INITIALIZE, List.of("capabilities", "clientInfo", "_meta"),
            McpSchema.METHOD_TOOLS_CALL, List.of("arguments", "_meta"));
    private static final Map<String, Class<?>> TYPES = Map.of(
            McpSchema.METHOD_INITIALIZE, McpSchema.InitializeRequest.class,
            McpSchema.METHOD_TOOLS_CALL, McpSchema.CallToolRequest.class,
            McpSchema.METHOD_LOGGING_SET_LEVEL, McpSchema.SetLevelRequest.class);

    private RequestParameters() {}

    /** Says what is wrong with them, if anything is. Takes a missing node for a request that has none. */
    static Optional<String> problem(String method, JsonNode params, ObjectMapper json) {
        if (method.equals(McpSchema.METHOD_INITIALIZE) && !params.isObject()) {
            return Optional.of(method + " needs \"params\", an object with \"params.protocolVersion\".");
        }
        String required = REQUIRED_STRING.get(method);
        if (required != null
                && !(params.path(required).isTextual()
                        && !params.path(required).asText().isBlank())) {
            return Optional.of(method + " needs \"params." + required + "\", a string that is not empty.");
        }
        return OPTIONAL_OBJECTS.getOrDefault(method, List.of()).stream()
                .filter(field -> params.hasNonNull(field) && !params.path(field).isObject())
                .findFirst()
                .map(field -> method + " takes an object as \"params." + field + "\".")
                .or(() -> mismatch(method, params, json));
    }

    private static Optional<String> mismatch(String method, JsonNode params, ObjectMapper json) {
        try {
            if (TYPES.containsKey(method)) {
                json.treeToValue(params, TYPES.get(method));
            }
            return Optional.empty();
        } catch (JsonProcessingException | IllegalArgumentException e) {
            return Optional.of(
                    "A field in the \"params\" of " + method + " is missing, or has the wrong type or value.");
        }
    }
}
