package pibmo.recall.cli.memory;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import pibmo.recall.agent.disk.DiskException;
import pibmo.recall.agent.json.Json;
import pibmo.recall.agent.json.JsonException;
import pibmo.recall.agent.json.JsonObject;
import pibmo.recall.cli.command.Invocation;
import pibmo.recall.host.Failure;
import pibmo.recall.memory.vault.PageWrite;
import pibmo.recall.memory.vault.Vault;
import pibmo.recall.transcript.secrets.Secrets;
import picocli.CommandLine.Option;

/** Reads the JSON object that a writing vault command takes, from a file or standard input. */
final class VaultPayload {
    static final String PAGE =
            "{\"filename\": \"...\", \"content\": \"...\", \"expectedSha256\": \"... if it exists\"}";
    static final String ENTRY = "{\"entry\": \"...\"}";
    static final String END = "{\"dailySummary\": \"...\", \"pages\": [as for upsert]}";

    private static final int LARGEST = 16 * 1024 * 1024;
    private static final Duration PATIENCE = Duration.ofMinutes(10);

    @Option(names = "--payload", paramLabel = "FILE", description = "A JSON file. Default: -, for standard input.")
    private String source = "-";

    /** Takes a payload's fields and acts on them. */
    @FunctionalInterface
    interface Use<T> {
        T apply(JsonObject payload) throws JsonException;
    }

    /** Reads the payload and passes it on. An error shows the {@code form} that it should have. */
    <T> T read(Invocation invocation, String form, Use<T> use) {
        String remedy = " Give JSON like " + form + " on standard input, or in a file with --payload FILE.";
        byte[] bytes = source.equals("-")
                ? standardInput(invocation)
                : file(invocation.host().path(source));
        if (bytes.length == 0) {
            throw new Failure(Failure.Kind.USAGE, "there is no payload." + remedy);
        }
        if (bytes.length > LARGEST) {
            throw new Failure(
                    "the payload is larger than 16 MiB. Put such material in EchoesVault/raw, and link to it.");
        }
        try {
            return use.apply(Json.parse(bytes));
        } catch (JsonException e) {
            // The parser quotes the word at which it stopped.
            throw new Failure(
                    Failure.Kind.USAGE,
                    "cannot use the payload: " + Secrets.mask(String.valueOf(e.getMessage())) + "." + remedy);
        }
    }

    /** Makes the payload's agent the author, if it names one. */
    static Vault signed(Vault vault, JsonObject payload) throws JsonException {
        return optional(payload, "agent")
                .filter(agent -> !agent.isEmpty())
                .map(vault::byAgent)
                .orElse(vault);
    }

    static PageWrite page(JsonObject payload) throws JsonException {
        return new PageWrite(
                payload.text("filename"),
                payload.text("content"),
                optional(payload, "expectedSha256"),
                optional(payload, "indexDescription"));
    }

    static List<PageWrite> pages(JsonObject payload) throws JsonException {
        if (payload.has("indexUpdates") && !List.of().equals(payload.get("indexUpdates"))) {
            throw payload.invalid("indexUpdates", "is refused, because the index is made from the pages' summaries");
        }
        List<PageWrite> pages = new ArrayList<>();
        for (JsonObject page : payload.objects("pages")) {
            pages.add(page(page));
        }
        return pages;
    }

    private static Optional<String> optional(JsonObject payload, String name) throws JsonException {
        return payload.has(name) ? Optional.of(payload.text(name)) : Optional.empty();
    }

    private static byte[] standardInput(Invocation invocation) {
        // At a terminal, waiting for input would look like a hang.
        return invocation.terminal().canAsk()
                ? new byte[0]
                : invocation.terminal().input(LARGEST + 1, PATIENCE);
    }

    private static byte[] file(Path file) {
        try (InputStream in = Files.newInputStream(file)) {
            return in.readNBytes(LARGEST + 1);
        } catch (IOException e) {
            DiskException failed = new DiskException("read the payload", file, e);
            throw new Failure(failed.getMessage() + ". " + failed.nextStep() + ".", e);
        }
    }
}
