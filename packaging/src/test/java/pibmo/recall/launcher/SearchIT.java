package pibmo.recall.launcher;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.File;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@Tag("external")
class SearchIT extends InAShell {
    @Test
    void deletedConversationIsFoundShownAndExportedWithItsSecretMasked() throws Exception {
        home.write("." + CHAT, """
            {"type":"user","sessionId":"0f3a","cwd":"/code/shop","timestamp":"2026-03-01T09:00:00Z","message":{"content":"walrus\\u0007 DB_PASSWORD=hunter2"}}
            """);
        shell.recall("sync").expect(0);
        home.delete("." + CHAT);
        shell.recall("sync", "--index").expect(0);

        JsonNode found = shell.recall("search", "walruses", "--json").expect(0).json();
        String ref = found.at("/hits/0/ref").asText();

        assertThat(found.at("/hits/0/source_deleted").asBoolean()).isTrue();
        assertThat(found.at("/searched/method").asText()).isEqualTo("index");
        assertThat(shell.recall("show", ref).expect(0).out())
                .contains("walrus\\x07 DB_PASSWORD=[masked]")
                .doesNotContain("hunter2");
        assertThat(shell.recall("secrets").expect(0).out())
                .contains("as DB_PASSWORD")
                .doesNotContain("hunter2");
        assertThat(shell.recall("export", "0f", "--reveal").expect(0).out()).contains("hunter2");
        assertThat(shell.recall("search", "narwhal").expect(5).err())
                .contains("Nothing was found in 1 conversation", "Unknown words: narwhal");
        JsonNode weak =
                shell.recall("search", "walrsu", "narwhal", "--json").expect(5).json();
        assertThat(weak.at("/closest/0/ref").asText()).isEqualTo(ref);
        assertThat(weak.at("/corrected/0/used").asText()).isEqualTo("walrus");
    }

    @Test
    void lineOf600MegabytesIsIndexedUnderAHeapOf256() throws Exception {
        home.write("." + CHAT, "");
        shell.environment.put("RECALL_JAVA_OPTS", "-Xmx256m");

        Result result = shell.script("""
            { printf '{"type":"user","message":{"content":"walrus '; head -c 600000000 < <(yes 'lorem ipsum' | tr '\\n' ' '); echo ' otter"}}'
              echo '{"type":"user","message":{"content":"narwhal"}}'; } >~/.claude/projects/*/0f3a.jsonl
            recall sync; recall index; for word in walrus otter narwhal; do recall search $word; done
            """).expect(0);

        assertThat(result.out()).contains("1 conversation and 2 turns");
    }

    @ParameterizedTest
    @CsvSource({
        "01 02 03 04 05 06 07 08 09 10 11 12 13, ORA-01555, 3",
        "01 02 03 04 05 06 07 08, CACHE-9001 Redis, 3",
        "L1 L2 L3 L4, ERR_TOTAL_MISMATCH_4821, 3",
        "G1 G2, CACHE-9001, 1"
    })
    void realClientsFilesGiveOneHitForEachConversation(String stages, String query, int conversations)
            throws Exception {
        shell.script("for stage in " + stages + "; do '" + Needs.shared("data/client-stages/replay")
                        + "' ~ $stage; recall sync; done; recall index")
                .expect(0);

        assertThat(shell.recall("search", query, "--json").expect(0).json().get("hits"))
                .filteredOn(hit -> !hit.get("why").asText().startsWith("some"))
                .hasSize(conversations);
        assertThat(shell.recall("doctor", "--verbose").out()).containsPattern("ok +readers");
    }

    @Test
    void indexThatIsKilledMidwayEndsWithEveryTurnOnce() throws Exception {
        for (int chat = 0; chat < 1500; chat++) {
            home.write(
                    ".claude/projects/-shop/chat" + chat + ".jsonl",
                    IntStream.range(0, 40)
                            .mapToObj(turn -> "{\"type\":\"user\",\"message\":{\"content\":\"walrus " + turn + "\"}}\n")
                            .collect(Collectors.joining()));
        }
        shell.recall("sync").expect(0);
        File folder = archive.root().resolve("index/lucene").toFile();

        // Before the first commit, just after it, and while turns are written.
        for (String file : List.of("_0\\..*", "segments_.*", "_[1-9]\\..*")) {
            Shell.Running run = shell.start(Shell.RECALL, "index");
            Serving.await(
                    () -> Stream.ofNullable(folder.list()).flatMap(Stream::of).anyMatch(name -> name.matches(file))
                            || !run.process().isAlive());
            run.process().destroyForcibly();
            run.finish().expect(128 + 9);
        }

        Result finished = shell.recall("index").expect(0);
        assertThat(finished.out()).contains("1,500 conversations and 60,000 turns");
        assertThat(finished.err()).isEmpty();
    }
}
