package pibmo.recall.compatibility;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import pibmo.recall.launcher.Needs;
import pibmo.recall.testing.ArchiveInspector;
import pibmo.recall.testing.Laptop;
import pibmo.recall.testing.Trees;

/** Checks that a release keeps working on roots that the current build has written to. */
class ReleasedSharedRootIT {
    private static final String GEMINI_IN_SANDBOX =
            ".cache/.gemini/tmp/orchard/chats/session-2026-03-01T09-00-5a5a5a5a.jsonl";

    @TempDir
    Path folder;

    @ForEachRelease
    void machineThatIsNotUpgradedGoesOnBesideOneThatIs(Release release) throws Exception {
        Build old = release.build();
        Machine desktop = Homes.desktop(folder, old);
        Machine laptop = Homes.laptop(folder, old);
        List<Path> added = upgradeWithMoreSources(laptop);
        String shared = laptop.shared.toString();

        Homes.addChat(desktop, "greengage");
        assertThat(desktop.sync(old).get("warnings")).isEmpty();
        assertThat(desktop.json(old, "verify", "--root", shared).get("problems"))
                .isEmpty();
        assertThat(desktop.json(old, "status").at("/destination/machines").findValuesAsText("name"))
                .contains("laptop", "desktop");
        assertThat(desktop.json(old, "doctor").get("healthy").asBoolean()).isTrue();
        for (String word : List.of("damson", "nashi", "loquat")) {
            assertFinds(desktop, old, word, "laptop");
        }
        Path target = folder.resolve("restored");
        desktop.json(old, "restore", "--all", "--root", shared, "--to", target.toString());
        List<String> restored = new ArrayList<>();
        for (Path file : Trees.files(target)) {
            restored.add(Files.readString(file, StandardCharsets.ISO_8859_1));
        }
        for (Path file : added) {
            String bytes = Files.readString(file, StandardCharsets.ISO_8859_1);
            assertThat(restored.stream().anyMatch(text -> text.startsWith(bytes)))
                    .as("the release restores %s", file)
                    .isTrue();
        }

        laptop.sync(Build.CURRENT);
        assertFinds(laptop, Build.CURRENT, "greengage", "desktop");
        assertThat(laptop.json(Build.CURRENT, "verify", "--root", shared).get("problems"))
                .isEmpty();
        desktop.archive.copyIn(desktop.shared).assertSound();
    }

    @ForEachRelease
    void machineCanGoBackToTheReleaseAndForwardAgain(Release release) throws Exception {
        Build old = release.build();
        Machine laptop = Homes.laptop(folder, old);
        upgradeWithMoreSources(laptop);
        int lines = laptop.archive.ledger().size();

        Path chat = Homes.addChat(laptop, "mulberry");
        // The format lets config.json gain fields, which an earlier release keeps and warns of.
        assertThat(laptop.sync(old).get("warnings"))
                .allMatch(warning -> warning.asText().contains("config.json has a field"));
        assertThat(laptop.json(old, "verify").get("problems")).isEmpty();
        assertThat(laptop.json(old, "verify", "--root", laptop.shared.toString())
                        .get("problems"))
                .isEmpty();
        for (String word : List.of("mulberry", "damson", "nashi", "loquat")) {
            assertFinds(laptop, old, word, "laptop");
        }

        assertThat(laptop.sync(Build.CURRENT).get("warnings")).isEmpty();
        assertFinds(laptop, Build.CURRENT, "mulberry", "laptop");
        // The first release keeps Claude Desktop's conversations, but does not search them.
        assertFinds(laptop, Build.CURRENT, "perry", "laptop");
        for (ArchiveInspector archive : List.of(laptop.archive, laptop.archive.copyIn(laptop.shared))) {
            archive.assertSound();
            assertThat(archive.ledger().stream().skip(lines))
                    .as("what changing builds added to the ledger")
                    .singleElement()
                    .matches(line -> chat.endsWith(line.get("path").asText()));
        }
    }

