package pibmo.recall.installer.connect;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import pibmo.recall.agent.json.JsonObject;
import pibmo.recall.clients.Clients;
import pibmo.recall.testing.clients.WithTheClients;

/** Checks what connecting does to Codex's approvals, and what it says of them. The hashes are from Codex 0.177.3. */
class CodexApprovalsTest extends WithTheClients {
    private static final String START = "4a44935ae22dcc7f4d6aab55f3335f53a025e6dec58f16603f7c9aef187ec69e";
    private static final String END = "09cac402a2d9644ef1c079d2f3139afffc78d73b86e58368e9fc10b69ce83051";
    private static final String COMPACT = "fc89e0d7c11676bd88105c82b9c15793f1adb2b02ac6368903e3aebd04d58558";

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void switchingTheBriefKeepsTheApprovals(boolean atFirst) throws IOException {
        connect("/archive", atFirst);
        approve();
        String hooks = Files.readString(hooksFile());

        ConnectionManager.Result result = connect("/archive", !atFirst);

        assertThat(hooksFile()).hasContent(hooks);
        assertThat(result.notes()).isEmpty();
        assertThat(result.changed()).containsExactly(manager().folder().resolve("connections.json"));
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void approvedHooksWithTheBriefInTheirCommandStay(boolean brief) throws IOException {
        connect("/archive", true);
        String hooks = Files.readString(hooksFile()).replaceAll("/archive( --brief)?", "/archive --brief");
        Files.writeString(hooksFile(), hooks);
        approve("session_start:0:0", "5d893f1cb67465b860a8953292a110a0d5915dad08e9f83ebf4313a094abb1f8");
        approve("session_end:0:0", "bd6ef1e29e95c3fb7632b08099a0173e37af33f3d43e98a43a8d64abdc5909ee");
        approve("pre_compact:0:0", "ec1a7d85999e0ee6e63ccf0f8653c4e72e801b566197406c47304c2511b5a2b9");

        assertThat(connect("/archive", brief).notes()).isEmpty();

        assertThat(hooksFile()).hasContent(hooks);
        assertThat(manager().lacking(connection("/archive", brief))).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void changeOfRootIsSaidToNeedANewApprovalWhichRecallDoesNotGive(boolean dryRun) throws IOException {
        connect("/archive", false);
        approve();

        List<String> notes =
                manager().connect(connection("/other", false), dryRun).notes();

        assertThat(notes).singleElement().asString().contains("SessionEnd", "changed since", "/hooks");
        assertThat(laptop.home.path(".codex/config.toml")).content().contains(START, END, COMPACT);
    }

    @Test
    void laterHooksOfTheUserKeepTheirPlacesAndDisconnectSaysThatTheyMove() throws IOException {
        connect("/archive", false);
        ObjectMapper json = new ObjectMapper();
        JsonNode hooks = json.readTree(hooksFile().toFile());
        ((ArrayNode) hooks.at("/hooks/SessionStart"))
                .add(json.readTree("{\"hooks\": [{\"type\": \"command\", \"command\": \"mine\"}]}"));
        Files.writeString(hooksFile(), hooks.toPrettyString());
        approve("session_start:1:0", "0123");

        connect("/other", false);
        assertThat(json.readTree(hooksFile().toFile())
                        .at("/hooks/SessionStart/1/hooks/0/command")
                        .asText())
                .isEqualTo("mine");

        assertThat(manager().disconnect(connection("/other", false), false).notes())
                .singleElement()
                .asString()
                .contains("SessionStart", "/hooks");
    }

    @ParameterizedTest
    @CsvSource({"false, .codex", "true, dotfiles"})
    void linkedFolderIsResolvedOnlyWhereCodexResolvesIt(boolean inVariable, String spelling) throws IOException {
        laptop.home.link(".codex", Files.createDirectories(laptop.home.path("dotfiles")));
        if (inVariable) {
            laptop.environment.put("CODEX_HOME", laptop.home.path(".codex").toString());
        }
        connect("/archive", false);
        approve();
        Path config = laptop.home.path(".codex/config.toml");
        String approved = Files.readString(config);

        for (String folder : List.of(".codex", "dotfiles")) {
            Files.writeString(config, approved.replace(".codex/hooks.json", folder + "/hooks.json"));
            assertThat(connect("/archive", false).notes().isEmpty()).isEqualTo(folder.equals(spelling));
        }
    }

    @ParameterizedTest
    @CsvSource({"false, false", "false, true", "true, false", "true, true"})
    void recordDecidesOnTheBriefForCodexAndTheFlagForOthers(boolean recorded, boolean flag) throws IOException {
        connect("/archive", recorded);
        JsonObject codex = new JsonObject()
                .put(
                        "transcript_path",
                        laptop.home.path(".codex/sessions/a.jsonl").toString());
        JsonObject unstored = new JsonObject().put("transcript_path", null);
        JsonObject claude = new JsonObject()
                .put("transcript_path", laptop.home.path("." + CHAT).toString());

        assertThat(BriefSetting.isOn(laptop.host(), codex, flag)).isEqualTo(recorded);
        assertThat(BriefSetting.isOn(laptop.host(), unstored, flag)).isEqualTo(recorded);
        assertThat(BriefSetting.isOn(laptop.host(), claude, flag)).isEqualTo(flag);
        Files.writeString(manager().folder().resolve("connections.json"), "{");
        assertThat(BriefSetting.isOn(laptop.host(), codex, flag)).isEqualTo(flag);
    }

    private void approve() throws IOException {
        approve("session_start:0:0", START);
        approve("session_end:0:0", END);
        approve("pre_compact:0:0", COMPACT);
    }

    private void approve(String place, String hash) throws IOException {
        laptop.append(
                "codex/config.toml",
                "\n[hooks.state.\"" + hooksFile() + ":" + place + "\"]\ntrusted_hash = \"sha256:" + hash + "\"\n");
    }

    private Path hooksFile() {
        return laptop.home.path(".codex/hooks.json");
    }

    private ConnectionManager.Result connect(String root, boolean brief) throws IOException {
        return manager().connect(connection(root, brief), false);
    }

    private ConnectionManager manager() {
        return new ConnectionManager(laptop.host());
    }

    private Connection connection(String root, boolean brief) {
        return new Connection(
                Clients.named("codex").orElseThrow(),
                laptop.home.path(".codex"),
                Path.of("/bin/recall"),
                Path.of(root),
                brief);
    }
}
