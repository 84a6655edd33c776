package pibmo.recall.doctor;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import pibmo.recall.agent.disk.RunningHash;
import pibmo.recall.clients.Clients;
import pibmo.recall.clients.api.Client;
import pibmo.recall.installer.connect.Connection;
import pibmo.recall.installer.connect.ConnectionManager;
import pibmo.recall.testing.clients.WithTheClients;

/** Checks that a client is called connected only if it will run what it was given. */
class ConnectionChecksTest extends WithTheClients {
    private static final String CONFIG = ".codex/config.toml";

    @Test
    void codexIsConnectedOnceEveryHookIsApproved() throws IOException {
        connect(Clients.named("codex").orElseThrow());
        approve("session_end", 3);
        assertThat(finding().remedy()).get().asString().contains("SessionStart", "PreCompact", "approved");

        approve("session_start", 10);
        approve("pre_compact", 10);

        assertThat(finding().verdict()).isEqualTo(Finding.Verdict.OK);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "config.toml|sha256:|sha256:0|changed since",
                "hooks.json|\"timeout\": 3|\"timeout\": 2|SessionEnd hook",
                "config.toml|pre_compact:0:0\"]|$0\\nenabled = false|PreCompact hook, which you have turned off",
                "config.toml|\\.codex/hooks.json|shop/.codex/hooks.json|approved",
                "hooks.json|\"SessionStart\": \\[|$0 {\"hooks\": []},|SessionStart hook",
                "config.toml|\\A|features.hooks = false\\n|features.hooks",
                "config.toml|\\A|features.codex_hooks = false\\n|features.codex_hooks",
                "config.toml|mcp_servers.recall]|$0\\nenabled = false|MCP server",
                "hooks.json|\\A\\{|{\"version\": 1,|\"version\""
            })
    void codexThatWillNotRunItsPartIsNotCalledConnected(String name, String pattern, String replacement, String cause)
            throws IOException {
        connect(Clients.named("codex").orElseThrow());
        approve("session_start", 10);
        approve("session_end", 3);
        approve("pre_compact", 10);

        edit(".codex/" + name, pattern, replacement.replace("\\n", "\n"));

        assertThat(finding().verdict()).isEqualTo(Finding.Verdict.WARN);
        assertThat(finding().remedy()).get().asString().contains(cause);
    }

    @Test
    void geminiIsSaidToRunHooksOnlyInTrustedFolders() throws IOException {
        assertThat(connect(Clients.named("gemini").orElseThrow()))
                .singleElement()
                .asString()
                .contains("hooks", "MCP", "trust");

        assertThat(finding().verdict()).isEqualTo(Finding.Verdict.OK);
        assertThat(finding().message()).contains("hooks", "trust");
    }

    @Test
    void geminiWithRecallsHookOnItsDisabledListIsNotCalledConnected() throws IOException {
        connect(Clients.named("gemini").orElseThrow());

        edit(".gemini/settings.json", "\\A\\{", "{\"hooksConfig\": {\"disabled\": [\"" + command() + "\"]},");

        assertThat(finding().remedy()).get().asString().contains("hooksConfig.disabled");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "{\"excluded\": [\"recall\"]}|mcp.excluded",
                "{\"allowed\": [\"other\"]}|mcp.allowed",
                "{\"allowed\": [\"recall\"], \"excluded\": [\"recall\"]}|mcp.excluded"
            })
    void geminiThatBlocksRecallsServerIsNotCalledConnected(String lists, String cause) throws IOException {
        connect(Clients.named("gemini").orElseThrow());

        edit(".gemini/settings.json", "\\A\\{", "{\"mcp\": " + lists + ",");

        assertThat(finding().message()).contains("does not start");
        assertThat(finding().remedy()).get().asString().contains(cause);
    }

    @ParameterizedTest
    @ValueSource(strings = {"{\"allowed\": [\"other\", \"recall\"], \"excluded\": [\"third\"]}", "{\"allowed\": []}"})
    void geminiWhoseListsLetRecallsServerStartIsConnected(String lists) throws IOException {
        connect(Clients.named("gemini").orElseThrow());

        edit(".gemini/settings.json", "\\A\\{", "{\"mcp\": " + lists + ",");

        assertThat(finding().verdict()).isEqualTo(Finding.Verdict.OK);
    }

    @Test
    void geminiThatWasToldToDisableRecallsServerIsNotCalledConnected() throws IOException {
        connect(Clients.named("gemini").orElseThrow());

        laptop.home.write(".gemini/mcp-server-enablement.json", "{\"recall\": {\"enabled\": false}}");

        assertThat(finding().remedy()).get().asString().contains("gemini mcp enable recall");
    }

    private List<String> connect(Client client) throws IOException {
        laptop.standIn("recall", "");
        Connection connection = new Connection(
                client, client.folder(laptop.host()), laptop.home.path("bin/recall"), laptop.root.folder(), false);
        return new ConnectionManager(laptop.host()).connect(connection, false).notes();
    }

    /** Writes what Codex writes when the user trusts a hook. */
    private void approve(String event, int timeout) throws IOException {
        String hashed = """
                {"event_name":"%s","hooks":[{"async":false,"command":"%s","timeout":%d,"type":"command"}]}\
                """.formatted(event, command(), timeout);
        laptop.home.append(CONFIG, """

                [hooks.state."%s:%s:0:0"]
                trusted_hash = "sha256:%s"
                """.formatted(
                        laptop.home.path(".codex/hooks.json"),
                        event,
                        RunningHash.of(hashed.getBytes(UTF_8)).sha256()));
    }

    private String command() {
        return laptop.home.path("bin/recall") + " hook --root " + laptop.root.folder();
    }

    private void edit(String name, String pattern, String replacement) throws IOException {
        Path file = laptop.home.path(name);
        Files.writeString(file, Files.readString(file).replaceAll(pattern, replacement));
    }

    private Finding finding() throws IOException {
        return ConnectionChecks.run(laptop.host(), new Remedies("recall", laptop.root))
                .get(0);
    }
}
