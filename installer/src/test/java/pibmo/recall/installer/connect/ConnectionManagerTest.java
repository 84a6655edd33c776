package pibmo.recall.installer.connect;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.dataformat.toml.TomlMapper;
import java.lang.reflect.Proxy;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import pibmo.recall.agent.disk.Disk;
import pibmo.recall.agent.disk.FileStat;
import pibmo.recall.agent.json.Json;
import pibmo.recall.agent.json.JsonObject;
import pibmo.recall.clients.Clients;
import pibmo.recall.clients.api.Client;
import pibmo.recall.clients.api.Connector;
import pibmo.recall.clients.api.ServerSettings;
import pibmo.recall.host.Failure;
import pibmo.recall.testing.Trees;
import pibmo.recall.testing.clients.WithTheClients;

class ConnectionManagerTest extends WithTheClients {
    private static final String SETTINGS = "gemini/settings.json";

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "{}",
                "{ }\n",
                "{\"a\":1}",
                "\uFEFF{\r\n\t\"a\": [1.5, null], // why\r\n}\r\n",
                "// top\n{\n  \"a\": \"}\" /* , */\n  // last\n}",
                "{\"hooks\": {}, \"mcpServers\": {\"x\": {\"env\": {\"K\": \"ü\\\"\"}}}}",
                "{\"hooks\": {\"SessionEnd\": [{\"hooks\": [{\"command\": \"mine\"}]}], \"SessionStart\": []}}"
            })
    void disconnectGivesBackTheVeryBytes(String before) throws Exception {
        Path file = laptop.write(SETTINGS, before);
        Connection connection = connection(Clients.named("gemini").orElseThrow());

        manager().connect(connection, false);
        JsonObject connected = Json.parseLeniently(Files.readAllBytes(file));
        assertThat(connected.names()).contains("hooks", "mcpServers");
        assertThat(manager().lacking(connection)).isEmpty();
        assertThat(manager().connect(connection, false).changed()).isEmpty();
        manager().disconnect(connection, false);

        assertThat(Files.readString(file)).isEqualTo(before);
        assertThat(Disk.list(file.getParent())).containsExactly(file);
    }

    @ParameterizedTest
    @ValueSource(strings = {"claude", "codex", "gemini"})
    void filesThatConnectMadeAreRemoved(String id) throws Exception {
        Client client = Clients.named(id).orElseThrow();
        Path folder = Files.createDirectories(client.folder(laptop.host()));

        manager().connect(connection(client), false);
        assertThat(folder.resolve("skills/recall/SKILL.md")).content().contains("does not prove");
        manager().disconnect(connection(client), false);

        assertThat(folder).isEmptyDirectory();
        assertThat(laptop.home.path(".claude.json")).doesNotExist();
        assertThat(manager().connections()).isEmpty();
    }

    @Test
    void whatTheUserChangedMeanwhileStays() throws Exception {
        Path file = laptop.write(SETTINGS, "{\n  \"theme\": \"dark\" // mine\n}\n");
        manager().connect(connection(Clients.named("gemini").orElseThrow()), false);
        Files.writeString(
                file,
                Files.readString(file)
                        .replace("dark", "light")
                        .replace("\"mcpServers\": {", "\"mcpServers\": {\n    \"other\": {},"));

        manager().disconnect(connection(Clients.named("gemini").orElseThrow()), false);

        assertThat(file)
                .hasContent("{\n  \"theme\": \"light\", // mine\n  \"mcpServers\": {\n    \"other\": {}\n  }\n}\n");
    }

    @Test
    void codexKeepsItsCommentsAndTheTablesThatCameLater() throws Exception {
        String before = "# mine\r\nmodel = \"x\"\r\n";
        String later = "\r\n# trusted\r\n[projects.\"/shop\"]\r\ntrust_level = \"trusted\"\r\n";
        Path file = laptop.write("codex/config.toml", before);

        assertThat(manager()
                        .connect(connection(Clients.named("codex").orElseThrow()), false)
                        .notes())
                .anyMatch(note -> note.contains("approved"));
        assertThat(new TomlMapper()
                        .readTree(file.toFile())
                        .at("/mcp_servers/recall/args/2")
                        .asText())
                .isEqualTo("/it's \"a\" $root\\");
        laptop.append("codex/config.toml", later);
        manager().disconnect(connection(Clients.named("codex").orElseThrow()), false);

        assertThat(Files.readString(file)).isEqualTo(before + later);
    }

    @Test
    void linkAndModeStayAndTheBackupIsOutsideTheSources() throws Exception {
        Path real = laptop.home.write("dotfiles/claude.json", "{\"env\": \"token\"}");
        Files.setAttribute(real, "unix:mode", 0640);
        laptop.home.link(".claude/settings.json", real);

        manager().connect(connection(Clients.named("claude").orElseThrow()), false);

        assertThat(laptop.home.path(".claude/settings.json"))
                .isSymbolicLink()
                .content()
                .contains("PreCompact");
        assertThat(FileStat.of(real).permissions()).isEqualTo(0640);
        assertThat(Trees.files(manager().folder()))
                .anyMatch(backup -> backup.toString().endsWith("settings.json.before-connect"));
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "CLAUDE|claude.json|{\"a\": ",
                "CLAUDE|claude/settings.json|{\"hooks\": []}",
                "GEMINI|gemini/settings.json|{\"mcpServers\": {\"recall\": {}}}",
                "CODEX|codex/config.toml|a = ",
                "CODEX|codex/config.toml|mcp_servers = { x = { command = \"y\" } }"
            })
    void fileThatCannotBeEditedIsRefusedAndNothingIsWritten(String id, String name, String text) throws Exception {
        Client client = Clients.named(id).orElseThrow();
        Path file = laptop.write(name, text);

        assertThatThrownBy(() -> manager().connect(connection(client), false))
                .isInstanceOf(Failure.class)
                .hasMessageContaining(file.toString());
        assertThat(Trees.files(laptop.home.folder())).containsExactly(file);
        assertThat(file).hasContent(text);
    }

    @Test
    void anotherSkillOfTheSameNameIsLeftWhole() throws Exception {
        Path skill = laptop.write("claude/skills/recall/SKILL.md", "somebody else's recall");

        assertThat(manager()
                        .connect(connection(Clients.named("claude").orElseThrow()), false)
                        .notes())
                .anyMatch(note -> note.contains("another skill"));
        assertThat(Trees.files(skill.getParent())).containsExactly(skill);
        manager().disconnect(connection(Clients.named("claude").orElseThrow()), false);

        assertThat(skill).hasContent("somebody else's recall");
    }

    @Test
    void connectingToAnotherRootReplacesTheFirst() throws Exception {
        Path file = laptop.write(SETTINGS, "{}");
        Connection first = connection(Clients.named("gemini").orElseThrow());
        Connection second = new Connection(
                Clients.named("gemini").orElseThrow(), first.folder(), first.launcher(), Path.of("/second"), true);

        manager().connect(first, false);
        manager().connect(second, false);
        assertThat(file).content().contains("/second --brief").doesNotContain("$root", "PreCompress");
        manager().disconnect(second, false);

        assertThat(file).hasContent("{}");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "CLAUDE|{\"a\": 1,}|true",
                "CLAUDE|{} // why|true",
                "GEMINI|{\"a\": 1,}|true",
                "GEMINI|{} // why|false"
            })
    void settingsThatTheClientItselfRejectsAreNamed(String id, String text, boolean rejected) throws Exception {
        Client client = Clients.named(id).orElseThrow();
        laptop.write(client.id() + "/settings.json", text);

        assertThat(manager()
                        .connect(connection(client), false)
                        .notes()
                        .toString()
                        .contains("cannot read"))
                .isEqualTo(rejected);
        assertThat(manager().obstacles(connection(client))).hasSize(rejected ? 1 : 0);
    }

    @Test
    void changeOfSpacingAloneStays() throws Exception {
        Path file = laptop.write("codex/config.toml", "rule = \"\"\"\nuse the\n\"\"\" # donot\n");
        manager().connect(connection(Clients.named("codex").orElseThrow()), false);
        Files.writeString(
                file, Files.readString(file).replace("use the", "use\n  the").replace("donot", "do not"));

        manager().disconnect(connection(Clients.named("codex").orElseThrow()), false);

        assertThat(file).hasContent("rule = \"\"\"\nuse\n  the\n\"\"\" # do not\n");
    }

    @Test
    void clientWithoutAConnectorIsRefusedAndNothingIsRecorded() {
        Connection connection = connection(madeUp(Optional.empty()));

        assertThatThrownBy(() -> manager().connect(connection, false))
                .hasMessageStartingWith("Recall cannot add hooks, an MCP server or a skill to Made Up.");
        assertThat(manager().folder()).doesNotExist();
    }

    @Test
    void clientWithoutHooksOrSkillsGetsOnlyTheServer() throws Exception {
        Connection connection = connection(madeUp(Optional.of((folder, isUsual) ->
                new ServerSettings(folder.resolve("mcp.json"), ServerSettings.Syntax.JSON, "servers"))));
        Path file = connection.folder().resolve("mcp.json");

        ConnectionManager.Result result = manager().connect(connection, false);

        assertThat(result.changed()).containsExactly(file);
        assertThat(result.notes()).isEmpty();
        assertThat(file).content().contains("\"servers\"", "\"recall\"");
        assertThat(manager().lacking(connection)).isEmpty();
    }

    /** A client that is a real one in all but its title and its connector. */
    private static Client madeUp(Optional<Connector> connector) {
        return (Client) Proxy.newProxyInstance(
                Client.class.getClassLoader(),
                new Class<?>[] {Client.class},
                (self, method, arguments) -> switch (method.getName()) {
                    case "connector" -> connector;
                    case "title" -> "Made Up";
                    default -> method.invoke(Clients.ALL.get(0), arguments);
                });
    }

    private ConnectionManager manager() {
        return new ConnectionManager(laptop.host());
    }

    private Connection connection(Client client) {
        return new Connection(
                client,
                client.folder(laptop.host()),
                Path.of("/my apps/bin/recall"),
                Path.of("/it's \"a\" $root\\"),
                false);
    }
}
