package pibmo.recall.memory.vault;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class WritingTest extends InARepository {
    @Test
    void emptyIndexHasTheFormatsDigest() {
        assertThat(vault.rebuildIndex().sha256())
                .isEqualTo("b7782276c232f7a8dcd75f971d06b199ec4a26d4be42c810fe7e9e036e2906de");
    }

    @Test
    void indexIsOrderedByFoldedFileNameAndCodePoint() throws IOException {
        for (String name : List.of("😀", "auth", "Zoo.md", "auth-old", "ａ", "ßa", "st")) {
            create(name, "S");
        }

        assertThat(IndexFile.rows(Workspace.of(vault.workspace())))
                .extracting(IndexFile.Row::name)
                .containsExactly("auth-old", "auth", "ßa", "st", "Zoo", "ａ", "😀");
        assertThat(read("index.md")).contains("## Pages\n\n- [[auth-old]]: S\n").endsWith("]]: S\n");
    }

    @Test
    void pageIsReplacedOnlyWithItsCurrentHash() throws IOException {
        String first = create("auth", "One").sha256();
        assertRefusedUnwritten(() -> create("auth", "Two"), "exists", "expectedSha256");

        Written.Page second = vault.upsert(PageWrite.replacing("auth.md", page("One", "New"), first));

        assertThat(second.created()).isFalse();
        assertThat(second.indexChanged()).isFalse();
        assertThat(read("pages/auth.md")).endsWith("New\n");
        assertRefusedUnwritten(() -> vault.upsert(PageWrite.replacing("auth", page("Three", ""), first)), "changed");
    }

    @Test
    void reportedHashHoldsForContentWithCrLfAndByteOrderMark() throws IOException {
        Written.Page written = vault.upsert(
                PageWrite.creating("auth", "\uFEFF" + page("One", "Body").replace("\n", "\r\n")));

        assertThat(read("pages/auth.md")).isEqualTo(page("One", "Body"));
        put("pages/auth.md", page("One", "Body").replace("\n", "\r\n"));
        assertThat(vault.page("auth").sha256()).isEqualTo(written.sha256());
    }

    @Test
    void replacementKeepsTheFilesNameAndMode() throws IOException {
        Path file = put("pages/cafe\u0301.MD", page("One", ""));
        Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rw-rw-r--"));

        vault.upsert(
                PageWrite.replacing("café", page("Two", ""), vault.page("café").sha256()));

        assertThat(file).content().contains("Two");
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(file)))
                .isEqualTo("rw-rw-r--");
        assertThat(vault.index()).containsExactly(new IndexLine("café", "Two", "active"));
    }

    @Test
    void deprecatedPageIsMarkedOnce() throws IOException {
        vault.upsert(PageWrite.creating("a", page("Old way", "").replace("active", "Deprecated")));
        vault.upsert(PageWrite.creating("b", page("Deprecated: see a", "").replace("active", "deprecated")));

        assertThat(read("index.md")).endsWith("- [[a]]: DEPRECATED — Old way\n- [[b]]: Deprecated: see a\n");
    }

    @ParameterizedTest
    @ValueSource(strings = {" ", ".md", "../up", "a/b", "a\\b", ".hidden", "a]b", "a\nb", "AUTH"})
    void unfitNameIsRefused(String name) throws IOException {
        create("auth", "One");

        assertRefusedUnwritten(() -> create(name, "Two"), "name");
    }

    @Test
    void longestNameCanBeWritten() throws IOException {
        assertThat(create("a".repeat(238), "One").file()).exists();
        assertRefusedUnwritten(() -> create("b".repeat(239), "One"), "shorter");
    }

    @Test
    void promotedNoteIsNamedAfterWholeWords() {
        vault.promote("", "Cafe\u0301: ⚠\uFE0F हिन्दी!", page("One", ""));

        assertThat(vault.index()).extracting(IndexLine::name).containsExactly("café-हिन्दी");
    }

    @Test
    void promotionWithoutAFreeNameAsksForOne() throws IOException {
        create("auth", "One");

        assertRefusedUnwritten(() -> vault.promote("", "Auth", page("Two", "")), "exists", "--name");
        assertRefusedUnwritten(() -> vault.promote("", "???", page("Two", "")), "title", "--name");
        assertThat(vault.promote("other", "Auth", page("Two", "")).created()).isTrue();
    }

    @Test
    void descriptionBecomesTheSummaryButMustNotContradictOne() throws IOException {
        String old = "---\ntype: a\nstack: []\nstatus: b\n---\nBody";
        vault.upsert(new PageWrite("a", old, Optional.empty(), Optional.of("- [[a]]: Say \"é\"")));

        assertThat(read("pages/a.md")).endsWith("status: b\nsummary: \"Say \\\"é\\\"\"\n---\nBody\n");
        assertRefusedUnwritten(
                () -> vault.upsert(new PageWrite("b", old, Optional.empty(), Optional.of("- [[a]]: X"))),
                "another page");
        assertRefusedUnwritten(
                () -> vault.upsert(new PageWrite("b", page("One", ""), Optional.empty(), Optional.of("Two"))),
                "differs");
        assertRefusedUnwritten(() -> vault.upsert(PageWrite.creating("b", old)), "lacks summary");
    }

    @Test
    void invalidPageBlocksOtherPagesUntilItIsReplaced() throws IOException {
        put("pages/bad.md", "no front matter");
        assertRefusedUnwritten(() -> create("good", "One"), "bad.md", "front matter");

        vault.upsert(
                PageWrite.replacing("bad", page("Mended", ""), vault.page("bad").sha256()));

        assertThat(create("good", "One").indexChanged()).isTrue();
    }

    @Test
    void entryIsNamedInUtcAndHeadedInLocalTime() {
        Path file = vault.byAgent(" My Agent! ").append(" Done\r\n").file();

        assertThat(file.toString())
                .matches(".*/daily/2020-03-09/20200309T233000123456Z-scratchpad-my-agent-[0-9a-f]{8}\\.md");
        assertThat(file)
                .content(UTF_8)
                .isEqualTo("### Scratchpad — 2020-03-10T01:30:00+02:00\n\nAgent: `my-agent`\n\nDone\n");
    }

    @Test
    void endWritesPagesEntryAndState() throws IOException {
        vault.byAgent("bot").start(3, 8000);

        Path entry = vault.end("Done", List.of(PageWrite.creating("a", page("One", ""))))
                .file();

        assertThat(entry).content(UTF_8).isEqualTo("### Session — 2020-03-10T01:30:00+02:00\n\nDone\n");
        assertThat(read("index.md")).endsWith("- [[a]]: One\n");
        assertThat(read("../.echoes-vault/state.json"))
                .contains("\"saved\": true", "\"started\": true", "\"totalDailyLogs\": 1", "\"agent\": \"bot\"");
        assertThat(vault.health().advice()).isEmpty();
    }

    @Test
    void refusedEndWritesNothing() throws IOException {
        PageWrite good = PageWrite.creating("a", page("One", ""));
        create("taken", "One");

        assertRefusedUnwritten(() -> vault.byAgent("!!").end("Done", List.of(good)), "agent");
        assertRefusedUnwritten(() -> vault.end(" ", List.of(good)), "empty");
        assertRefusedUnwritten(() -> vault.end("A\n=======", List.of(good)), "conflict marker");
        assertRefusedUnwritten(() -> vault.end("Done", List.of(good, good)), "twice");
        assertRefusedUnwritten(
                () -> vault.end("Done", List.of(good, PageWrite.creating("taken", page("Two", "")))), "exists");
        put("daily/2020-03-09", "a file where the day's folder belongs");
        assertRefusedUnwritten(() -> vault.end("Done", List.of(good)), "2020-03-09");
    }

    @Test
    void secretIsRefusedByItsKind() throws IOException {
        assertRefusedUnwritten(
                () -> vault.upsert(PageWrite.creating("a", page("One", TOKEN))), "github token in line 7");
        assertRefusedUnwritten(() -> create("a", "\"\\u0067" + TOKEN.substring(1) + "\""), "github token");
        assertRefusedUnwritten(() -> create(TOKEN, "One"), "github token");
        assertRefusedUnwritten(() -> vault.append("Use " + TOKEN), "github token");
        assertRefusedUnwritten(() -> vault.end(TOKEN, List.of()), "github token");
    }

    @ParameterizedTest
    @ValueSource(strings = {"EchoesVault", "EchoesVault/pages", "EchoesVault/daily", ".echoes-vault"})
    void folderThatLeadsOutOfTheWorkspaceIsRefused(String folder) throws IOException {
        Files.move(home.path("shop/" + folder), home.path("outside"));
        home.link("shop/" + folder, home.path("outside"));

        assertRefusedUnwritten(() -> vault.end("Done", List.of(PageWrite.creating("a", page("One", "")))), "link");
        assertRefusedUnwritten(vault::init, "link");
    }

    @Test
    void linkedFileIsNeitherReadNorReplaced() throws IOException {
        home.link("shop/EchoesVault/pages/a.md", home.write("private.md", page("Private", "")));

        assertThat(vault.index()).isEmpty();
        assertThat(vault.search("Private", 1).results()).isEmpty();
        assertRefusedUnwritten(() -> create("a", "One"), "is a link");
    }

    @Test
    void draftOfAKilledWriterIsRemoved() throws IOException {
        Path draft = put("pages/.a.md.0123abcd.tmp", "half");
        Path other = put("pages/.a.md.tmp", "an editor's");

        vault.append("Done");

        assertThat(draft).doesNotExist();
        assertThat(other).exists();
    }
}
