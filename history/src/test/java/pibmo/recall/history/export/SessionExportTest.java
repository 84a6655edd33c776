package pibmo.recall.history.export;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import pibmo.recall.agent.json.Json;
import pibmo.recall.agent.json.JsonObject;
import pibmo.recall.host.Failure;
import pibmo.recall.testing.ArchiveInspector;
import pibmo.recall.testing.clients.WithTheClients;

class SessionExportTest extends WithTheClients {
    private static final String ID = "11111111-1111-4111-8111-111111111111";
    private static final String FILE = "claude/projects/-home-dev-code-shop/" + ID + ".jsonl";
    private static final String GONE = Redactor.SECRET_LINE;

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "a~password=DUMMYDUMMYDUMMY~b|a~password=[masked]~b",
                "a~author: Ursula-Le-Guin~b|a~#~b",
                "a~token:~  abcdefghijklmnop~b|#",
                "a~.~ops_team handles all deploys today|a~.~#",
                "see postgres://shop:pw@host/db|#",
                "plain words stay|plain words stay"
            })
    void textComesThroughRecapsMaskingUnchanged(String text, String expected) {
        String redacted = Redactor.redact(text.replace('~', '\n'), 4096);

        assertThat(Redactor.redact(redacted, 4096)).isEqualTo(redacted);
        assertThat(redacted)
                .contains(expected.replace('~', '\n').replace("#", GONE))
                .doesNotContain("DUMMY", "abcdef");
    }

    @Test
    void deletedSessionIsPagedWithTheIdentifiersThatRecapChecks() throws Exception {
        String path = laptop.write(
                        FILE,
                        row(ID, "'ask the ops_team'", "")
                                + row(
                                        ID,
                                        "[{'type':'tool_use','id':'t','name':'Bash','input':{'command':'ls','api_key':7}}]",
                                        "")
                                + "{\"torn")
                .toString();
        laptop.sync();
        laptop.delete("claude");

        JsonNode first = json(SessionExport.firstPage(sessions(), path, 1));
        JsonNode second = json(SessionExport.laterPage(
                sessions(), first.at("/page/next_cursor").asText(), 1));

        String key = ArchiveInspector.sha256(("claude\u001f-home-dev-code-shop/" + ID + ".jsonl").getBytes(UTF_8))
                .substring(0, 24);
        String evidence = String.join(
                "\0",
                "local:claude",
                "claude-session-" + key,
                key + "-0000000000000000",
                "0",
                ArchiveInspector.sha256("ask the ops_team\n".getBytes(UTF_8)));
        assertThat(first.at("/items/0/evidence_id").asText())
                .isEqualTo("rse_" + ArchiveInspector.sha256(evidence.getBytes(UTF_8)));
        assertThat(first.at("/items/0/occurred_at").asDouble()).isEqualTo(1772355600.5);
        assertThat(first.at("/session/metadata/original_path").asText()).isEqualTo(path);
        assertThat(first.at("/session/source_partial_record").asBoolean()).isTrue();
        assertThat(second.get("session")).isEqualTo(first.get("session"));
        assertThat(second.at("/items/0/sequence").asInt()).isEqualTo(1);
        assertThat(second.at("/items/0/text").asText()).isEqualTo("{\"command\":\"ls\",\"api_key\":7}");
        assertThat(second.at("/page/complete").asBoolean()).isTrue();
    }

    @Test
    void growthBetweenPagesIsLeftOutAndSaid() throws Exception {
        laptop.write(FILE, row(ID, "'one'", "") + row(ID, "'two'", ""));
        JsonNode first = json(SessionExport.firstPage(sessions(), "recall://" + ID, 1));
        laptop.append(FILE, row(ID, "'three'", ""));

        JsonNode second = json(SessionExport.laterPage(
                sessions(), first.at("/page/next_cursor").asText(), 10));

        assertThat(second.get("items").findValuesAsText("text")).containsExactly("two");
        assertThat(second.at("/session/source_snapshot_stable").asBoolean()).isFalse();
        assertThat(second.at("/session/boundary_receipt")).isEqualTo(first.at("/session/boundary_receipt"));
    }

    @Test
    void currentResolvesByExactIdOrFails() throws Exception {
        laptop.write(FILE, row(ID, "'one'", ""));
        assertThatThrownBy(() -> Sessions.current(laptop.host())).hasMessageContaining("neither");
        laptop.environment.putAll(Map.of("CLAUDE_CODE_SESSION_ID", ID, "CODEX_THREAD_ID", "other"));
        assertThatThrownBy(() -> Sessions.current(laptop.host())).hasMessageContaining("both");
        laptop.environment.put("CLAUDECODE", "1");

        assertThat(sessions().find(Sessions.current(laptop.host())).path()).endsWith(FILE);
        assertThatThrownBy(() -> sessions().find("11111111")).isInstanceOf(Failure.class);
    }

    @Test
    void relationsFollowForksBothWaysAndSubagentsDownwards() throws Exception {
        laptop.write(FILE, row(ID, "'one'", ""));
        laptop.write(
                FILE.replace(".jsonl", "/subagents/agent-a1.jsonl"),
                row(ID, "'task'", "'isSidechain':true,'agentId':'a1',"));
        laptop.write(FILE.replace(ID, "fork"), row("fork", "'one'", "'forkedFrom':{'sessionId':'" + ID + "'},"));
        laptop.write(FILE.replace(ID, "stranger"), row("stranger", "'one'", ""));

        JsonNode graph = json(SessionRelations.of(sessions(), "fork", true, true));

        assertThat(graph.get("nodes").findValuesAsText("node_id")).containsExactly("fork", ID, "a1");
        assertThat(graph.get("edges").findValuesAsText("to")).containsExactly("fork", "a1");
        assertThat(graph.get("graph_complete").asBoolean()).isTrue();
    }

    private static String row(String session, String content, String more) {
        return ("{'type':'user'," + more + "'sessionId':'" + session
                        + "','timestamp':'2026-03-01T09:00:00.500Z','message':{'content':" + content + "}}\n")
                .replace('\'', '"');
    }

    private Sessions sessions() throws IOException {
        return new Sessions(laptop.host(), laptop.root);
    }

    private static JsonNode json(JsonObject document) throws IOException {
        return new ObjectMapper().readTree(Json.ascii(document));
    }
}
