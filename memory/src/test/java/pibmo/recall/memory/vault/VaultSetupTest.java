package pibmo.recall.memory.vault;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class VaultSetupTest extends InARepository {
    private static final String OLD_PAGE = "---\ntype: a\nstack: []\nstatus: active\n---\nBody\n";

    @Test
    void secondInitOnlyAddsWhatIsMissing() throws IOException {
        put(".gitignore", "/mine\n/index.md");
        home.delete("shop/EchoesVault/raw");

        assertThat(vault.init().created()).isFalse();
        assertThat(read(".gitignore")).isEqualTo("/mine\n/index.md\n# Generated locally by EchoesVault\n");
        assertThat(vault.health().advice()).isEmpty();
    }

    @Test
    void olderVaultGetsItsSummariesFromItsIndexAndKeepsItsSession() throws IOException {
        makeOld("- [[auth]]: Token   flow\r\n");
        home.write("shop/.opencode/echoes-state.json", "{\"session\": {\"lastSave\": \"then\"}, \"other\": 1}");
        assertRefusedUnwritten(() -> vault.append("Done"), "older form", "recall vault init");

        assertThat(vault.init().index().migrated()).containsExactly("auth.md");

        assertThat(read("pages/auth.md")).isEqualTo(OLD_PAGE.replace("active\n", "active\nsummary: \"Token flow\"\n"));
        assertThat(read("../.echoes-vault/state.json"))
                .contains("\"lastSave\": \"then\"")
                .doesNotContain("other");
        assertThat(vault.health().advice()).isEmpty();
    }

    @Test
    void olderStateNamesItsClientAsTheLastWriter() throws IOException {
        makeOld("- [[auth]]: One\n");
        home.write("shop/.opencode/echoes-state.json", "{\"pluginVersion\": \"0.9\"}");

        vault.init();

        assertThat(read("../.echoes-vault/state.json"))
                .contains("\"agent\": \"opencode\"", "\"adapterVersion\": \"0.9\"");
    }

    @Test
    void emptySummaryLineIsNotReportedAsTwo() throws IOException {
        makeOld("- [[auth]]: One\n");
        put("pages/auth.md", page("", "Body"));

        assertRefusedUnwritten(vault::init, "auth.md", "\"summary:\" is empty");
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "- [[auth]]: One\n- [[auth]]: Two\n", "- [[auth]]:\n"})
    void migrationWithoutOneClearSummaryChangesNothing(String index) throws IOException {
        makeOld(index);

        assertRefusedUnwritten(vault::init, "auth.md", "summary");
    }

    @Test
    void otherProtocolIsRefusedEvenByInit() throws IOException {
        put(".echoes-vault.json", read(".echoes-vault.json").replace("1.0.0", "2.0.0"));

        assertRefusedUnwritten(vault::init, "2.0.0");
        assertThat(Vault.around(host, home.path("shop"))).isEmpty();
    }

    @Test
    void wrongMarkerStopsWritesUntilInitCorrectsIt() throws IOException {
        put(".echoes-vault.json", read(".echoes-vault.json").replace("true", "false"));
        assertRefusedUnwritten(() -> vault.append("Done"), "generatedIndex");

        vault.init();

        assertThat(vault.append("Done").file()).exists();
    }

    private void makeOld(String index) throws IOException {
        home.delete("shop/EchoesVault/.echoes-vault.json");
        home.delete("shop/.echoes-vault/state.json");
        put("pages/auth.md", OLD_PAGE);
        put("index.md", index);
    }
}
