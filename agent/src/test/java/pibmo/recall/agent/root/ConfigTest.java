package pibmo.recall.agent.root;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assertions.assertThrows;

import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import pibmo.recall.host.Failure;
import pibmo.recall.testing.ArchiveInspector;
import pibmo.recall.testing.OnALaptop;
import pibmo.recall.testing.Trees;

class ConfigTest extends OnALaptop {
    private static final String START = "{\n\"program\": \"recall\",\n\"format\": 1,\n\"machine\": \"box\",\n";

    @BeforeEach
    void createRoot() throws IOException {
        laptop.sync();
        laptop.write(CHAT, "private");
    }

    @ParameterizedTest
    @ValueSource(strings = {"UTF-8", "UTF-16LE", "UTF-16BE"})
    void bomAndCrlfReadTheSame(String encoding) throws IOException {
        String text = "\uFEFF" + (START + "\"exclusions\": [\"*-shop\"]\n}\n").replace("\n", "\r\n");
        Files.write(laptop.root.configFile(), text.getBytes(encoding));

        assertThat(laptop.counts()).isEqualTo("1 excluded");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
                    "exclusions": ["a" "b"]}             | line 5, column 20
                    "exclusions": ["a"],}                | line 5, column 21
                    "exclusions": ["a"                   | line 5, column 19
                    "exclusions": "a"}                   | line 5, column 1: "exclusions" must be a list
                    "exclusions": [""]}                  | line 5, column 1: "exclusions" has a pattern that is empty
                    "exclude": ["a"]}                    | line 5, column 1: "exclude" is not a setting (did you mean "exclusions"?)
                    "exclusions": ["a"], "exclusions": []} | Duplicate field 'exclusions'
                    "forced": false} {"exclusions": []}  | line 5, column 18: there is text after
                    "sources": [{"name": "../x", "client": "codex", "folder": "/x"}]} | line 5, column 14: "name" must be
                    "sources": [{"name": "x", "client": "vim", "folder": "/x"}]}      | "vim", which must be one of claude, codex, gemini
                    "sources": [{"name": "x", "client": "codex", "folder": "x"}]}     | "folder" must start with
                    """)
    void brokenFileStopsTheRunWithLineAndColumn(String rest, String words) throws IOException {
        assertRefusedUntouched(START + rest, words);
    }

    @Test
    void emptyForeignOrNewerFileIsNeverReplacedByDefaults() throws IOException {
        assertRefusedUntouched("", "line 1, column 1");
        assertRefusedUntouched("{\"theme\": \"dark\"}", "another program");
        assertRefusedUntouched(START.replace("\"format\": 1", "\"format\": 3") + "\"new\": 1}", "has format 3");
        assertRefusedUntouched(START.replace("box", "../box") + "\"forced\": true}", "\"machine\" must be");
    }

    @Test
    void lostFileIsNotReplacedAndTheMessageGivesOneThatWorks() throws IOException {
        laptop.sync();
        Files.delete(laptop.root.configFile());

        Failure failure = assertThrows(Failure.class, () -> laptop.sync("force"));
        Files.writeString(
                laptop.root.configFile(), failure.lines().get(failure.lines().size() - 1));
        assertThat(laptop.counts()).isEqualTo("1 unchanged");
    }

    @Test
    void ledgerOfANewerFormatIsRefused() throws IOException {
        laptop.sync();
        Files.writeString(
                archive.ledgerFiles().get(0),
                ArchiveInspector.withChecksum("{\"v\":2,\"seq\":2}") + "\n",
                StandardOpenOption.APPEND);
        laptop.append(CHAT, "more");
        var before = Trees.state(archive.subtree());

        assertThatThrownBy(laptop::sync).hasMessageContaining("lines of format 2");
        assertThat(Trees.state(archive.subtree())).isEqualTo(before);
    }

    @Test
    void unknownFieldIsNamedAndOutlivesAnEdit() throws IOException {
        Files.writeString(laptop.root.configFile(), START + "\"note\": {\"by\": [\"me\", 1.5, null]}}");
        laptop.edit((edits, config) -> edits.addExclusions(config, List.of("x")));

        assertThat(new ObjectMapper()
                        .readTree(laptop.root.configFile().toFile())
                        .get("note"))
                .hasToString("{\"by\":[\"me\",1.5,null]}");
        assertThat(laptop.sync().warnings()).anyMatch(warning -> warning.contains("\"note\""));
    }

    @ParameterizedTest
    @ValueSource(strings = {"auth.json", "codex/auth.json", "~/.gemini/oauth_creds.json", "claude/shell-snapshots/"})
    void includingACredentialIsRefused(String pattern) {
        assertThatThrownBy(() -> laptop.edit((edits, config) -> edits.addInclusion(config, pattern)))
                .hasMessageContaining("credentials never enter the archive");
    }

    @ParameterizedTest
    @CsvSource({
        "~, home folder",
        "/, home folder",
        "../archive/machines, overlaps",
        "nothing, no such folder",
        "plain, --client",
        ".codex/shell_snapshots, credentials"
    })
    void unfitSourceIsRefused(String folder, String words) throws IOException {
        laptop.home.write("plain/file", "");

        assertThatThrownBy(() -> laptop.edit(
                        (edits, config) -> edits.addSource(config, folder, Optional.empty(), Optional.empty())))
                .hasMessageContaining(words);
    }

    private void assertRefusedUntouched(String config, String words) throws IOException {
        Files.writeString(laptop.root.configFile(), config);
        var before = Trees.state(laptop.root.folder());

        assertThatThrownBy(laptop::sync)
                .isInstanceOf(Failure.class)
                .hasMessageContaining(words)
                .hasMessageNotContaining("Source:");
        assertThat(Trees.state(laptop.root.folder())).isEqualTo(before);
    }
}
