package pibmo.recall.history;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import java.io.IOException;
import java.nio.channels.SeekableByteChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import pibmo.recall.agent.disk.RelativePath;
import pibmo.recall.agent.disk.Sqlite;
import pibmo.recall.agent.source.Redaction;
import pibmo.recall.agent.source.Rules;
import pibmo.recall.agent.source.Source;
import pibmo.recall.agent.source.UserRules;
import pibmo.recall.agent.sync.Listener;
import pibmo.recall.clients.Clients;
import pibmo.recall.clients.api.Client;
import pibmo.recall.history.index.Conversation;
import pibmo.recall.history.restore.Request;
import pibmo.recall.history.restore.Restore;
import pibmo.recall.history.restore.Restored;
import pibmo.recall.transcript.Parser;
import pibmo.recall.transcript.Usage;

/** Keeps, reads and restores Cline, Cursor, VS Code, Droid and Kimi Code. */
class EditorsTest extends WithAnIndex {
    private static final String SESSION = "1798222228621_vm4mm";
    private static final String MESSAGES = "sessions/" + SESSION + "/" + SESSION + ".messages.json";
    private static final String WORKSPACE = "config/Code/User/workspaceStorage/9f/";

    @ParameterizedTest
    @CsvSource({
        "CLINE_DIR, moved/data/" + MESSAGES + ", cline-data/" + MESSAGES,
        "CLINE_SESSION_DATA_DIR, moved/1798222228621_a/1798222228621_a.messages.json, cline-moved/1798222228621_a",
        "CURSOR_DATA_DIR, moved/projects/p/agent-transcripts/a.jsonl, cursor-moved/projects",
        "XDG_CONFIG_HOME, moved/VSCodium/User/workspaceStorage/9f/chatSessions/a.json, vscodium/workspaceStorage",
        "UNUSED, Library/Application Support/Code/User/globalStorage/emptyWindowChatSessions/a.jsonl, vscode/globalStorage",
        "FACTORY_HOME_OVERRIDE, moved/.factory/sessions/p/a.settings.json, droid-factory/sessions",
        "KIMI_CODE_HOME, moved/sessions/p/s/agents/main/wire.jsonl, kimi-moved/sessions"
    })
    void folderIsFoundUnasked(String variable, String file, String archived) throws IOException {
        laptop.environment.put(variable, laptop.home.path("moved").toString());
        laptop.home.write(file, "{}\n");

        laptop.sync();

        assertThat(archive.raw(archived)).exists();
    }

    @ParameterizedTest
    @CsvSource({
        "vscode, Code/User, History",
        "vscode, Code/User, workspaceStorage/9f/other.extension",
        "cursor, Cursor/User, workspaceStorage",
        "cursor, .cursor, extensions",
        "cline, saoudrizwan.claude-dev, checkpoints"
    })
    void unlistedFolderIsNotWalked(String client, String folder, String inside) {
        Source source =
                laptop.known().source(client, client, laptop.home.path(folder)).orElseThrow();
        Rules rules = new Rules(source, new UserRules(List.of(), List.of()), laptop.host());

        assertThat(rules.excludingFolder(new RelativePath(inside))).isPresent();
    }