    @Test
    @Tag("external")
    void firstReleaseRefusesAPackedRootUntouchedAndReadsItsDestinationAndTheUnpackedRoot() throws Exception {
        Build old = Release.all().get(0).build();
        Machine laptop = Homes.laptop(folder, old);
        Path unsent = laptop.home.write(".claude/plans/long.md", Laptop.lines(200, 1));
        laptop.json(Build.CURRENT, "sync", "--pack-after", "0");
        laptop.sync(Build.CURRENT);
        Map<Path, Map<String, Object>> before = Trees.state(laptop.archive.root());

        for (String command : List.of("sync", "verify", "index", "list", "restore --all")) {
            assertThat(laptop.run(old, command.split(" ")).expect(1).err()).contains("has format 2", "Upgrade Recall");
        }

        assertThat(Trees.state(laptop.archive.root())).isEqualTo(before);
        assertThat(laptop.json(old, "verify", "--root", laptop.shared.toString())
                        .get("problems"))
                .isEmpty();
        assertThat(laptop.archive.copyIn(laptop.shared).raw("claude/plans/long.md"))
                .hasSameBinaryContentAs(unsent);
        laptop.json(Build.CURRENT, "unpack");
        assertThat(laptop.sync(old).get("mended").asInt()).isZero();
        assertThat(laptop.json(old, "verify").get("problems")).isEmpty();
    }

    /** Has the current build archive a journal, a new conversation, and files from places that the first release missed. */
    private static List<Path> upgradeWithMoreSources(Machine laptop) throws IOException, InterruptedException {
        List<Path> added = new ArrayList<>();
        laptop.json(Build.CURRENT, "remember", "Prune in winter");
        String note = laptop.json(Build.CURRENT, "remember", "Prune in June")
                .get("ref")
                .asText();
        laptop.sync(Build.CURRENT);
        laptop.json(Build.CURRENT, "forget", note, "--yes");
        added.add(Homes.addChat(laptop, "damson"));
        added.add(laptop.home.write(".claude/paste-cache/5a5a5a5a5a5a5a5a.txt", "a pasted stack trace"));
        added.add(laptop.home.write(GEMINI_IN_SANDBOX, """
            {"sessionId":"5a5a5a5a-0000-4000-8000-000000000005","projectHash":"5a5a","startTime":"2026-03-01T09:00:00Z","lastUpdated":"2026-03-01T09:00:00Z"}
            {"id":"m1","timestamp":"2026-03-01T09:00:00Z","type":"user","content":[{"text":"When is the loquat ripe?"}]}
            """));
        for (String name : List.of("18-other-homes-a", "18-other-homes-b")) {
            Path home = Needs.shared("data/cases/" + name + "/home");
            for (Path file : Trees.files(home)) {
                added.add(laptop.home.write("." + home.relativize(file), Files.readAllBytes(file)));
            }
        }

        // A release that took this folder for an ordinary source would archive the file after a downgrade.
        laptop.home.write(
                ".config/Claude/local-agent-mode-sessions/org/account/local_1/.claude/settings.json",
                "{\"token\":\"DUMMY\"}");

        laptop.sync(Build.CURRENT);

        List<String> hashes = laptop.archive.copyIn(laptop.shared).ledger().stream()
                .map(line -> line.path("sha256").asText())
                .toList();
        for (Path file : added) {
            assertThat(hashes.contains(ArchiveInspector.sha256(Files.readAllBytes(file))))
                    .as("the shared root has %s", file)
                    .isTrue();
        }
        return added;
    }

    private static void assertFinds(Machine machine, Build build, String word, String where)
            throws IOException, InterruptedException {
        JsonNode hit = machine.json(build, "search", word).at("/hits/0");
        assertThat(hit.get("machine").asText()).isEqualTo(where);
        assertThat(hit.get("snippet").asText()).containsIgnoringCase(word);
    }
}
