package pibmo.recall.launcher;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.channels.SeekableByteChannel;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import pibmo.recall.agent.disk.RelativePath;
import pibmo.recall.clients.Clients;
import pibmo.recall.clients.api.Client;
import pibmo.recall.transcript.ParsedRecord;
import pibmo.recall.transcript.Parser;
import pibmo.recall.transcript.Role;
import pibmo.recall.transcript.Turn;
import pibmo.recall.transcript.Usage;

/** Reads the recorded, made-up and other projects' samples of Cline, Cursor, VS Code, Droid and Kimi Code. */
@Tag("external")
class EditorSamplesIT extends InAShell {
    /** The columns: client, sample, its path in the client's folder, calls, their outputs, input tokens, prompts. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            cline  | home/cline/data/sessions/1798222228621_vm4mm/1798222228621_vm4mm.messages.json | sessions/a/a.messages.json | 4 | 4 | 6000 | SHOP-4821: checkout .* fix it.
            cline  | public/cline-extension/tasks/1767225600000/api_conversation_history.json | tasks/1/api_conversation_history.json | 0 | 0 | 0 | Say hello
            cline  | public/cline-extension/state/taskHistory.json | state/taskHistory.json | 0 | 0 | 10 | ``
            cursor | public/cursor/agent-transcript.jsonl | projects/p/agent-transcripts/a.jsonl | 10 | 0 | 0 | Generate a file .* in it
            vscode | public/vscode/chatSessions/log.jsonl | workspaceStorage/p/chatSessions/a.jsonl | 2 | 2 | 19671 | [^<;]+;follow up message
            vscode | public/vscode/chatSessions/whole.json | workspaceStorage/p/chatSessions/a.json | 2 | 2 | 0 | What can [^;]+;Change [^;]+;Search [^;]+ Bonjour
            vscode | public/vscode/transcripts/events.jsonl | workspaceStorage/p/GitHub.copilot-chat/transcripts/a.jsonl | 2 | 0 | 0 | Add a comment to the file
            droid  | public/droid/session.jsonl | sessions/p/a.jsonl | 5 | 5 | 0 | Update the first comment in @index.ts to "DROID3"
            droid  | public/droid/session.settings.json | sessions/p/a.settings.json | 0 | 0 | 6743 | ``
            kimi   | public/kimi/agents/main/wire.jsonl | sessions/p/a/agents/main/wire.jsonl | 0 | 0 | 0 | hi;stop;hi
            """)
    void sampleIsRead(String id, String sample, String path, int calls, int outputs, long input, String prompts)
            throws IOException {
        Client client = Clients.named(id).orElseThrow();
        List<ParsedRecord> records = new ArrayList<>();
        try (SeekableByteChannel in = Files.newByteChannel(Needs.shared("data/more-clients/" + sample))) {
            client.parser(client.classify(new RelativePath(path))).parse(in, Parser.Checkpoint.START, records::add);
        }
        List<Turn> turns =
                records.stream().flatMap(record -> record.turns().stream()).toList();
        List<Long> called =
                having(Role.TOOL_CALL, turns).stream().map(Turn::call).toList();

        assertThat(String.join(
                        ";", having(Role.USER, turns).stream().map(Turn::text).toList()))
                .matches(prompts);
        assertThat(called).hasSize(calls);
        assertThat(having(Role.TOOL_OUTPUT, turns))
                .filteredOn(output -> output.tool().isEmpty())
                .hasSize(outputs)
                .allMatch(output -> output.call() != 0 && called.contains(output.call()));
        assertThat(records.stream()
                        .flatMap(record -> record.usage().stream())
                        .mapToLong(Usage::input)
                        .sum())
                .isEqualTo(input);
    }

    @Test
    void samplesAreListedWithTheirTitlesAndFoldersAndNoCredentialIsKept() throws Exception {
        shell.environment.put("SAMPLES", Needs.shared("data/more-clients").toString());

        String list = shell.script("""
            put() { mkdir -p "$(dirname ~/"$2")" && cp -rT --no-preserve=mode "$SAMPLES/$1" ~/"$2"; }
            put home/cline .cline
            put public/cline-extension .config/Code/User/globalStorage/saoudrizwan.claude-dev
            put public/vscode/chatSessions .config/Code/User/workspaceStorage/9f/chatSessions
            put made-up/cursor .config/Cursor/User/globalStorage
            put public/cursor/store.db .cursor/chats/9f/a/store.db
            put public/cursor/agent-transcript.jsonl .cursor/projects/Users-exampleuser01-Desktop-testing-gitflows-git-ai/agent-transcripts/a.jsonl
            put public/kimi .kimi-code/sessions/p/session_a
            recall sync >&2 && ! grep -rl DUMMY '%s' >&2 && recall list
            """.formatted(archive.root())).expect(0).out();

        assertThat(list)
                .contains(
                        "cline  /home/dev/code/shop (fix/cart-rounding)",
                        "cline  /home/example/work/demo",
                        "Checkout rounding",
                        "cursor  /home/dev/code/shop",
                        "cursor  /Users/exampleuser01/Desktop/testing-gitflows-git-ai",
                        "Adding a joke to jokes.csv file",
                        "Assistance with TypeScript project tasks",
                        "kimi  /private/tmp/as-agent-lab/kimi/project");
        assertThat(archive.raw("cursor/chats/9f/a/store.db")).exists();
    }

    private static List<Turn> having(Role role, List<Turn> turns) {
        return turns.stream().filter(turn -> turn.role() == role).toList();
    }
}
