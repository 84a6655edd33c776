package pibmo.recall.compatibility;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import pibmo.recall.launcher.Needs;
import pibmo.recall.testing.ArchiveInspector;
import pibmo.recall.testing.Trees;

/** Checks that what a release stored opens whole. */
class ReleasedArchiveIT {
    /** Files that the first release archived, and that the rules have excluded since. */
    private static final List<String> EXCLUDED_SINCE = List.of(
            "gemini/tmp/shop/bug-memory-1798173433.heapsnapshot",
            "gemini/whisper_models/ggml-base.en.bin",
            "gemini/bin/litert/lit.linux_x86_64",
            "claude/core.4821",
            "claude/remote/ccd-cli/2.1.358",
            "claude/remote/srv/9c1d22e7/server",
            "claude/security/agent-sdk-venv/pyvenv.cfg",
            "claude/security/agent-sdk-venv/lib/python3.12/site-packages/sdk/client.py",
            "claude/tools/Helper.app/Contents/MacOS/helper",
            "codex/plugins/.plugin-appserver/codex",
            "codex/sqlite/state_5.sqlite",
            "codex/db-backups/1798173433/state_5.sqlite");

    @TempDir
    Path folder;

    @ForEachRelease
    void archiveSyncsVerifiesAndRestoresAsBefore(Release release) throws Exception {
        Build old = release.build();
        Machine laptop = Homes.laptop(folder, old);
        assertThat(laptop.json(old, "config").get("format").asInt()).isEqualTo(release.format());
        assertThat(laptop.archive.ledger())
                .extracting(line -> line.get("action").asText())
                .contains("appended", "forked", "vanished");
        assertThat(laptop.archive.ledger()).anyMatch(line -> line.has("snapshot"));
        List<JsonNode> ledger = laptop.archive.ledger();
        Map<Path, String> restored = restoreAll(laptop, old, laptop.archive.root());
        assertThat(restored).isNotEmpty();
        int files = laptop.json(old, "verify").get("files").asInt();

        assertThat(laptop.json(Build.CURRENT, "verify").get("files").asInt()).isEqualTo(files);
        JsonNode sync = laptop.sync(Build.CURRENT);

        assertThat(List.of("appended", "forked", "vanished", "mended"))
                .allSatisfy(
                        count -> assertThat(sync.get(count).asInt()).as(count).isZero());
        assertThat(sync.at("/consolidation/set_aside").asInt()).isZero();
        for (ArchiveInspector archive : List.of(laptop.archive, laptop.archive.copyIn(laptop.shared))) {
            archive.assertSound();
            assertThat(archive.ledger()).startsWith(ledger.toArray(JsonNode[]::new));
            assertThat(laptop.json(
                                    Build.CURRENT,
                                    "verify",
                                    "--root",
                                    archive.root().toString())
                            .get("problems"))
                    .isEmpty();
            assertThat(restoreAll(laptop, Build.CURRENT, archive.root())).containsAllEntriesOf(restored);
        }
    }

    @Test
    @Tag("external")
    void filesThatAreExcludedSinceStayConsolidateAndRestoreAndHaveNotVanished() throws Exception {
        Build old = Release.all().get(0).build();
        Machine laptop = new Machine(folder, "laptop");
        Homes.addChat(laptop, "medlar");
        Map<String, byte[]> archived = new LinkedHashMap<>();
        for (String file : EXCLUDED_SINCE) {
            laptop.home.write(
                    "." + file, file.endsWith(".sqlite") ? database() : file.getBytes(StandardCharsets.UTF_8));
        }
        laptop.sync(old);
        for (String file : EXCLUDED_SINCE) {
            archived.put(file, Files.readAllBytes(laptop.archive.raw(file)));
            laptop.home.append("." + file, "what a later run must not take");
        }

        Path backup = folder.resolve("backup");
        assertThat(laptop.sync(Build.CURRENT).get("vanished").asInt()).isZero();
        laptop.json(Build.CURRENT, "sync", "--rescan", "--consolidate", backup.toString());

        assertThat(laptop.json(Build.CURRENT, "status").get("only_here").asInt())
                .isZero();
        for (Path root : List.of(laptop.archive.root(), laptop.shared, backup)) {
            assertThat(laptop.json(Build.CURRENT, "verify", "--root", root.toString())
                            .get("problems"))
                    .isEmpty();
            for (String file : EXCLUDED_SINCE) {
                assertThat(laptop.archive.copyIn(root).actions(file))
                        .as("the ledger about %s", file)
                        .containsExactly("copied");
            }
        }
        for (String file : EXCLUDED_SINCE) {
            Path path = laptop.home.path("." + file);
            Files.delete(path);
            laptop.json(Build.CURRENT, "restore", path.toString());
            assertThat(path).hasBinaryContent(archived.get(file));
        }
        assertThat(restoreAll(laptop, Build.CURRENT, backup).keySet())
                .containsAll(
                        EXCLUDED_SINCE.stream().map(file -> Path.of("." + file)).toList());
    }

    private static byte[] database() throws IOException {
        return Files.readAllBytes(Needs.shared("data/client-stages/stages/01-new/codex/state_5.sqlite"));
    }

    /** Restores everything into a new folder, and returns each file's hash. */
    private Map<Path, String> restoreAll(Machine machine, Build build, Path root)
            throws IOException, InterruptedException {
        Path target = Files.createTempDirectory(folder, "restored");
        machine.json(build, "restore", "--all", "--root", root.toString(), "--to", target.toString());
        Map<Path, String> hashes = new TreeMap<>();
        for (Path file : Trees.files(target)) {
            // A restore gives a Gemini chat the present time, so that Gemini does not delete it.
            String bytes =
                    Files.readString(file, StandardCharsets.ISO_8859_1).replaceAll("\"lastUpdated\": ?\"[^\"]*\"", "");
            hashes.put(target.relativize(file), ArchiveInspector.sha256(bytes.getBytes(StandardCharsets.ISO_8859_1)));
        }
        return hashes;
    }
}
