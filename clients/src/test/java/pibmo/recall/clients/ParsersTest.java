package pibmo.recall.clients;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.github.luben.zstd.Zstd;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.nio.channels.SeekableByteChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import pibmo.recall.agent.disk.RelativePath;
import pibmo.recall.clients.api.Client;
import pibmo.recall.transcript.ParsedRecord;
import pibmo.recall.transcript.Parser;
import pibmo.recall.transcript.SessionInfo;
import pibmo.recall.transcript.Turn;

class ParsersTest {
    @TempDir
    static Path folder;

    private static final String CLAUDE = "projects/-shop/0f3a.jsonl";
    private static final String CODEX = "sessions/2026/01/02/rollout-2026-01-02T03-04-05-x.jsonl";

    @Test
    void claudeGivesWhatWasSaidAndDoneButNoBoilerplate() throws IOException {
        assertThat(read("claude", CLAUDE, prompt("<system-reminder>rules</system-reminder>fix it") + """
            {"type":"user","isMeta":true,"message":{"content":"caveat"}}
            {"type":"queue-operation","content":"fix it"}
            {"type":"assistant","message":{"content":[{"type":"thinking","thinking":"hm"},{"type":"tool_use","id":"1","name":"Bash","input":{"command":"ls"}}]}}
            {"type":"user","message":{"content":[{"type":"tool_result","tool_use_id":"1","content":[{"type":"text","text":"a.js"},{"type":"image","source":{"data":"AAAA"}}]}]},"toolUseResult":"a.js"}
            {"type":"user","isSidechain":true,"message":{"content":"look around"}}
            """))
                .containsExactly(
                        "user: fix it",
                        "thinking: hm",
                        "tool_call: ls",
                        "tool_output: a.js\n[image]",
                        "tool_call: look around");
    }

    @Test
    void codexSubagentSkipsItsParentsHistoryAndBothCopiesOfAnOutputAreEqual() throws IOException {
        List<ParsedRecord> rows = rows("codex", CODEX, new ByteArrayInputStream("""
            {"ordinal":0,"type":"session_meta","payload":{"id":"child","session_id":"top","parent_thread_id":"top","subagent_history_start_ordinal":3}}
            {"ordinal":1,"type":"session_meta","payload":{"id":"top"}}
            {"ordinal":2,"type":"event_msg","payload":{"type":"user_message","message":"inherited"}}
            {"ordinal":3,"type":"event_msg","payload":{"type":"exec_command_end","aggregated_output":"boom\\n","exit_code":1}}
            {"ordinal":4,"type":"response_item","payload":{"type":"function_call_output","output":"Exit code: 1\\nWall time: 1 seconds\\nOutput:\\nboom"}}
            """.getBytes(UTF_8)));

        List<Turn> turns = rows.stream().flatMap(row -> row.turns().stream()).toList();
        assertThat(turns).hasSize(2).containsOnly(turns.get(0)).allMatch(Turn::failed);
        assertThat(rows.get(4).session())
                .extracting(SessionInfo::session, SessionInfo::agent)
                .containsExactly("top", "child");
    }

    @Test
    void compressedRolloutIsReadUpToItsDamage() throws IOException {
        byte[] packed = Zstd.compress(
                "{\"type\":\"message\",\"role\":\"user\",\"content\":[{\"text\":\"packed\"}]}\n".getBytes(UTF_8));

        assertThat(texts(rows(
                        "codex", CODEX + ".zst", new ByteArrayInputStream(Arrays.copyOf(packed, packed.length + 9)))))
                .containsExactly("user: packed");
    }

