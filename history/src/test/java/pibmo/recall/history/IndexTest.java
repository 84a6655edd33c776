package pibmo.recall.history;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.lucene.store.Directory;
import org.junit.jupiter.api.Test;
import pibmo.recall.agent.root.Naming;
import pibmo.recall.agent.sync.Listener;
import pibmo.recall.history.files.DeletedConversations;
import pibmo.recall.history.index.Filter;
import pibmo.recall.history.index.Index;
import pibmo.recall.history.index.SearchIndex;
import pibmo.recall.history.search.Hit;
import pibmo.recall.history.store.IndexFolder;
import pibmo.recall.history.store.IndexState;
import pibmo.recall.history.store.StoreWriter;
import pibmo.recall.testing.Laptop;
import pibmo.recall.testing.Trees;

/** What is shown depends on the archive alone, and stays readable while any copy is. */
class IndexTest extends WithAnIndex {
    private static final String MEMORY = "claude/projects/-code-shop/memory/MEMORY.md";
    private static final String SUBAGENT = "claude/projects/-shop/one/subagents/agent-1.jsonl";
    private static final String DONE =
            "{\"type\":\"assistant\",\"timestamp\":\"2026-03-01T09:30:00Z\",\"message\":{\"content\":\"Done.\"}}\n";

    @Test
    void textIsReadAfterARenameAndAfterAMemoryFileGrows() throws IOException {
        say("one", "walrus");
        laptop.write(MEMORY, "otter\n");
        update();

        new Naming(laptop.host(), laptop.root).rename(Optional.of("desk"));
        laptop.append(MEMORY, "narwhal\n");
        laptop.sync();

        assertThat(hits("walrus"))
                .extracting(Hit::snippet, hit -> hit.conversation().machine())
                .containsExactly(tuple("walrus", "desk"));
        assertThat(hits("otter")).extracting(Hit::snippet).containsExactly("otter narwhal");
    }

    @Test
    void conversationFromAnotherMachineIsReadFromTheOwnCopyWhileTheSharedRootIsAway() throws IOException {
        Path shared = laptop.root.folder().resolveSibling("shared");
        Laptop other = laptop.another(shared.resolveSibling("other"));
        other.write(file("one"), DONE);
        other.syncInto(shared);
        laptop.syncInto(shared);
        update();
        laptop.pass(Duration.ofHours(1));
        laptop.write(file("one"), DONE);
        update();

        Trees.delete(shared);

        assertThat(hits("done")).extracting(Hit::snippet).containsExactly("Done.");
    }

    @Test
    void subagentKeepsItsRefWhenItsParentSaysTheSameLater() throws IOException {
        say("one", "walrus");
        laptop.write(SUBAGENT, DONE);
        update();
        String ref = hits("done").get(0).ref();

        add("one", "assistant", "'Done.'");
        laptop.sync();

        assertThat(index().update(true, Duration.ZERO).turns()).isEqualTo(3);
        assertThat(index().<String>read(
                                found -> found.find(ref).turn().orElseThrow().agent()))
                .isEqualTo("agent-1");
    }

    @Test
    void outputsThatASubagentRepeatsFromItsParentAtOneMomentAreOneTurn() throws IOException {
        String call = """
            {"timestamp":"2026-03-01T%1$s:00Z","type":"response_item","payload":{"type":"function_call","call_id":"%2$s","arguments":"make"}}
            {"timestamp":"2026-03-01T%1$s:00Z","type":"response_item","payload":{"type":"function_call_output","output":"built"}}
            """;
        String head = "{\"type\":\"session_meta\",\"payload\":{\"id\":\"%s\",\"session_id\":\"top\"%s}}\n";
        laptop.write(
                "codex/sessions/rollout-a.jsonl",
                head.formatted("top", "") + call.formatted("09:00", "a") + call.formatted("09:01", "b"));
        laptop.write(
                "codex/sessions/rollout-b.jsonl",
                head.formatted("child", ",\"parent_thread_id\":\"top\"")
                        + call.formatted("09:30", "a")
                        + call.formatted("09:30", "b"));

        assertThat(update().turns()).isEqualTo(5);
    }

    @Test
    void indexWithAChangedByteIsNotCalledHealthy() throws IOException {
        say("one", "walrus tusks");
        update();
        AtomicBoolean damaged = new AtomicBoolean();
        assertThat(index().health(() -> damaged.set(true))).isPresent();
        assertThat(damaged).isFalse();

        for (Path file : Trees.files(archive.root().resolve("index/lucene"))) {
            Files.writeString(
                    file, Files.readString(file, ISO_8859_1).replace("walrus tusks", "walrus tasks"), ISO_8859_1);
        }

        assertThat(index().health(() -> damaged.set(true))).isEmpty();
        assertThat(damaged).isTrue();
        update();
        assertThat(hits("walrus").get(0).conversation().title()).isEqualTo("walrus tusks");
    }

    @Test
    void promptThatWasIndexedBeforeItsTranscriptIsOneTurn() throws IOException {
        laptop.write(
                "claude/history.jsonl", "{\"display\":\"walrus\",\"sessionId\":\"one\",\"timestamp\":1772000000000}\n");
        update();

        say("one", "walrus");

        assertThat(update().turns()).isOne();
    }