    @Test
    void clineSessionIsKeptWithoutItsPasswordAndResumes() throws IOException {
        write("cline/data/settings/providers.json", "{'apiKey':'DUMMY'}");
        write("cline/data/logs/hooks.jsonl", "DUMMY");
        write("cline/data/" + MESSAGES.replace(".messages", ""), """
                {'messages_path':'/home/old/a.messages.json','cwd':'/code/shop','prompt':'fix <b>it</b>','metadata':{'title':'Rounding',
                 'git':{'url':'https://dev:DUMMY@git.example.invalid/shop.git','branch':'fix'}}}""");
        write("cline/data/" + MESSAGES, """
                {'version':1,'messages':[
                {'role':'user','ts':1798222229758,'content':[{'type':'text','text':'<user_input mode=act>fix <b>it</b></user_input>'}]},
                {'role':'user','content':[{'type':'text','text':'[SYSTEM] Go on.'}]},
                {'id':'m','role':'assistant','modelInfo':{'id':'mock'},'metrics':{'inputTokens':12,'outputTokens':3,'cacheReadTokens':7},
                 'content':[{'type':'tool_use','id':'c','name':'run_commands','input':{'commands':['curl ftp://a:b@c']}}]},
                {'role':'user','content':[{'type':'tool_result','tool_use_id':'c','content':[{'query':'x','result':'walrus','success':true}]}]}]}""");

        assertThat(turnsOf(SESSION).toString())
                .matches("\\[user: fix <b>it</b>, tool_output \\(client\\): \\[SYSTEM] Go on., "
                        + "tool_call run_commands: curl .*, tool_output: walrus]");
        assertThat(archive.raw("cline/" + MESSAGES))
                .hasSameBinaryContentAs(laptop.home.path(".cline/data/" + MESSAGES));
        assertThat(conversations()).extracting(Conversation::title).containsExactly("Rounding");
        assertThat(hits("walrus").get(0).ref()).startsWith("21_vm4mm:");
        assertThat(usage("cline", MESSAGES)).containsExactly(new Usage("m", "mock", 5, 3, 7, 0));
        assertNoCredentialIsArchived();

        laptop.delete("cline/data/" + MESSAGES);
        laptop.delete("cline/data/" + MESSAGES.replace(".messages", ""));
        Restored restored = restore("21_vm4mm");
        assertThat(restored.files())
                .extracting(Restored.Outcome::fate)
                .containsExactly(Restored.Fate.RESTORED, Restored.Fate.RESTORED);
        assertThat(restored.resume()).isEqualTo("cd /code/shop && cline --id " + SESSION);
        Path folder = laptop.home.path(".cline/data/sessions/" + SESSION);
        assertThat(folder.resolve(SESSION + ".json")).content().contains(":\"" + folder + "/a.messages.json\",");
    }

    @Test
    void clineTaskHasItsCallsAndTheUsersWordsTakenOutOfTheirTags() throws IOException {
        write(
                "config/Cursor/User/globalStorage/saoudrizwan.claude-dev/tasks/1767225600000/api_conversation_history.json",
                """
                [{'role':'user','content':[{'type':'text','text':'<task>\\nfix it\\n</task>'},
                  {'type':'text','text':'<environment_details>\\n# Current Working Directory (/code/shop) Files\\n</environment_details>'}]},
                {'role':'assistant','content':'<thinking>Hm.</thinking>\\nI look.\\n<read_file>\\n<path>a.xml</path>\\n</read_file>'},
                {'role':'user','content':[{'type':'text','text':'[read_file for a.xml] Result:'},{'type':'text','text':'<task>build</task>'}]},
                {'role':'assistant','content':'<attempt_completion>\\n<result>Done.</result>\\n</attempt_completion>'},
                {'role':'user','content':'[attempt_completion] Result:\\nTry again.\\n<feedback>\\nfix it\\n</feedback>'}]""");

        assertThat(turnsOf("1767225600000"))
                .containsExactly(
                        "user: fix it",
                        "assistant: I look.",
                        "tool_call read_file: path: a.xml",
                        "tool_output: <task>build</task>",
                        "assistant: Done.",
                        "user: fix it");
        assertThat(conversations()).extracting(Conversation::cwd).containsExactly("/code/shop");
    }

