package pibmo.recall.clients;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import pibmo.recall.agent.root.ConfigFile;
import pibmo.recall.testing.clients.WithTheClients;

class SourceDiscoveryTest extends WithTheClients {
    private static final String SESSION = "org/account/local_1/";

    @ParameterizedTest
    @CsvSource({
        ".cache/.gemini, gemini-sandbox, tmp/shop/chats/session-1.jsonl",
        ".config/claude, claude-config, projects/-p/1.jsonl",
        ".config/Claude/local-agent-mode-sessions, claude-desktop, o/a/local_1/.claude/projects/-p/1.jsonl",
        "Library/Application Support/Claude/local-agent-mode-sessions, claude-desktop, o/a/agent/local_ditto_1/audit.jsonl"
    })
    void scheduledRunFindsAFolderThatAppearsLater(String folder, String source, String file) throws IOException {
        laptop.sync();
        laptop.home.write(folder + "/" + file, "one");

        assertThat(laptop.counts("scheduled")).isEqualTo("1 copied");
        assertThat(archive.texts(source + "/" + file)).containsExactly("one");

        laptop.home.delete(folder);
        assertThat(laptop.counts()).isEqualTo("1 vanished");
        assertThat(laptop.sync().warnings()).isEmpty();
    }

    @Test
    void folderUnderAnotherConfigHomeIsRemembered() throws IOException {
        laptop.home.write("xdg/claude/history.jsonl", "one");
        laptop.environment.put("XDG_CONFIG_HOME", laptop.home.path("xdg").toString());
        laptop.sync();
        laptop.environment.remove("XDG_CONFIG_HOME");
        laptop.home.append("xdg/claude/history.jsonl", "two");

        assertThat(laptop.counts("scheduled")).isEqualTo("1 appended");
    }

    @Test
    void linkToTheUsualFolderAndAFolderOfSomethingElseAreNoSources() throws IOException {
        laptop.write(CHAT, "one");
        laptop.home.link(".config/claude", "../.claude");
        laptop.home.write(".cache/.gemini/other", "x");

        assertThat(laptop.counts()).isEqualTo("1 copied");
        assertThat(ConfigFile.read(laptop.root).sources()).hasSize(3);
    }

    @Test
    void desktopSessionIsKeptWithoutItsSecretsAndPrograms() throws IOException {
        String top = ".config/Claude/local-agent-mode-sessions/";
        List<String> kept = List.of(
                "org/account/local_1.json",
                SESSION + "audit.jsonl",
                SESSION + "outputs/report.md",
                SESSION + ".claude/projects/-oauth-token/1.jsonl",
                SESSION + ".claude/projects/-p/1/tool-results/auth.json");
        List<String> unwanted = List.of(
                "../Cookies",
                "skills-plugin/org/account/skills/pdf/SKILL.md",
                "org/account/cowork_settings.json",
                "org/account/rpm/plugin_1/index.js",
                SESSION + ".audit-key",
                SESSION + ".claude/.credentials.json",
                SESSION + ".claude/.claude.json",
                SESSION + ".claude/.config.json",
                SESSION + ".claude/work-auth2.json",
                SESSION + ".claude/backups/.claude.json.backup.1",
                SESSION + ".claude/shell-snapshots/1.sh",
                SESSION + ".claude/debug/1.txt");
        for (String file : Stream.concat(kept.stream(), unwanted.stream()).toList()) {
            laptop.home.write(Path.of(top + file).normalize().toString(), "x");
        }

        laptop.sync();

        assertThat(archive.ledger())
                .extracting(line -> line.get("path").asText())
                .containsExactlyInAnyOrderElementsOf(kept);
        assertThat(new ObjectMapper()
                        .readTree(laptop.root.configFile().toFile())
                        .get("sources")
                        .toString())
                .as("what the first release reads, which lacks these rules")
                .doesNotContain("desktop");
    }

    @Test
    void removedFolderIsNotFoundAgain() throws IOException {
        laptop.home.write(".config/Claude/local-agent-mode-sessions/" + SESSION + "audit.jsonl", "one");
        laptop.sync();
        laptop.edit((edits, config) -> edits.removeSource(config, "claude-desktop"));
        laptop.home.append(".config/Claude/local-agent-mode-sessions/" + SESSION + "audit.jsonl", "two");

        assertThat(laptop.counts()).isEmpty();
    }
}