    @Test
    void refOfAnUnknownTurnOpensItsConversationWithAWarning() throws IOException {
        say("one", "walrus");
        update();

        SearchIndex.Target target = index().read(found -> found.find("one:0badf00d"));

        assertThat(target.conversation().id()).isEqualTo("one");
        assertThat(target.turn()).isEmpty();
        assertThat(warnings).singleElement().asString().contains("no turn one:0badf00d");
    }

    @Test
    void storedFileInAFolderWhoseNameWasDecomposedIsFound() throws IOException {
        Path shared = laptop.root.folder().resolveSibling("shared");
        Laptop other = laptop.another(shared.resolveSibling("other"));
        other.write("claude/projects/-caf\u00e9/one.jsonl", DONE);
        other.syncInto(shared);
        laptop.syncInto(shared);
        Path folder = Trees.files(shared).stream()
                .filter(file -> file.endsWith("one.jsonl"))
                .findFirst()
                .orElseThrow()
                .getParent();

        Files.move(folder, folder.resolveSibling("-cafe\u0301"));

        assertThat(hits("done")).extracting(Hit::snippet).containsExactly("Done.");
    }

    @Test
    void missingFileIsLeftAloneUntilItIsBack() throws IOException {
        say("one", "walrus");
        say("two", "otter");
        laptop.sync();
        Path aside = laptop.root.folder().resolveSibling("aside");
        Files.move(archive.raw(file("one")), aside);

        assertThat(index().update(false, Duration.ZERO).unreadBytes()).isEqualTo(Files.size(aside));
        List<Path> before = Trees.files(archive.root().resolve("index"));
        assertThat(search("otter", Filter.NONE).scanned()).isFalse();
        assertThat(Trees.files(archive.root().resolve("index"))).isEqualTo(before);

        Files.move(aside, archive.raw(file("one")));
        assertThat(found("walrus")).containsExactly("one");
    }

    @Test
    void subagentsWithoutAParentAreDeletedOnlyOnceTheyAreGoneAndNotOnceTheyAreBack() throws IOException {
        laptop.write(SUBAGENT, DONE);
        update();
        assertThat(hits("done").get(0).conversation().deleted()).isFalse();

        laptop.delete(SUBAGENT);
        laptop.sync();
        assertThat(hits("done").get(0).conversation().deleted()).isTrue();
        assertThat(DeletedConversations.bySource(laptop.host(), laptop.root)).isEqualTo(Map.of("claude", 1L));

        laptop.write(SUBAGENT, DONE);
        assertThat(hits("done").get(0).conversation().deleted()).isFalse();
        assertThat(DeletedConversations.bySource(laptop.host(), laptop.root)).isEmpty();
    }

    @Test
    void oneIdInTwoClientsIsTwoConversations() throws IOException {
        say("5e55aaaa", "walrus");
        laptop.write(
                "gemini/tmp/shop/chats/session-1-5e55aaaa.json",
                "{\"sessionId\":\"5e55aaaa\",\"messages\":[{\"type\":\"user\",\"content\":\"otter\"}]}");

        assertThat(update().conversations()).isEqualTo(2);
        assertThatThrownBy(() -> index().read(found -> found.find("5e55")))
                .hasMessageContaining("claude/5e55aaaa and gemini/5e55aaaa");
        assertThat(index().<String>read(found ->
                        found.find("gemini/5e55").conversation().title()))
                .isEqualTo("otter");
    }

    @Test
    void wordInMoreThanSixThousandTurnsStillFindsTheOldestConversation() throws IOException {
        say("old", "walrus otter");
        laptop.write(
                file("long"),
                IntStream.range(0, 7000)
                        .mapToObj(turn -> DONE.replace("Done.", "walrus " + turn + " and otter"))
                        .collect(Collectors.joining()));
        update();

        assertThat(found("walrus otter")).containsExactly("old", "long");
    }

    @Test
    void newParserHasOnlyItsOwnClientReadAgain() throws IOException {
        say("one", "walrus");
        String rollout = "{\"type\":\"event_msg\",\"payload\":{\"type\":\"user_message\",\"message\":\"otter\"}}\n";
        laptop.write("codex/sessions/rollout-x.jsonl", rollout);
        update();
        try (Directory documents = IndexFolder.of(laptop.host(), laptop.root).open();
                StoreWriter writer = new StoreWriter(documents, 1)) {
            IndexState state = writer.committedState();
            state.parsers().put("codex", 0);
            writer.commit(state);
        }
        List<Long> planned = new ArrayList<>();
        Listener listener = new Listener() {
            @Override
            public void planned(long bytes) {
                planned.add(bytes);
            }
        };

        assertThat(new Index(laptop.host(), laptop.root, listener)
                        .update(false, Duration.ZERO)
                        .turns())
                .isEqualTo(2);
        assertThat(planned).containsExactly((long) rollout.length());
        assertThat(found("otter")).hasSize(1);
    }
}
