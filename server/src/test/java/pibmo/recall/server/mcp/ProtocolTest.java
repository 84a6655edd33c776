package pibmo.recall.server.mcp;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.SequenceInputStream;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import pibmo.recall.testing.clients.WithTheClients;
import reactor.core.publisher.Mono;

/** Sends the server raw lines, such as the official client never would. */
@Timeout(value = 30, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class ProtocolTest extends WithTheClients {
    private static final String INITIALIZE = """
            {"jsonrpc":"2.0","id":"first","method":"initialize","params":{"protocolVersion":"2025-11-25",\
            "capabilities":{},"clientInfo":{"name":"test","version":"1"}}}
            """;
    private static final String INITIALIZED = "{\"jsonrpc\":\"2.0\",\"method\":\"notifications/initialized\"}\n";

    private final ByteArrayOutputStream out = new ByteArrayOutputStream();

    @Test
    void requestBeforeInitializedGetsAnErrorButPingIsAnswered() throws IOException {
        List<JsonNode> replies = serve(request(1, "tools/list")
                + request(2, "ping")
                + request(3, "server/discover")
                + INITIALIZE
                + status(4)
                + request(5, "ping")
                + INITIALIZED
                + request(6, "tools/list"));

        assertThat(replies)
                .map(ProtocolTest::outcome)
                .containsExactly("1: -32600", "2: ok", "3: -32601", "first: ok", "4: -32600", "5: ok", "6: ok");
        assertThat(replies.get(0).at("/error/message").asText()).contains("notifications/initialized");
        assertThat(replies.get(1).get("result")).hasToString("{}");
        assertThat(replies.get(3).at("/result/protocolVersion").asText()).isEqualTo("2025-11-25");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "nonsense|no id: -32700",
                "{\"jsonrpc\":\"2.0\",\"id\":7,\"method\":\"ping\"} x|no id: -32700",
                "42|no id: -32600",
                "null|no id: -32600",
                "{}|no id: -32600",
                "[{\"jsonrpc\":\"2.0\",\"id\":7,\"method\":\"ping\"}]|no id: -32600",
                "{\"jsonrpc\":\"2.0\",\"id\":7}|7: -32600",
                "{\"jsonrpc\":\"2.0\",\"id\":\"a\",\"method\":5}|a: -32600",
                "{\"jsonrpc\":\"2.0\",\"id\":7,\"method\":\"\"}|7: -32600",
                "{\"jsonrpc\":\"1.0\",\"id\":7,\"method\":\"ping\"}|7: -32600",
                "{\"jsonrpc\":\"2.0\",\"id\":7,\"method\":\"ping\",\"params\":3}|7: -32600",
                "{\"jsonrpc\":\"2.0\",\"id\":null,\"method\":\"ping\"}|no id: -32600",
                "{\"jsonrpc\":\"2.0\",\"id\":1.5,\"method\":\"ping\"}|no id: -32600"
            })
    void lineThatIsNoRequestGetsItsErrorAndTheNextIsAnswered(String line, String outcome) throws IOException {
        assertThat(serve(INITIALIZE + INITIALIZED + line + "\n" + request(8, "ping")))
                .map(ProtocolTest::outcome)
                .containsExactlyInAnyOrder("first: ok", outcome, "8: ok");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "tools/call|''|params.name",
                "tools/call|,\"params\":null|params.name",
                "tools/call|,\"params\":{}|params.name",
                "tools/call|,\"params\":{\"name\":\" \"}|params.name",
                "tools/call|,\"params\":{\"name\":[]}|params.name",
                "tools/call|,\"params\":{\"name\":\"recall_status\",\"arguments\":[]}|params.arguments",
                "tools/call|,\"params\":{\"name\":\"recall_status\",\"_meta\":3}|params._meta",
                "initialize|''|params.protocolVersion",
                "initialize|,\"params\":{\"protocolVersion\":\"2025-11-25\",\"capabilities\":3}|params.capabilities",
                "initialize|,\"params\":{\"protocolVersion\":\"2025-11-25\",\"clientInfo\":{\"name\":[]}}|wrong type",
                "logging/setLevel|''|params.level"
            })
    void requestWithoutItsParametersIsToldWhichOne(String method, String params, String field) throws IOException {
        String line = "{\"jsonrpc\":\"2.0\",\"id\":7,\"method\":\"" + method + "\"" + params + "}\n";

        List<JsonNode> replies = serve(INITIALIZE + INITIALIZED + line + status(8));

        assertThat(replies).map(ProtocolTest::outcome).containsExactly("first: ok", "7: -32602", "8: ok");
        assertThat(replies.get(1).at("/error/message").asText()).contains(method, field);
    }

    @Test
    void lineOverTheLimitIsRefusedEvenIfItStartsWithARequest() throws IOException {
        String padded = request(1, "ping").strip() + " ".repeat(1024 * 1024) + "x\n";

        assertThat(serve(INITIALIZE + INITIALIZED + padded + request(2, "ping")))
                .map(ProtocolTest::outcome)
                .containsExactlyInAnyOrder("first: ok", "no id: -32700", "2: ok");
    }

    @Test
    void notificationsAndResponsesGetNoReply() throws IOException {
        assertThat(serve(cancel(9) + INITIALIZE + INITIALIZED + """
                        {"jsonrpc":"2.0","method":"notifications/cancelled"}
                        {"jsonrpc":"2.0","method":"notifications/unheard-of"}
                        {"jsonrpc":"2.0","id":3,"result":{}}
                        {"jsonrpc":"2.0","error":{"code":-32700,"message":"what?"}}
                        """ + request(9, "ping")))
                .map(ProtocolTest::outcome)
                .containsExactly("first: ok", "9: ok");
    }

    @Test
    void everyReplyIsWrittenBeforeTheEndThoughTheClientReadsSlowly() throws IOException {
        laptop.sync();
        OutputStream slow = new OutputStream() {
            @Override
            public void write(int value) {
                out.write(value);
            }

            @Override
            public void flush() {
                LockSupport.parkNanos(Duration.ofMillis(40).toNanos());
            }
        };
        InputStream in = lines(INITIALIZE + INITIALIZED + request(1, "ping").repeat(20) + status(2) + status(3));

        Mcp.serve(laptop.host(), laptop.root, () -> {}, false, in, slow);

        assertThat(replies()).map(ProtocolTest::outcome).hasSize(23).endsWith("2: ok", "3: ok");
    }

    @Test
    void cancelledCallsGetNoReplyAndDoNotDelayTheEnd() throws IOException {
        laptop.write(CHAT, "{\"type\":\"user\",\"message\":{\"content\":\"walrus\"}}\n");
        laptop.sync();
        CompletableFuture<Boolean> running = new CompletableFuture<>();
        InputStream onceRunning = new InputStream() {
            private final InputStream rest = lines(request(3, "ping") + cancel(2) + cancel(1));

            @Override
            public int read() throws IOException {
                running.join();
                return rest.read();
            }
        };
        String calls = call(1, "recall_search", "{\"query\":\"walrus\"}") + status(2);
        Runnable stuck = () -> {
            running.complete(true);
            new CompletableFuture<>().join();
        };

        Mcp.serve(
                laptop.host(),
                laptop.root,
                stuck,
                false,
                new SequenceInputStream(lines(INITIALIZE + INITIALIZED + calls), onceRunning),
                out);

        assertThat(replies()).map(ProtocolTest::outcome).containsExactly("first: ok", "3: ok");
    }

    @Test
    void serverEndsWhenNobodyReadsItsReplies() {
        AtomicBoolean tried = new AtomicBoolean();
        OutputStream closed = new OutputStream() {
            @Override
            public void write(int value) throws IOException {
                tried.set(true);
                throw new IOException("Broken pipe");
            }
        };

        Mcp.serve(laptop.host(), laptop.root, () -> {}, false, lines(INITIALIZE + INITIALIZED + status(1)), closed);

        assertThat(tried).isTrue();
    }

    @Test
    void reactorIsAReleasedVersion() throws Exception {
        Path jar = Path.of(
                Mono.class.getProtectionDomain().getCodeSource().getLocation().toURI());

        assertThat(jar.getFileName().toString()).matches("reactor-core-[0-9.]+\\.jar");
    }

    private List<JsonNode> serve(String input) throws IOException {
        Mcp.serve(laptop.host(), laptop.root, () -> {}, false, lines(input), out);
        return replies();
    }

    private List<JsonNode> replies() throws IOException {
        return new ObjectMapper()
                .readerFor(JsonNode.class)
                .<JsonNode>readValues(out.toByteArray())
                .readAll();
    }

    private static String outcome(JsonNode reply) {
        return (reply.has("id") ? reply.get("id").asText() : "no id") + ": "
                + (reply.has("result") ? "ok" : reply.at("/error/code").asText());
    }

    private static InputStream lines(String text) {
        return new ByteArrayInputStream(text.getBytes(UTF_8));
    }

    private static String request(int id, String method) {
        return "{\"jsonrpc\":\"2.0\",\"id\":" + id + ",\"method\":\"" + method + "\"}\n";
    }

    private static String status(int id) {
        return call(id, "recall_status", "{}");
    }

    private static String call(int id, String tool, String arguments) {
        return """
                {"jsonrpc":"2.0","id":%d,"method":"tools/call","params":{"name":"%s","arguments":%s}}
                """.formatted(id, tool, arguments);
    }

    private static String cancel(int id) {
        return "{\"jsonrpc\":\"2.0\",\"method\":\"notifications/cancelled\",\"params\":{\"requestId\":" + id + "}}\n";
    }
}
