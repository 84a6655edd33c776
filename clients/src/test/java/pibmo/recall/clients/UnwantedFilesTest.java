package pibmo.recall.clients;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.RandomAccessFile;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import pibmo.recall.testing.clients.WithTheClients;

/** What a walk leaves out by its content, and the warning about what no rule knows. */
class UnwantedFilesTest extends WithTheClients {
    @Test
    void virtualEnvironmentOfAnyNameStaysOutUnlessItIsAmongTranscripts() throws IOException {
        for (String folder : List.of("claude/tools/py3", "gemini/antigravity/scratch/env", "gemini/tmp/venv")) {
            laptop.write(folder + "/pyvenv.cfg", "home = /usr/bin");
            laptop.write(folder + "/data.bin", "x");
        }
        laptop.write("codex/tools/conda/conda-meta/history", "x");
        laptop.write("codex/tools/conda/ssl/cert", "x");

        laptop.sync();

        assertThat(archive.storedFiles())
                .containsExactlyInAnyOrder(
                        archive.raw("gemini/tmp/venv/pyvenv.cfg"), archive.raw("gemini/tmp/venv/data.bin"));
        laptop.edit((edits, config) -> edits.addInclusion(config, "claude/tools"));
        assertThat(laptop.counts()).startsWith("2 copied");
    }

    @Test
    void applicationStaysOutButNotAFolderThatIsOnlyNamedLikeOne() throws IOException {
        laptop.write("codex/computer-use/Computer Use.app/Contents/MacOS/x", "x");
        laptop.write("claude/skills/linear.app/SKILL.md", "x");
        laptop.write("claude/hooks/pyvenv.cfg", "x");
        laptop.write("claude/hooks/guard.py", "x");

        laptop.sync();

        assertThat(archive.storedFiles())
                .containsExactlyInAnyOrder(
                        archive.raw("claude/skills/linear.app/SKILL.md"), archive.raw("claude/hooks/guard.py"));
    }

    @ParameterizedTest
    @CsvSource({
        "codex/sessions/2026/01/01/film.mov, codex/sessions/2026/01/01/film.mov",
        "claude/projects/-p/1/extra/film.mov, claude/projects/-p/1/extra/film.mov",
        "gemini/bin/a gemini/bin/b, gemini/bin",
        "claude/skills/x/models/a claude/skills/x/models/v2/b, claude/skills/x/models"
    })
    void patternOfferedCoversNothingThatARuleKeeps(String files, String pattern) throws IOException {
        for (String file : files.split(" ")) {
            try (RandomAccessFile large =
                    new RandomAccessFile(laptop.write(file, "").toFile(), "rw")) {
                large.setLength(102_000_000 / files.split(" ").length);
            }
        }

        assertThat(laptop.sync("dry-run").warnings()).singleElement().asString().contains("--exclude " + pattern + " ");
    }

    @Test
    void skillThatIsItsOwnEnvironmentKeepsItsFiles() throws IOException {
        for (String file : List.of("SKILL.md", "run.py", "pyvenv.cfg", "bin/python", "lib/python3.12/os.py")) {
            laptop.write("claude/skills/plot/" + file, "x");
        }

        laptop.sync();

        assertThat(archive.storedFiles())
                .containsExactlyInAnyOrder(
                        archive.raw("claude/skills/plot/SKILL.md"), archive.raw("claude/skills/plot/run.py"));
    }

    @ParameterizedTest
    @CsvSource({
        "7f454c460201010000000000000000000400, false",
        "cffaedfe0c00000100000000040000000000, false",
        "4d444d5093a7000000000000000000000000, false",
        "7f454c460201010000000000000000000300, true"
    })
    void coreDumpOfAnyNameStaysOutEvenAmongTranscripts(String header, boolean kept) throws IOException {
        byte[] content = Arrays.copyOf(HexFormat.of().parseHex(header), 100_000);
        laptop.write("claude/projects/-p/1/tool-results/core-node-1000-77", content);
        laptop.write("codex/crash/node.77", content);

        assertThat(laptop.counts()).isEqualTo(kept ? "2 copied" : "2 excluded");
    }

    @Test
    void largeUnknownFolderIsNamedWithThePatternThatExcludesIt() throws IOException {
        for (String file : List.of(
                "remote/new {tool}/1.0/a",
                "remote/new {tool}/1.1/a",
                "small/a",
                "file-history/1/a@v1",
                "file-history/1/a@v2")) {
            try (RandomAccessFile large =
                    new RandomAccessFile(laptop.write("claude/" + file, "").toFile(), "rw")) {
                large.setLength(51_000_000);
            }
        }
        String pattern = "claude/remote/new ?tool?";

        assertThat(laptop.sync("dry-run").warnings())
                .singleElement()
                .asString()
                .contains(
                        "would take 97.3 MiB from " + laptop.home.path(".claude/remote/new {tool}") + ",",
                        "--exclude '" + pattern + "'");
        laptop.delete("claude/file-history");
        laptop.delete("claude/small");
        assertThat(laptop.sync().warnings())
                .singleElement()
                .asString()
                .contains("config add exclusion '" + pattern + "'");
        assertThat(laptop.sync().warnings()).isEmpty();

        laptop.edit((edits, config) -> edits.addExclusions(config, List.of(pattern)));
        laptop.write("claude/remote/new {tool}/1.2/a", "the next update");
        assertThat(laptop.counts()).isEqualTo("1 excluded");
    }
}
