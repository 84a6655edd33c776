package pibmo.recall.memory.vault;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import pibmo.recall.agent.json.Json;

class ReadingTest extends InARepository {
    @Test
    void vaultIsFoundFromAnyFolderOfItsRepositoryAndNoOther() throws IOException {
        home.write("shop/src/main/a.txt", "");
        home.write("shop/vendor/.git", "gitdir: elsewhere");

        assertThat(Vault.around(host, home.path("shop/src/main")).map(Vault::workspace))
                .contains(home.path("shop"));
        assertThat(Vault.around(host, home.path("shop/vendor"))).isEmpty();
        assertThat(Vault.around(host, home.path("shop/gone"))).isEmpty();
    }

    @Test
    void readingSkipsInvalidPagesAndNeitherLocksNorWrites() throws IOException {
        put("pages/a.md", page("One", ""));
        put("pages/bad.md", "One without front matter");
        home.write("shop/.echoes-vault/lock", "1-0\n");
        Map<Path, String> before = snapshot();

        assertThat(vault.index()).containsExactly(new IndexLine("a", "One", "active"));
        assertThat(vault.search("one", 10).results()).hasSize(2);
        assertThat(vault.health().advice()).anyMatch(line -> line.startsWith("bad.md: it has no front matter"));
        assertThat(snapshot()).isEqualTo(before);
    }

    @Test
    void searchFoldsCaseAndListsPagesBeforeTheLatestEntries() throws IOException {
        put("pages/a.md", page("One", "  Die Straße  "));
        put("daily/2019-01-01.md", "strasse, old");
        put("daily/2019-02-02/b.md", "x\r\nSTRASSE, new");

        assertThat(vault.search("Strasse", 3).results())
                .containsExactly(
                        new LineMatches.Match("EchoesVault/pages/a.md", 7, "Die Straße"),
                        new LineMatches.Match("EchoesVault/daily/2019-02-02/b.md", 2, "STRASSE, new"),
                        new LineMatches.Match("EchoesVault/daily/2019-01-01.md", 1, "strasse, old"));
        assertThat(vault.search("Strasse", 3).truncated()).isFalse();
        assertThat(vault.search("Strasse", 2).truncated()).isTrue();
    }

    @Test
    void secretThatAnotherWriterLeftIsMasked() throws IOException {
        put("pages/a.md", page("Use " + TOKEN, ""));
        put("daily/2019-01-01.md", TOKEN);

        assertThat(vault.index()).extracting(IndexLine::summary).containsExactly("Use [masked]");
        assertThat(vault.search("ghp_", 10).results()).isEmpty();
        assertThat(vault.page("a").text() + vault.start(3, 8000).text()).doesNotContain(TOKEN);
    }

    @Test
    void invalidFilesDoNotBlockStartAndTheIndexIsLeftAlone() throws IOException {
        create("a", "One");
        String index = read("index.md");
        put("pages/bad.md", "<<<<<<< HEAD");
        home.write("shop/EchoesVault/daily/latin1.md", new byte[] {(byte) 0xE9});
        vault.append("Yesterday's work");

        StartContext context = vault.start(3, 8000);

        assertThat(context.text()).contains("- [[a]]: One", "Yesterday's work", "Invalid files: 2");
        assertThat(context.warnings()).hasSize(2);
        assertThat(context.truncated()).isFalse();
        assertThat(read("index.md")).isEqualTo(index);
    }

    @ParameterizedTest
    @ValueSource(ints = {600, 777, 2000, 8000})
    void startStaysWithinItsBudgetAndKeepsTheLatestEntry(int budget) throws IOException {
        put("pages/a.md", page("Old", "").replace("active", "deprecated"));
        for (int i = 0; i < 60; i++) {
            put("pages/p" + i + ".md", page("word ".repeat(30), ""));
            put("daily/2019-01-01/" + (100 + i) + ".md", "Entry " + i + " " + "😀".repeat(2000));
        }

        StartContext context = vault.start(10, budget);

        assertThat(context.text().length()).isBetween(budget - 10, budget);
        assertThat(context.text()).contains("[[p0]]", "more;", "Entry 59").doesNotContain("DEPRECATED");
        assertThat(context.truncated()).isTrue();
    }

    @Test
    void healthListsEachKindOfProblem() throws IOException {
        put("pages/new.md", page("One", ""));
        put("index.md", "- [[gone]]: A\n- [[gone]]:\n");
        put("raw/notes.md", "a\n=======\nb");
        home.link("shop/EchoesVault/assets/out", home.folder());
        home.delete("shop/.echoes-vault/state.json");

        Health health = vault.health();

        assertThat(Json.compact(health.json()))
                .contains(
                        "\"orphanPages\":[\"new\"]",
                        "\"missingPages\":[\"gone\"]",
                        "\"duplicateIndexEntries\":[\"gone\"]",
                        "\"emptyDescriptions\":[\"gone\"]",
                        "\"conflictMarkers\":[\"raw/notes.md\"]",
                        "\"symbolicLinks\":[\"assets/out\"]",
                        "\"symlinks\":[\"assets/out\"],\"unreadableFiles\":[]",
                        "\"generatedIndex\":true,\"protocolVersion\":\"1.0.0\",\"engineVersion\":\"1.1.1\"",
                        "\"needsRefresh\":true",
                        "\"integrity\":\"attention\",\"issueCount\":8");
        assertThat(health.advice()).hasSize(4);
    }
}
