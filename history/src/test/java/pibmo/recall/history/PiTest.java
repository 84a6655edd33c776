package pibmo.recall.history;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import pibmo.recall.history.index.Conversation;
import pibmo.recall.testing.Trees;

class PiTest extends WithExcerpts {
    private static final String FORK = "01a2ae65-8a41-7630-9707-51771e847794";
    private static final String NAME = "2026-12-25T18-10-06-729Z_" + ID + ".jsonl";
    private static final String FILE = "pi/agent/sessions/--home-dev-code-shop--/" + NAME;

    PiTest() {
        super("pi");
    }

    @Test
    void forkSharesItsOriginsTurnsAndTokensAndHasARefFromTheEndOfItsId() throws Exception {
        assertThat(startsOfTurns(FORK))
                .containsExactly(
                        "user: LOG-5503: print the",
                        "tool_call bash: for i in $(seq 1 150",
                        "tool_output: 2026-03-01 worker-53",
                        "assistant: The import log has o",
                        "user: FORK-3141: try anoth",
                        "assistant: On this branch of th");
        assertThat(found("nightly")).containsExactly(ID);
        assertThat(hits("MoneyMinor").get(0).ref()).startsWith("1e847794:");
        assertThat(conversations()).extracting(Conversation::title).contains("import-log");
        assertThat(tokens()).containsExactly(3L, 3600L, 240L, 0L, 0L);
    }

    @Test
    void goingBackRewindsAndWhatPiAddsIsNotTheUsers() throws Exception {
        append(
                FILE,
                "'type':'model_change','id':'a','parentId':'f17f84e4'",
                "'type':'message','id':'b','parentId':'a','message':{'role':'user','content':'use floats'}",
                "'type':'branch_summary','id':'c','parentId':'f17f84e4','summary':'Floats failed'",
                "'type':'message','id':'d','parentId':'c','message':{'role':'user','content':"
                        + "'<skill name=\\'tidy\\' location=\\'/s\\'>\\nSort imports\\n</skill>\\n\\nthe cart'}",
                "'type':'custom_message','id':'e','parentId':'d','content':'Tests are red'",
                "'type':'message','id':'f','parentId':'e','message':{'role':'bashExecution','command':'ls','output':'src'}",
                "'type':'compaction','id':'g','parentId':'f','summary':'Tidied',"
                        + "'usage':{'input':1,'output':2,'cacheRead':3,'cacheWrite':4}");

        assertThat(turnsOf(ID))
                .endsWith(
                        "assistant: The import log has one fatal line, halfway through.",
                        "user rewound: use floats",
                        "note: Floats failed",
                        "user: /skill:tidy the cart",
                        "tool_output (skill): Sort imports",
                        "tool_output (extension): Tests are red",
                        "user: !ls",
                        "tool_output (shell): src",
                        "note: [compacted] Tidied");
        assertThat(tokens()).containsExactly(4L, 3601L, 242L, 3L, 4L);
    }

    @Test
    void onlyConversationsAreKept() throws Exception {
        String chat = "sessions/--credentials--/2026-01-01T00-00-00-000Z_a.jsonl";

        assertThat(keptOf(chat, "auth.json", "models.json", "mcp.json", "extensions/x.ts", "pi-debug.log"))
                .containsExactly(chat);
    }

    @Test
    void conversationInTheFolderOfAVariableIsResumedByItsPath() throws Exception {
        Path file = laptop.write("chats/" + NAME, Files.readAllBytes(laptop.home.path("." + FILE)));
        Trees.delete(laptop.home.path(".pi"));
        laptop.environment.put("PI_CODING_AGENT_SESSION_DIR", "~/.chats");
        laptop.sync();
        laptop.environment.remove("PI_CODING_AGENT_SESSION_DIR");
        Files.delete(file);

        assertThat(restore(ID, Optional.empty()).resume()).endsWith("pi --session " + file);
        assertThat(file).exists();
    }
}