    @Test
    void cursorConversationIsOneWhetherItsDatabaseOrItsTranscriptHasATurn() throws Exception {
        write("config/Cursor/User/settings.json", "DUMMY");
        write("config/Cursor/User/globalStorage/state.vscdb.backup", "DUMMY");
        write("cursor/mcp.json", "DUMMY");
        try (Sqlite db = Sqlite.open(laptop.write("config/Cursor/User/globalStorage/state.vscdb", ""))) {
            db.script("""
                PRAGMA synchronous = OFF;
                CREATE TABLE ItemTable (key TEXT UNIQUE, value BLOB);
                CREATE TABLE cursorDiskKV (key TEXT UNIQUE, value BLOB);
                INSERT INTO ItemTable VALUES ('cursorAuth/accessToken', 'DUMMY');
                INSERT INTO cursorDiskKV VALUES ('agentKv:blob:1', 'DUMMY'), ('composerData:none', NULL)""");
            put(db, "composerData:c1", """
                    {'name':'Rounding','modelConfig':{'modelName':'m'},'workspaceIdentifier':{'uri':{'fsPath':'/code/shop'}},
                     'fullConversationHeadersOnly':[{'bubbleId':'z'},{'bubbleId':'a'},{'bubbleId':'b'}]}""");
            put(db, "bubbleId:c1:a", """
                    {'type':2,'createdAt':'2026-09-01T10:00:01Z','tokenCount':{'inputTokens':12,'outputTokens':3},
                     'toolFormerData':{'name':'Shell','rawArgs':'{\\'command\\':\\'ls\\'}','result':'{\\'output\\':\\'cart.js\\'}'}}""");
            put(db, "bubbleId:c1:b", "{'type':1,'createdAt':'2026-09-01T10:00:03Z','text':'go on'}");
            put(db, "bubbleId:c1:x", "{'type':1,'createdAt':'2026-09-01T10:00:02Z','text':'edited away'}");
            put(db, "bubbleId:c1:z", "{'type':1,'createdAt':'2026-09-01T10:00:00Z','text':'go on'}");
        }
        String prompt =
                "{'role':'user','message':{'content':[{'type':'text','text':'<user_query>\\ngo on\\n</user_query>'}]}}\n";
        write("cursor/projects/code-shop/agent-transcripts/c1/c1.jsonl", prompt + """
                {'role':'assistant','message':{'content':[{'type':'text','text':'[REDACTED]'},{'type':'tool_use','name':'Shell','input':{'command':'ls'}}]}}
                """ + prompt + prompt);

        assertThat(turnsOf("c1"))
                .containsExactly(
                        "user: go on",
                        "tool_call Shell: ls",
                        "tool_output: cart.js",
                        "user rewound: edited away",
                        "user: go on",
                        "user: go on");
        assertThat(conversations())
                .extracting(Conversation::title, Conversation::cwd)
                .containsExactly(tuple("Rounding", "/code/shop"));
        assertThat(usage("cursor-editor", "globalStorage/state.vscdb.extract/c1.jsonl"))
                .containsExactly(new Usage("a", "m", 12, 3, 0, 0));
        assertNoCredentialIsArchived();

        Restored restored = restore("c1");
        assertThat(restored.resume()).isEmpty();
        assertThat(restored.notes()).anyMatch(note -> note.contains("never writes into the database of Cursor"));
    }

