package pibmo.recall.agent.sync;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import pibmo.recall.agent.root.Outcome;
import pibmo.recall.testing.ArchiveInspector;
import pibmo.recall.testing.OnALaptop;

class OddNamesTest extends OnALaptop {
    @AfterEach
    void archiveIsSoundAndARebuiltDatabaseAgrees() throws IOException {
        archive.assertSound();
        List<JsonNode> ledger = archive.ledger();
        Files.delete(laptop.root.database());
        assertThat(laptop.counts()).matches("\\d+ unchanged");
        assertThat(archive.ledger()).isEqualTo(ledger);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "Bücher 請求 🙂.md",
                "Bu\u0308cher.md",
                "a\nb\u001b[31m\u2028.md",
                "100% \"sure\"?#'.md",
                "-rf",
                "\uFFFD",
                " ."
            })
    void awkwardNameKeepsItsOwnPath(String name) throws IOException {
        laptop.write("claude/" + name, "one");
        laptop.sync();
        laptop.write("claude/" + name, "two");
        laptop.sync();

        assertThat(archive.raw("claude/" + name)).hasContent("one");
        assertThat(archive.texts("claude/" + name)).containsExactly("one", "two");
    }

    @Test
    @EnabledOnOs(OS.LINUX)
    void namesThatAreNotUtf8RoundTripAndStayApart() throws IOException {
        Path folder = laptop.write("claude/plain", "").getParent();
        Files.writeString(Path.of(URI.create(folder.toUri() + "caf%E9.md")), "latin-1");
        Files.writeString(Path.of(URI.create(folder.toUri() + "caf%FF.md")), "another");
        laptop.sync();

        assertThat(Files.readString(Path.of(URI.create(archive.raw("claude").toUri() + "caf%E9.md"))))
                .isEqualTo("latin-1");
        assertThat(archive.ledger())
                .extracting(line -> line.path("path_hex").asText())
                .containsOnly("636166e92e6d64", "636166ff2e6d64", "");
    }

    @Test
    void fileTurnedFolderAndFolderTurnedFileGoToOdd() throws IOException {
        laptop.write("claude/a", "file");
        laptop.write("claude/b/inner", "in a folder");
        laptop.sync();
        laptop.delete("claude");
        laptop.write("claude/a/inner", "now in a folder");
        laptop.write("claude/b", "now a file");
        Report report = laptop.sync();

        assertThat(report.run().outcome()).isEqualTo(Outcome.OK);
        assertThat(report.warnings()).hasSize(2).allMatch(warning -> warning.contains("is kept as odd/claude/"));
        assertThat(archive.texts("claude/a/inner")).containsExactly("now in a folder");
        assertThat(archive.texts("claude/b")).containsExactly("now a file");
        assertThat(archive.actions("claude/a")).containsExactly("copied", "vanished");
        assertThat(archive.actions("claude/b/inner")).containsExactly("copied", "vanished");
    }

    @Test
    void sourceNamedLikeAForkNeverMixesWithTheRealOne() throws IOException {
        String lookalike = "claude/a.fork-"
                + ArchiveInspector.sha256("two".getBytes(UTF_8)).substring(0, 8) + ".md";
        laptop.write("claude/a.md", "one");
        laptop.sync();
        laptop.write("claude/a.md", "two");
        laptop.sync();
        laptop.write(lookalike, "two, and more");
        laptop.sync();
        laptop.write(lookalike, "rewritten");
        laptop.sync();

        assertThat(archive.raw(lookalike)).hasContent("two");
        assertThat(archive.texts(lookalike)).containsExactly("two, and more", "rewritten");
        assertThat(archive.versions(lookalike)).allMatch(path -> path.toString().contains("/odd/claude/"));
    }

    @Test
    void forkOfTheLongestNameGoesToOddAndGrowsThere() throws IOException {
        String file = "claude/" + "é".repeat(124) + "x.jsonl";
        laptop.write(file, "one");
        laptop.sync();
        laptop.write(file, "two");
        assertThat(laptop.sync().warnings()).anyMatch(warning -> warning.contains("too long"));
        laptop.append(file, "+");
        laptop.sync();

        assertThat(archive.versions(file).get(0)).isEqualTo(archive.raw(file));
        assertThat(archive.texts(file)).containsExactly("one", "two+");
    }
}
