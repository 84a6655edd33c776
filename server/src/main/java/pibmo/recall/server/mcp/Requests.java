package pibmo.recall.server.mcp;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.modelcontextprotocol.json.McpJsonMapper;
import io.modelcontextprotocol.spec.McpSchema;
import java.io.BufferedInputStream;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.locks.LockSupport;
import pibmo.recall.agent.json.Json;
import pibmo.recall.agent.json.JsonObject;

/** The client's lines, for the SDK, which would end the session at a malformed one and drop its last replies at the end. */
final class Requests extends InputStream {
    private static final int LONGEST_LINE = 1024 * 1024;
    private static final Duration LAST_REPLIES = Duration.ofMillis(300);

    private final CompletableFuture<Void> ended = new CompletableFuture<>();
    private final InputStream in;
    private final OutputStream out;
    private final McpJsonMapper mapper;
    private InputStream line = InputStream.nullInputStream();

    Requests(InputStream in, OutputStream out, McpJsonMapper mapper) {
        this.in = new BufferedInputStream(in);
        this.out = out;
        this.mapper = mapper;
    }

    void awaitEnd() {
        ended.join();
    }

    @Override
    public int read() throws IOException {
        byte[] one = new byte[1];
        return read(one, 0, 1) < 0 ? -1 : one[0] & 0xFF;
    }

    @Override
    public int read(byte[] bytes, int start, int most) throws IOException {
        boolean more = false;
        try {
            more = line.available() > 0 || nextLine();
            return more ? line.read(bytes, start, most) : -1;
        } finally {
            if (!more) {
                // Each request was answered before the next line was asked for, but another thread writes the answers.
                LockSupport.parkNanos(LAST_REPLIES.toNanos());
                synchronized (out) {
                    ended.complete(null);
                }
            }
        }
    }

    private boolean nextLine() throws IOException {
        for (int next = 0; next >= 0; ) {
            ByteArrayOutputStream bytes = new ByteArrayOutputStream();
            for (next = in.read(); next >= 0 && next != '\n'; next = in.read()) {
                if (bytes.size() <= LONGEST_LINE && next != '\r') {
                    bytes.write(next);
                }
            }
            String text = bytes.toString(UTF_8).replaceFirst("^\uFEFF", "");
            if (!text.isBlank() && accepts(text)) {
                line = new ByteArrayInputStream((text + "\n").getBytes(UTF_8));
                return true;
            }
        }
        return false;
    }

    private boolean accepts(String text) throws IOException {
        try {
            McpSchema.deserializeJsonRpcMessage(mapper, text);
            return true;
        } catch (IOException | RuntimeException malformed) {
            JsonObject error = new JsonObject()
                    .put("code", McpSchema.ErrorCodes.PARSE_ERROR)
                    .put("message", "not a JSON-RPC message of at most 1 MiB on one line");
            synchronized (out) {
                out.write(Json.line(
                        new JsonObject().put("jsonrpc", "2.0").put("id", null).put("error", error)));
                out.flush();
            }
            return false;
        }
    }
}
