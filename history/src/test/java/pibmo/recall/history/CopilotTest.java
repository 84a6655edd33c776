package pibmo.recall.history;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import pibmo.recall.agent.json.JsonObject;
import pibmo.recall.clients.Clients;
import pibmo.recall.clients.api.Client;
import pibmo.recall.clients.api.Connector;
import pibmo.recall.clients.api.HookDialect;
import pibmo.recall.history.index.Conversation;

class CopilotTest extends WithExcerpts {
    private static final String FOLDER = "copilot/session-state/" + ID + "/";

    CopilotTest() {
        super("copilot");
    }

    @Test
    void subagentInTheSameFileIsApartAndItsTokensCount() throws Exception {
        assertThat(startsOfTurns(ID))
                .containsExactly(
                        "user: INV-2290: use a suba",
                        "assistant: Delegating the searc",
                        "tool_call task: description: Find re",
                        "tool_output: reserveStock has one",
                        "assistant: The subagent found t");
        assertThat(found("\"grep -rn reserveStock\"")).containsExactly(ID);
        assertThat(tokens()).containsExactly(4L, 4800L, 320L, 0L, 0L);
    }

    @Test
    void injectedTextRefusalsAndTheCacheAreKnown() throws Exception {
        append(
                FOLDER + "events.jsonl",
                "'type':'user.message','data':{'content':'Sort imports','source':'skill-tidy'}",
                "'type':'user.message','data':{'content':'Go on','isAutopilotContinuation':true}",
                "'type':'tool.execution_complete','data':{'toolCallId':'a','error':{'code':'rejected','message':'No'}}",
                "'type':'session.usage_record','id':'b','data':{'usage':"
                        + "{'inputTokens':10,'outputTokens':2,'cacheReadTokens':3,'cacheWriteTokens':4}}");

        assertThat(turnsOf(ID))
                .endsWith(
                        "tool_output (skill): Sort imports", "tool_output (client): Go on", "tool_output refused: No");
        assertThat(tokens()).containsExactly(5L, 4803L, 322L, 3L, 4L);
    }

    @Test
    void titleComesFromTheWorkspaceFileInEachOfItsForms() throws Exception {
        assertThat(conversations().get(0).title()).startsWith("SHOP-4821: checkout fails");
        for (Map.Entry<String, String> name : List.of(
                Map.entry("'Bob''s: lock'", "Bob's: lock"),
                Map.entry("\"a \\\"lock\\\"\"", "a \"lock\""),
                Map.entry("|-\n  two\n  lines", "two lines"))) {
            laptop.pass(Duration.ofHours(2));
            laptop.write(FOLDER + "workspace.yaml", "id: a\nname: " + name.getKey() + "\nuser_named: true\n");

            assertThat(conversations()).extracting(Conversation::title).containsExactly(name.getValue());
        }
    }

    @Test
    void loginsLogsAndCopiesOfProjectFilesAreLeftOut() throws Exception {
        assertThat(keptOf(
                        "session-state/a/plan.md",
                        "session-state/a/rewind-file-snapshots/backups/6db0",
                        "config.json",
                        "mcp-config.json",
                        "mcp-oauth-config/a.json",
                        "session-store.db",
                        "logs/process.log"))
                .containsExactly("session-state/a/plan.md");
    }

    @Test
    void hookFindsTheTranscriptByAnIdAndNothingElse() {
        HookDialect dialect = Clients.named("copilot")
                .flatMap(Client::connector)
                .flatMap(Connector::dialect)
                .orElseThrow();

        assertThat(dialect.fromClient(new JsonObject().put("session_id", ID), laptop.host())
                        .get("transcript_path"))
                .isEqualTo(laptop.home.path("." + FOLDER + "events.jsonl").toString());
        assertThat(dialect.fromClient(new JsonObject().put("session_id", "../x"), laptop.host())
                        .names())
                .containsExactly("session_id");
    }
}