    @Test
    void vsCodeLogIsReplayedAndNothingElseOfTheEditorIsTaken() throws IOException {
        write(WORKSPACE + "workspace.json", "{'folder':'file:///code/b%C3%BCcher'}");
        write(WORKSPACE + "state.vscdb", "DUMMY");
        write(WORKSPACE + "other.extension/notes.json", "DUMMY");
        write("config/Code/User/History/1/entries.json", "DUMMY");
        write(
                WORKSPACE + "GitHub.copilot-chat/transcripts/v1.jsonl",
                "{'type':'user.message','data':{'content':'fix it'}}\n");
        write(WORKSPACE + "chatSessions/v1.jsonl", """
                {'kind':0,'v':{'requests':[],'inputState':{'inputText':'a draft'}}}
                {'kind':2,'k':['requests'],'v':[{'requestId':'r1','timestamp':1770580257491,'message':{'text':'use floats'}}]}
                {'kind':2,'k':['requests',0,'response'],'v':[{'value':'See '},{'value':'half'}]}
                {'kind':2,'k':['requests',0,'response'],'i':1,'v':[{'kind':'inlineReference','inlineReference':{'path':'/a/cart.js'}}]}
                """);
        update();
        laptop.append(WORKSPACE + "chatSessions/v1.jsonl", """
                {'kind':2,'k':['requests'],'i':0,'v':[{'requestId':'r2','modelId':'copilot/m','message':{'text':'fix it'}}]}
                {'kind':1,'k':['requests',7,'result'],'v':1}
                {'kind':1,'k':['requests',0,'result'],'v':{'usage':{'promptTokens':12,'completionTokens':3},'metadata':{\
                'toolCallRounds':[{'toolCalls':[{'id':'c','name':'run_in_terminal','arguments':{'command':'ls'}}]},{'response':'Done.'}],\
                'toolCallResults':{'c':{'content':[{'value':{'node':{'children':[{'text':'a'},{'text':'b','lineBreakBefore':true}]}}}]}}}}}
                {'kind':1,'k':['customTitle'],'v':'Rounding'}
                """.replace('\'', '"'));

        assertThat(turnsOf("v1"))
                .containsExactly(
                        "user rewound: use floats",
                        "assistant rewound: See `cart.js`",
                        "user: fix it",
                        "tool_call run_in_terminal: ls",
                        "tool_output: a\nb",
                        "assistant: Done.");
        assertThat(conversations())
                .extracting(Conversation::title, Conversation::cwd)
                .containsExactly(tuple("Rounding", "/code/bücher"));
        assertThat(usage("vscode", "workspaceStorage/9f/chatSessions/v1.jsonl"))
                .containsExactly(new Usage("r2", "m", 12, 3, 0, 0));
        assertNoCredentialIsArchived();
        assertThat(restore("v1").notes()).anyMatch(note -> note.contains("files only for VS Code"));
    }

    @Test
    void droidsRemindersAreNotTheUsers() throws IOException {
        write("factory/config.json", "DUMMY");
        write("factory/sessions/-shop/d1.settings.json", "{'model':'m','tokenUsage':{'inputTokens':12}}");
        write("factory/sessions/-shop/d1.jsonl", """
                {'type':'session_start','cwd':'/code/shop'}
                {'type':'message','message':{'role':'user','content':'<system-reminder>Be brief.</system-reminder>\\nfix it'}}
                """);

        assertThat(turnsOf("d1")).containsExactly("tool_output (client): Be brief.", "user: fix it");
        assertThat(restore("d1").resume()).isEqualTo("cd /code/shop && droid --resume d1");
        assertNoCredentialIsArchived();
    }

    @Test
    void kimiHasEachPromptOnceAndItsCallsWithTheirOutputs() throws IOException {
        String wire = "sessions/wd/session_9eb1bf57-c1af/agents/main/wire.jsonl";
        write("kimi-code/credentials/kimi-code.json", "DUMMY");
        write("kimi-code/sessions/wd/session_9eb1bf57-c1af/state.json", "{'workDir':'/code/shop'}");
        write("kimi-code/" + wire, """
                {'type':'turn.prompt','input':[{'type':'text','text':'fix it'}],'origin':{'kind':'user'},'time':1784950605093}
                {'type':'context.append_message','message':{'role':'user','content':'fix it','origin':{'kind':'user'}},'time':1784950605094}
                {'type':'context.append_loop_event','event':{'type':'tool.call','toolCallId':'c','name':'Bash','args':{'command':'ls'}}}
                {'type':'context.append_loop_event','event':{'type':'tool.result','toolCallId':'c','result':{'output':'cart.js'}}}
                {'type':'context.append_loop_event','event':{'type':'content.part','part':{'type':'text','text':'Done.'}}}
                {'type':'usage.record','model':'m','usage':{'inputOther':12,'inputCacheRead':7}}
                """);

        assertThat(turnsOf("9eb1bf57"))
                .containsExactly("user: fix it", "tool_call Bash: ls", "tool_output: cart.js", "assistant: Done.");
        assertThat(usage("kimi", wire))
                .extracting(Usage::input, Usage::cacheRead)
                .containsExactly(tuple(12L, 7L));
        assertThat(restore("9eb1bf57").resume()).isEqualTo("cd /code/shop && kimi --session session_9eb1bf57-c1af");
        assertNoCredentialIsArchived();
    }

