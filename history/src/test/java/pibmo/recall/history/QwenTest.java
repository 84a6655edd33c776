package pibmo.recall.history;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import pibmo.recall.history.index.Conversation;
import pibmo.recall.testing.Trees;

class QwenTest extends WithExcerpts {
    private static final String FILE = "qwen/projects/-home-dev-code-shop/chats/" + ID + ".jsonl";

    QwenTest() {
        super("qwen");
    }

    @Test
    void subagentAndSavedOutputBelongToTheConversation() throws Exception {
        assertThat(startsOfTurns(ID))
                .containsExactly(
                        "user: INV-2290: use a suba",
                        "assistant: Delegating the searc",
                        "tool_call agent: description: Find re",
                        "tool_output: reserveStock has one",
                        "assistant: The subagent found t",
                        "user: LOG-5503: print the",
                        "tool_call run_shell_command: for i in $(seq 1 150",
                        "tool_output: Tool output was too",
                        "assistant: The import log has o");
        assertThat(found("\"grep -rn reserveStock\"")).containsExactly(ID);
        assertThat(found("worker-1000")).containsExactly(ID);
        assertThat(conversations()).hasSize(1);
        assertThat(tokens()).containsExactly(6L, 7200L, 480L, 0L, 0L);
    }

    @Test
    void rewindTitleAndInjectedTextAreKnown() throws Exception {
        append(
                FILE,
                "'type':'user','parentUuid':'a','message':{'parts':[{'text':'use floats'}]}",
                "'type':'system','subtype':'rewind','parentUuid':'a'",
                "'type':'user','parentUuid':'b','message':{'parts':[{'text':'use cents'},{'text':"
                        + "'<qwen:user-prompt-submit-context>\\nBe brief\\n</qwen:user-prompt-submit-context>'}]}",
                "'type':'user','subtype':'notification','message':{'parts':[{'text':'The build ended'}]}",
                "'type':'system','subtype':'custom_title','systemPayload':{'customTitle':'Locks'}",
                "'type':'system','subtype':'chat_compression','systemPayload':{'compressedHistory':[{'parts':"
                        + "[{'text':'Cents\\n\\nResume the prior task using the summary above.'}]}]}",
                "'type':'system','subtype':'ui_telemetry','uuid':'c','systemPayload':{'uiEvent':{"
                        + "'event.name':'qwen-code.api_response','input_token_count':10,'output_token_count':2,"
                        + "'cached_content_token_count':7,'thoughts_token_count':3,'total_token_count':15}}");

        assertThat(turnsOf(ID))
                .endsWith(
                        "user rewound: use floats",
                        "user: use cents",
                        "tool_output (hook): Be brief",
                        "tool_output (client): The build ended",
                        "note: [compacted] Cents");
        assertThat(conversations()).extracting(Conversation::title).containsExactly("Locks");
        assertThat(tokens()).containsExactly(7L, 7203L, 485L, 7L, 0L);
    }

    @Test
    void loginsLogsAndCopiesOfProjectFilesAreLeftOut() throws Exception {
        assertThat(keptOf(
                        "projects/-shop/memory/deploys.md",
                        "settings.json",
                        "oauth_creds.json",
                        "mcp-oauth-tokens-v2.json",
                        ".env",
                        "debug/a.txt",
                        "file-history/a/cart.js",
                        "tmp/52ef/shell_history"))
                .containsExactly("projects/-shop/memory/deploys.md");
    }

    @Test
    void conversationThatIsRestoredToAnotherProjectGetsTheFileThatNamesIt() throws Exception {
        Path project = Files.createDirectories(laptop.home.path("store"));
        laptop.sync();
        Trees.delete(laptop.home.path(".qwen/projects"));

        assertThat(restore(ID, Optional.of(project)).resume()).endsWith("qwen --resume " + ID);

        Path folder = laptop.home.path(".qwen/projects/" + project.toString().replaceAll("[^A-Za-z0-9]", "-"));
        assertThat(folder.resolve("chats/" + ID + ".jsonl")).exists();
        assertThat(folder.resolve("subagents/" + ID)).isNotEmptyDirectory();
        assertThat(folder.resolve("chats/" + ID + ".runtime.json")).content().contains(project.toString());
    }
}
