package pibmo.recall.server.mcp;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.modelcontextprotocol.json.TypeRef;
import io.modelcontextprotocol.spec.McpSchema;
import io.modelcontextprotocol.spec.McpServerSession;
import io.modelcontextprotocol.spec.McpServerTransport;
import io.modelcontextprotocol.spec.McpServerTransportProvider;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import pibmo.recall.host.Failure;
import reactor.core.publisher.Mono;

/**
 * Carries messages between the client and the SDK's session, so that every request gets a reply. The SDK's own
 * transport ends at a malformed line, drops the last replies, and leaves an early request unanswered.
 */
final class StdioTransport implements McpServerTransportProvider, McpServerTransport {
    private static final String CANCELLED = "notifications/cancelled";

    private final MessageReader reader;
    private final OutputStream out;
    private final ObjectMapper json;
    private final CallQueue calls = new CallQueue();
    private @Nullable McpServerSession session;
    private boolean initialized;
    private volatile boolean closed;

    StdioTransport(MessageReader reader, OutputStream out, ObjectMapper json) {
        this.reader = reader;
        this.out = out;
        this.json = json;
    }

    /** Serves until the input has ended and its requests are answered, or until nobody reads the replies. */
    void serve() {
        try {
            while (!closed) {
                Optional<MessageReader.Line> line = reader.next();
                if (line.isEmpty()) {
                    break;
                }
                take(line.get());
            }
            calls.drain();
        } catch (IOException e) {
            throw new Failure(
                    "cannot read the MCP client's requests: " + e.getMessage() + ". Start the client again.", e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private void take(MessageReader.Line line) {
        if (line instanceof MessageReader.Invalid invalid) {
            sendError(invalid.id(), invalid.code(), invalid.problem());
        } else if (line instanceof MessageReader.Valid valid) {
            if (valid.message() instanceof McpSchema.JSONRPCRequest request) {
                answer(request);
            } else {
                note(valid.message());
            }
        }
    }

    private void answer(McpSchema.JSONRPCRequest request) {
        if (request.method().equals(McpSchema.METHOD_PING)) {
            // Allowed at any time, but the session would hold it until the client has initialized.
            write(McpSchema.JSONRPCResponse.result(request.id(), Map.of()));
        } else if (initialized && request.method().equals(McpSchema.METHOD_TOOLS_CALL)) {
            calls.add(request.id(), () -> handle(request));
        } else if (initialized || request.method().equals(McpSchema.METHOD_INITIALIZE)) {
            handle(request);
        } else if (session().handle(request).toFuture().cancel(false)) {
            // The session has held it back. An unknown method it refuses at once, which newer clients probe for.
            sendError(
                    request,
                    McpSchema.ErrorCodes.INVALID_REQUEST,
                    "The server is not initialized. Send initialize and then notifications/initialized first.");
        }
    }

    private void handle(McpSchema.JSONRPCRequest request) {
        try {
            session().handle(request).block();
        } catch (RuntimeException | VirtualMachineError | LinkageError e) {
            sendError(request, McpSchema.ErrorCodes.INTERNAL_ERROR, "The request failed: " + e);
        }
    }

    /** Takes a notification or a response, neither of which is answered. */
    private void note(McpSchema.JSONRPCMessage message) {
        if (message instanceof McpSchema.JSONRPCNotification notification) {
            initialized |= notification.method().equals(McpSchema.METHOD_NOTIFICATION_INITIALIZED);
            if (notification.method().equals(CANCELLED) && notification.params() instanceof Map<?, ?> params) {
                Optional.ofNullable(params.get("requestId")).ifPresent(calls::cancel);
            }
        }
        // Not waited for, since the session may in turn wait for the client's next line.
        session().handle(message).onErrorComplete().subscribe();
    }

    private void sendError(McpSchema.JSONRPCRequest request, int code, String message) {
        sendError(Optional.of(json.valueToTree(request.id())), code, message);
    }

    /** MCP allows no null id, so an id that is not known is left out. */
    private void sendError(Optional<JsonNode> id, int code, String message) {
        ObjectNode reply = json.createObjectNode().put("jsonrpc", McpSchema.JSONRPC_VERSION);
        id.ifPresent(known -> reply.set("id", known));
        reply.putObject("error").put("code", code).put("message", message);
        write(reply);
    }

    private synchronized void write(Object message) {
        try {
            out.write((json.writeValueAsString(message) + "\n").getBytes(UTF_8));
            out.flush();
        } catch (IOException clientIsGone) {
            close();
        }
    }

    private McpServerSession session() {
        return requireNonNull(session, "building the server sets the session");
    }

    @Override
    public void setSessionFactory(McpServerSession.Factory factory) {
        session = factory.create(this);
    }

    @Override
    public Mono<Void> sendMessage(McpSchema.JSONRPCMessage message) {
        return Mono.fromRunnable(() -> {
            if (!(message instanceof McpSchema.JSONRPCResponse response && calls.isCancelled(response.id()))) {
                write(message);
            }
        });
    }

    @Override
    public Mono<Void> notifyClients(String method, Object params) {
        return session().sendNotification(method, params);
    }

    @Override
    public <T> T unmarshalFrom(Object data, TypeRef<T> type) {
        return json.convertValue(data, json.constructType(type.getType()));
    }

    @Override
    public List<String> protocolVersions() {
        return McpServerTransportProvider.super.protocolVersions();
    }

    @Override
    public void close() {
        closed = true;
        calls.cancelAll();
    }

    @Override
    public Mono<Void> closeGracefully() {
        return Mono.fromRunnable(this::close);
    }
}