    /** Takes JSON with single quotes. */
    private void write(String file, String json) throws IOException {
        laptop.write(file, json.replace('\'', '"'));
    }

    private static void put(Sqlite db, String key, String json) throws SQLException {
        db.update("INSERT INTO cursorDiskKV VALUES (?, ?)", key, json.replace('\'', '"'));
    }

    private void assertNoCredentialIsArchived() throws IOException {
        try (Stream<Path> files = Files.walk(archive.raw(""))) {
            assertThat(files.filter(Files::isRegularFile))
                    .isNotEmpty()
                    .allSatisfy(file -> assertThat(file).content().doesNotContain("DUMMY"));
        }
    }

    @Test
    void transcriptThatWasLeftTornIsRestoredFromItsLastWholeVersion() throws IOException {
        String whole = "{'updated_at':1,'messages':[{'role':'user','content':'hi'}]}";
        write("cline/data/" + MESSAGES, whole);
        update();
        write("cline/data/" + MESSAGES, "{'updated_at':2,'messages':[{'ro");
        update();
        Path file = laptop.home.path(".cline/data/" + MESSAGES);
        Files.delete(file);

        assertThat(restore(SESSION).notes()).anyMatch(note -> note.contains("last whole one"));
        assertThat(file).hasContent(whole.replace('\'', '"'));
    }

    @ParameterizedTest
    @CsvSource({
        "https://dev:DUMMY/x+y@host/a.git, https://host/a.git",
        "https://host/a.git?private_token=DUMMY&b=1, https://host/a.git?private_token=&b=1",
        "https://host:8080/@scope/a, https://host:8080/@scope/a"
    })
    void credentialIsTakenOutOfAnUnusualUrl(String url, String kept) {
        assertThat(Redaction.of(url.getBytes(UTF_8))).asString(UTF_8).isEqualTo(kept);
    }

    @ParameterizedTest
    @CsvSource({
        "sessions/--code-shop--/a.jsonl, pi",
        "projects/-shop/chats/a.jsonl, qwen",
        "sessions/2026/a.jsonl, codex",
        "opencode-beta.db, opencode"
    })
    void folderOfAnyNameIsKnownByWhatLiesInIt(String path, String client) throws IOException {
        laptop.home.write("work/" + path, "");

        assertThat(Clients.sources(laptop.host()).recognise(laptop.home.path("work")))
                .contains(client);
    }

    private List<Usage> usage(String source, String path) throws IOException {
        Client client = Clients.named(source.replaceFirst("-.*", "")).orElseThrow();
        List<Usage> usage = new ArrayList<>();
        try (SeekableByteChannel in = Files.newByteChannel(archive.raw(source + "/" + path))) {
            client.parser(client.classify(new RelativePath(path))).parse(in, Parser.Checkpoint.START, record -> {
                usage.addAll(record.usage());
                return true;
            });
        }
        return usage;
    }

    private Restored restore(String id) throws IOException {
        List<Restored> results = new ArrayList<>();
        Request request = new Request(
                Request.Scope.NAMED,
                List.of(id),
                Optional.empty(),
                Optional.empty(),
                Optional.empty(),
                Optional.empty(),
                false);
        Restore.run(laptop.host(), laptop.root, request, new Listener() {}, results::add);
        return results.get(0);
    }
}