    @Test
    void geminiKeepsWhatItsLogWithdrawsAndWhatATornDocumentStillHas() throws IOException {
        assertThat(read("gemini", "tmp/shop/chats/session-1.jsonl", """
            {"id":"a","type":"user","content":[{"text":"<session_context>x</session_context>"}]}
            {"id":"b","type":"user","content":[{"text":"withdrawn"}]}
            {"$rewindTo":"b"}
            """)).containsExactly("user: withdrawn");
        assertThat(read(
                        "gemini",
                        "tmp/shop/chats/session-1.json",
                        "\uFEFF{\n\"messages\": [{\"type\":\"gemini\",\"content\":\"whole\"}, {\"type\":\"us"))
                .containsExactly("assistant: whole");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "\0\0\0",
                "\r\n",
                "",
                "{\"type\":\"user\",\"message\":{\"content\":\"to",
                "not json\n",
                "{\"type\":\"future\"}\n",
                "\uFEFF",
                "[1]\n"
            })
    void damageBetweenTwoRecordsCostsNeither(String damage) throws IOException {
        assertThat(read("claude", CLAUDE, "\uFEFF" + prompt("one").strip() + damage + prompt("two {\\\"x\\\"}")))
                .containsExactly("user: one", "user: two {\"x\"}");
    }

    @Test
    void wholeRecordBetweenTwoTornOnesIsRead() throws IOException {
        String torn = prompt("torn in the middle").substring(0, 40);

        assertThat(read("claude", CLAUDE, torn + prompt("whole").strip() + torn + "\n"))
                .containsExactly("user: whole");
    }

    @Test
    void codexCallAndOutputKeepFieldsThatAreSkippedElsewhere() throws IOException {
        assertThat(read("codex", CODEX, """
            {"type":"response_item","payload":{"type":"function_call","name":"sign","call_id":"1","arguments":"{\\"signature\\":\\"abc\\",\\"snapshot\\":7}"}}
            {"type":"response_item","payload":{"type":"function_call_output","call_id":"1","output":"{\\"output\\":\\"done\\",\\"usage\\":\\"sign FILE\\"}"}}
            """))
                .containsExactly(
                        "tool_call: signature: abc\nsnapshot: 7", "tool_output: output: done\nusage: sign FILE");
    }

    @Test
    void oddTextStaysText() throws IOException {
        String deep = "{\"x\":" + "[".repeat(50_000) + "]".repeat(50_000) + ","
                + prompt("deep").substring(1);

        assertThat(read("claude", CLAUDE, prompt("cut \\ud83d a\u2028b " + "aB3+".repeat(100)) + deep))
                .containsExactly("user: cut \uFFFD a\u2028b [base64]", "user: deep");
    }

    @Test
    void lineBeyondAnyBufferKeepsItsEndsAndItsNeighbours() throws IOException {
        byte[] middle = "lorem é \\n\\u00e9 ".repeat(2_000_000).getBytes(UTF_8);
        InputStream file = new SequenceInputStream(Collections.enumeration(Stream.of(
                        "{\"message\":{\"content\":\"first ".getBytes(UTF_8),
                        middle,
                        ("last\"},\"type\":\"user\"}\n" + prompt("next")).getBytes(UTF_8))
                .map(ByteArrayInputStream::new)
                .toList()));

        List<String> turns = texts(rows("claude", CLAUDE, file));

        assertThat(turns).hasSize(2).endsWith("user: next");
        assertThat(turns.get(0).length()).isLessThan(5_000_000);
        assertThat(List.of(
                        turns.get(0).startsWith("user: first"),
                        turns.get(0).contains("bytes left out"),
                        turns.get(0).endsWith(" last")))
                .containsOnly(true);
    }

    @ParameterizedTest
    @CsvSource({
        "claude, projects/-p/s.jsonl",
        "codex, sessions/rollout-x.jsonl",
        "gemini, tmp/p/chats/s.jsonl",
        "gemini, tmp/p/chats/s.json",
        "claude, history.jsonl",
        "gemini, antigravity/brain/b/.system_generated/logs/transcript.jsonl"
    })
    void noSeededDamageMakesAReaderFail(String client, String path) throws IOException {
        String[] names =
                "type payload message content item role text output toolCalls tool_calls args messages timestamp ts id input command todos result functionResponse arguments pastedContents"
                        .split(" ");
        String[] words =
                "user assistant gemini event_msg response_item session_meta item_completed tool_use tool_result function_call function_call_output USER_INPUT PLANNER_RESPONSE <command-name> { \\ud800"
                        .split(" ");
        Random random = new Random(Long.getLong("recall.seed", 1));
        int turns = 0;
        for (int round = 0; round < 3000; round++) {
            byte[] bytes = (object(random, names, words, 0) + "\n" + prompt("sound")).getBytes(UTF_8);
            for (int flips = random.nextInt(3); flips > 0; flips--) {
                bytes[random.nextInt(bytes.length)] = (byte) random.nextInt();
            }
            List<String> read = texts(rows(client, path, new ByteArrayInputStream(bytes)));
            assertThat(read).allMatch(text -> UTF_8.newEncoder().canEncode(text));
            turns += read.size();
        }
        assertThat(turns).isPositive();
    }

    private static String object(Random random, String[] names, String[] words, int depth) {
        return IntStream.range(0, 7 - depth)
                .mapToObj(field -> "\"" + names[field == 0 ? 0 : random.nextInt(names.length)] + "\":"
                        + switch (field == 0 || depth > 2 ? 0 : random.nextInt(5)) {
                            case 0, 1 -> "\"" + words[random.nextInt(words.length)] + "\"";
                            case 2 -> object(random, names, words, depth + 1);
                            case 3 -> "[" + object(random, names, words, depth + 1) + ",null,1e999]";
                            default -> Long.toString(random.nextLong());
                        })
                .collect(Collectors.joining(",", "{", "}"));
    }

    private static String prompt(String text) {
        return "{\"type\":\"user\",\"message\":{\"content\":\"" + text + "\"}}\n";
    }

    private static List<String> read(String client, String path, String content) throws IOException {
        return texts(rows(client, path, new ByteArrayInputStream(content.getBytes(UTF_8))));
    }

    private static List<String> texts(List<ParsedRecord> rows) {
        return rows.stream()
                .flatMap(row -> row.turns().stream())
                .filter(turn -> !Turn.isNotice(turn.marks()))
                .map(turn -> turn.role().id() + ": " + turn.text())
                .toList();
    }

    private static List<ParsedRecord> rows(String client, String path, InputStream file) throws IOException {
        List<ParsedRecord> rows = new ArrayList<>();
        Client reader = Clients.named(client).orElseThrow();
        Path copy = folder.resolve("file");
        Files.copy(file, copy, StandardCopyOption.REPLACE_EXISTING);
        try (SeekableByteChannel in = Files.newByteChannel(copy)) {
            reader.parser(reader.classify(new RelativePath(path))).parse(in, Parser.Checkpoint.START, rows::add);
        }
        return rows;
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "1970-01-01T00:00:01Z",
                "1970-01-01 00:00:01Z",
                "1970-01-01T01:00:01+0100",
                "1970-01-01T01:00:01+01:00"
            })
    void timeIsReadInItsUsualSpellings(String stamp) throws IOException {
        byte[] row = ("{\"timestamp\":\"" + stamp + "\"," + prompt("one").substring(1)).getBytes(UTF_8);

        assertThat(rows("claude", CLAUDE, new ByteArrayInputStream(row))
                        .get(0)
                        .session()
                        .time())
                .isEqualTo(1000);
    }
}
