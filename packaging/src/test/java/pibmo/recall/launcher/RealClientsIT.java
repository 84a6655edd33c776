package pibmo.recall.launcher;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import pibmo.recall.agent.disk.Sqlite;
import pibmo.recall.testing.Trees;

/** What the real clients wrote, replayed stage by stage. */
@Tag("external")
class RealClientsIT extends InAShell {
    private static final Pattern TRANSCRIPT = Pattern.compile(
            "claude/(projects/.*|history.jsonl)|codex/((archived_)?sessions/.*|history.jsonl|session_index.jsonl)"
                    + "|gemini/tmp/.*");

    private record Seen(String file, byte[] state) {}

    private final List<Seen> everHeld = new ArrayList<>();
    private final Map<String, List<String>> forksByStage = new HashMap<>();

    @Test
    void currentClientsThroughRewindCompactionCompressionAndRetention() throws Exception {
        replay("01", "02", "03", "04", "05", "06", "07", "08", "09", "10", "11", "12", "13");

        assertThat(goneFromTheSources())
                .anyMatch(file -> file.endsWith("aaaa1111.jsonl"))
                .anyMatch(file -> file.endsWith(".zst"));
        assertThat(forksByStage.values().stream().flatMap(List::stream)).noneMatch(file -> file.endsWith(".jsonl"));
        assertThat(filesWithSecrets()).isEmpty();
    }

    @Test
    void oldClientsAndCodexMigration() throws Exception {
        replay("L1", "L2", "L3", "L4");

        assertThat(forksByStage.get("L4")).singleElement().asString().startsWith("codex/sessions/");
        String rollout = forksByStage.get("L4").get(0);
        assertThat(Files.size(archive.versions(rollout).get(1))).isLessThan(Files.size(archive.raw(rollout)));
        assertThat(filesWithSecrets()).isNotEmpty().isSubsetOf(archive.versions(rollout));
    }

    @Test
    void claudeGarbageCollection() throws Exception {
        replay("G1", "G2");

        assertThat(forksByStage.get("G2")).singleElement().asString().startsWith("claude/projects/");
        String chat = forksByStage.get("G2").get(0);
        assertThat(Files.size(archive.versions(chat).get(1))).isLessThan(Files.size(archive.raw(chat)));
        assertThat(filesWithSecrets()).isEmpty();
    }

    @Test
    void claudeRetentionSweep() throws Exception {
        replay("R1", "R2");

        assertThat(goneFromTheSources()).anyMatch(file -> file.endsWith("11111111-4821-4000-8000-000000000001.jsonl"));
        assertThat(filesWithSecrets()).isEmpty();
    }

    @Test
    void publicTranscriptsAreAllKeptAndAntigravitysDatabasesOpen() throws Exception {
        Path data = Needs.shared("data/public/home");
        for (String client : List.of("claude", "codex", "gemini")) {
            Trees.copy(data.resolve(client), home.path("." + client));
        }
        assertThat(shell.recall("sync", "--json").expect(0).json().get("copied").asInt())
                .isEqualTo(Trees.files(data).size());

        List<JsonNode> snapshots =
                archive.ledger().stream().filter(line -> line.has("snapshot")).toList();
        assertThat(snapshots).hasSize(2);
        for (JsonNode line : snapshots) {
            try (Sqlite db = Sqlite.openReadOnly(
                    archive.subtree().resolve(line.get("stored").asText()))) {
                assertThat(db.number("SELECT count(*) FROM steps")).isPositive();
            }
        }
        archive.assertSound();
    }

    private void replay(String... stages) throws Exception {
        Needs.programs("zstd");
        shell.environment.put(
                "REPLAY", Needs.shared("data/client-stages/replay").toString());
        for (String stage : stages) {
            shell.script("bash \"$REPLAY\" ~ " + stage).expect(0);
            for (Path file : Trees.files(home.folder())) {
                String name = home.folder().relativize(file).toString().substring(1);
                if (TRANSCRIPT.matcher(name).matches()) {
                    everHeld.add(new Seen(name, Files.readAllBytes(file)));
                }
            }
            int lines = Files.exists(archive.root()) ? archive.ledger().size() : 0;
            shell.recall("sync").expect(0);
            forksByStage.put(
                    stage,
                    archive.ledger().stream()
                            .skip(lines)
                            .filter(line -> line.get("action").asText().equals("forked"))
                            .map(line -> line.get("source").asText() + "/"
                                    + line.get("path").asText())
                            .toList());

            var raw = Trees.state(archive.subtree().resolve("raw"));
            assertThat(shell.recall("sync", "--json")
                            .expect(0)
                            .json()
                            .get("bytes_written")
                            .asLong())
                    .isZero();
            assertThat(Trees.state(archive.subtree().resolve("raw"))).isEqualTo(raw);
            archive.assertSound();
        }
        assertThat(everHeld).isNotEmpty();
        for (Seen seen : everHeld) {
            assertThat(archive.canReadBack(seen.file(), seen.state()))
                    .as("%s at %d bytes", seen.file(), seen.state().length)
                    .isTrue();
        }
    }

    private Stream<String> goneFromTheSources() {
        return everHeld.stream().map(Seen::file).filter(file -> Files.notExists(home.path("." + file)));
    }

    private List<Path> filesWithSecrets() throws IOException {
        List<Path> found = new ArrayList<>();
        for (Path file : Trees.files(archive.root())) {
            if (new String(Files.readAllBytes(file), US_ASCII).contains("DUMMY")) {
                found.add(file);
            }
        }
        return found;
    }
}
