package pibmo.recall.server.mcp;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.modelcontextprotocol.spec.McpSchema;
import java.io.BufferedInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.Optional;

/** Reads the client's lines as JSON-RPC messages, and says what is wrong with a line that is none. */
final class MessageReader {
    private static final int LONGEST_LINE = 1024 * 1024;

    sealed interface Line permits Valid, Invalid, Unmatched {}

    record Valid(McpSchema.JSONRPCMessage message) implements Line {}

    /** @param id the request's, if it has one that can be read */
    record Invalid(Optional<JsonNode> id, int code, String problem) implements Line {}

    /** A response that names no request. An error in reply could start an endless exchange of errors. */
    record Unmatched() implements Line {}

    private final InputStream in;
    private final ObjectMapper json;

    MessageReader(InputStream in, ObjectMapper json) {
        this.in = new BufferedInputStream(in);
        this.json = json;
    }

    /** Skips blank lines. Empty at the end of the input. */
    Optional<Line> next() throws IOException {
        for (int next = 0; next >= 0; ) {
            ByteArrayOutputStream bytes = new ByteArrayOutputStream();
            for (next = in.read(); next >= 0 && next != '\n'; next = in.read()) {
                if (bytes.size() <= LONGEST_LINE && next != '\r') {
                    bytes.write(next);
                }
            }
            if (bytes.size() > LONGEST_LINE) {
                return Optional.of(unparsed("The line has more than 1 MiB. Send a shorter request."));
            }
            String text = bytes.toString(UTF_8).replaceFirst("^\uFEFF", "");
            if (!text.isBlank()) {
                return Optional.of(parse(text));
            }
        }
        return Optional.empty();
    }

    private Line parse(String text) {
        try {
            return classify(
                    json.reader(DeserializationFeature.FAIL_ON_TRAILING_TOKENS).readTree(text));
        } catch (JsonProcessingException e) {
            return unparsed("The line is not JSON. Send each message as one JSON object on one line.");
        }
    }

    private Line classify(JsonNode message) {
        if (!message.isObject()) {
            return invalid(Optional.empty(), "a message must be one object, and batches are not supported");
        }
        if (!message.has("method") && (message.has("result") || message.has("error"))) {
            // The id of a response is the server's own, so an error must not carry it back.
            return message.hasNonNull("id")
                    ? convert(message, McpSchema.JSONRPCResponse.class, Optional.empty())
                    : new Unmatched();
        }
        return requestOrNotification(message);
    }

    private Line requestOrNotification(JsonNode message) {
        Optional<JsonNode> id =
                Optional.of(message.path("id")).filter(value -> value.isTextual() || value.isIntegralNumber());
        if (message.has("id") && id.isEmpty()) {
            return invalid(id, "\"id\" must be a string or an integer");
        }
        if (!McpSchema.JSONRPC_VERSION.equals(message.path("jsonrpc").textValue())) {
            return invalid(id, "\"jsonrpc\" must be \"2.0\"");
        }
        if (!message.path("method").isTextual()
                || message.path("method").asText().isBlank()) {
            return invalid(id, "\"method\" must name a method");
        }
        if (message.hasNonNull("params") && !message.path("params").isObject()) {
            return invalid(id, "\"params\" must be an object");
        }
        Optional<String> problem =
                RequestParameters.problem(message.path("method").asText(), message.path("params"), json);
        if (id.isPresent() && problem.isPresent()) {
            return new Invalid(id, McpSchema.ErrorCodes.INVALID_PARAMS, problem.get());
        }
        return convert(
                message, id.isPresent() ? McpSchema.JSONRPCRequest.class : McpSchema.JSONRPCNotification.class, id);
    }

    private Line convert(JsonNode message, Class<? extends McpSchema.JSONRPCMessage> type, Optional<JsonNode> id) {
        try {
            return new Valid(json.treeToValue(message, type));
        } catch (JsonProcessingException | IllegalArgumentException e) {
            return invalid(id, "a field is missing, or has the wrong type or range");
        }
    }

    private static Invalid unparsed(String problem) {
        return new Invalid(Optional.empty(), McpSchema.ErrorCodes.PARSE_ERROR, problem);
    }

    private static Invalid invalid(Optional<JsonNode> id, String rule) {
        return new Invalid(id, McpSchema.ErrorCodes.INVALID_REQUEST, "This is no JSON-RPC request: " + rule + ".");
    }
}
