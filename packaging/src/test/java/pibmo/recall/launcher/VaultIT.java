package pibmo.recall.launcher;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Runs {@code recall vault} on a vault that the format's own engine wrote, and with several writers at once. */
@Tag("external")
class VaultIT extends InAShell {
    private Result vault(String... arguments) throws IOException, InterruptedException {
        return start(arguments).finish();
    }

    private Shell.Running start(String... arguments) throws IOException {
        return shell.start(Stream.concat(
                        Stream.of(
                                Shell.RECALL,
                                "vault",
                                "--workspace",
                                home.folder().toString()),
                        Stream.of(arguments))
                .toArray(String[]::new));
    }

    private static String pagePayload(String name) {
        return "{\"filename\": \"" + name + "\", \"content\": \"---\\ntype: note\\nstack: []\\nstatus: active\\n"
                + "summary: About " + name + "\\n---\\nBody\"}";
    }

    @Test
    void indexMarkerAndStateMatchTheEnginesByteForByte() throws Exception {
        Path sample = Needs.shared("data/echoes-vault");
        try (Stream<Path> paths = Files.walk(sample)) {
            for (Path file : paths.filter(Files::isRegularFile).toList()) {
                home.write(sample.relativize(file).toString(), Files.readAllBytes(file));
            }
        }
        home.delete("EchoesVault/index.md");

        assertThat(vault("rebuild-index", "--json")
                        .expect(0)
                        .json()
                        .path("rebuilt")
                        .asBoolean())
                .isTrue();
        home.delete("EchoesVault/.echoes-vault.json");
        vault("init").expect(0);

        for (String file :
                List.of("EchoesVault/index.md", "EchoesVault/.echoes-vault.json", ".echoes-vault/state.json")) {
            assertThat(home.path(file)).hasSameBinaryContentAs(sample.resolve(file));
        }
        assertThat(vault("status").expect(0).out()).contains("is healthy", "Pages: 2 (1 deprecated)");
        assertThat(vault("start").expect(0).out()).contains("- [[auth-old]]: DEPRECATED — Old way", "note zeta");
        assertThat(vault("search", "ZETA").expect(0).out()).endsWith("fa9b0e07.md:5: note zeta\n");
        assertThat(vault("hash", "absent", "--json").expect(5).json().path("ok").asBoolean(true))
                .isFalse();
    }

    @Test
    void eightWritersAtOnceLoseNoPage() throws Exception {
        vault("init").expect(0);
        List<Shell.Running> writers = new ArrayList<>();
        for (int i = 0; i < 8; i++) {
            Path payload = home.write(
                    i + ".json", "{\"dailySummary\": \"Done\", \"pages\": [" + pagePayload("page-" + i) + "]}");
            writers.add(start("end", "--confirm-explicit-user-end", "--payload", payload.toString()));
        }

        for (Shell.Running writer : writers) {
            writer.finish().expect(0);
        }

        assertThat(Files.readAllLines(home.path("EchoesVault/index.md")))
                .containsSequence(IntStream.range(0, 8)
                        .mapToObj(i -> "- [[page-" + i + "]]: About page-" + i)
                        .toList());
        JsonNode health = vault("status", "--json").expect(0).json().path("health");
        assertThat(health.path("integrity").asText()).isEqualTo("healthy");
        assertThat(health.path("totalDailyLogs").asInt()).isEqualTo(8);
        assertThat(home.path(".echoes-vault/lock")).doesNotExist();
    }

    @Test
    void payloadMayComeOnStandardInputAndABadOneIsExplained() throws Exception {
        assertThat(vault("start").expect(1).err()).contains("recall vault init");
        vault("init").expect(0);
        home.write("page.json", "\uFEFF" + pagePayload("auth").replace("\\n", "\\r\\n") + "\r\n");

        JsonNode written = shell.script("cd; recall vault upsert --json <page.json")
                .expect(0)
                .json();

        assertThat(vault("hash", "auth.md").expect(0).out())
                .isEqualTo(written.path("sha256").asText() + "\n");
        assertThat(vault("append").expect(2).err()).contains("no payload", "--payload FILE");
        assertThat(vault("append", "--payload", "~/page.json").expect(2).err()).contains("\"entry\" is missing");
        assertThat(vault("end", "--payload", "~/page.json").expect(2).err()).contains("--confirm-explicit-user-end");
    }
}
