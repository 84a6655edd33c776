package pibmo.recall.history;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import pibmo.recall.history.index.Conversation;
import pibmo.recall.history.index.Filter;
import pibmo.recall.history.index.ToolUse;
import pibmo.recall.history.search.Hit;
import pibmo.recall.history.search.Results;
import pibmo.recall.testing.ArchiveInspector;
import pibmo.recall.testing.Laptop;
import pibmo.recall.testing.Trees;
import pibmo.recall.transcript.Role;

class SearchTest extends WithAnIndex {
    @ParameterizedTest
    @ValueSource(
            strings = {
                "TypeError: x.map is not a function (at /src/cart/LineItems.tsx:12)",
                "LineItems.tsx",
                "round to cents",
                "ToCents",
                "roundtocents",
                "round_to_cents",
                "TOTAL_MISMATCH",
                "9c1d22e",
                "retries",
                "statuses",
                "GROSSENPRUFUNG",
                "cafe",
                "文字化け",
                "請求書",
                "why did we keep retrying the webhook?",
                "webhook\" AND (NEAR* -",
                "SHOP-4821",
                "webhok status",
                "keep retryi",
                "webh* -slow",
            })
    void findsWithTheIndexAndWithoutIt(String query) throws IOException {
        say("one", "SHOP-4821: roundToCents gives ERR_TOTAL_MISMATCH since 9c1d22e7ab; the Größenprüfung in the café");
        say("one", "請求書のCSVが文字化けします and keep retrying near the webhook status");
        run(
                "one",
                "Bash",
                "{'command':'npm test'}",
                "TypeError: x.map is not a function (at /src/cart/LineItems.tsx:12)",
                true);
        say("other", "why is the shop slow at 4821 rows? It is not a function of the total");
        laptop.sync();
        Results scanned = search(query, Filter.NONE);
        update();

        assertThat(scanned.scanned()).isTrue();
        assertThat(found(query)).first().isEqualTo("one");
        assertThat(hits(query))
                .extracting(Hit::ref)
                .isEqualTo(scanned.hits().stream().map(Hit::ref).toList());
    }

    @Test
    void phraseOutranksAllWordsWhichOutranksSomeAndTheUserOutweighsATool() throws IOException {
        run("phrase-tool", "Bash", "{'command':'ls'}", "blue heron cluster", false);
        say("some", "the heron cluster");
        say("phrase-user", "deploy to the blue heron cluster");
        say("all", "a cluster, blue like a heron");
        update();

        Results results = search("blue heron cluster", Filter.NONE);
        assertThat(Stream.concat(results.hits().stream(), results.closest().stream()))
                .extracting(hit -> hit.conversation().id(), Hit::why)
                .containsExactly(
                        tuple("phrase-user", "the exact phrase in what you said"),
                                tuple("phrase-tool", "the exact phrase in tool output"),
                        tuple("all", "all the words in what you said"),
                                tuple("some", "some of the words (heron, cluster) in what you said; it lacks blue"));
    }

    @Test
    void absentWordsGiveNoNeighbours() throws IOException {
        say("one", "fix the shop deployment, 9999 times");
        update();

        assertThat(search("fix the kubernetes helm deployment", Filter.NONE))
                .extracting(Results::hits, Results::unknown)
                .containsExactly(List.of(), List.of("kubernetes", "helm"));
        assertThat(search("SHOP-9999", Filter.NONE))
                .extracting(Results::hits, Results::unknown)
                .containsExactly(List.of(), List.of("SHOP-9999"));
        assertThat(hits("?!")).isEmpty();
    }

    @Test
    void oneConversationIsOneHitHoweverManyFilesAndMachinesHoldIt() throws IOException {
        say("one", "walrus first");
        say("one", "only the old version has the narwhal");
        update();
        String ref = hits("walrus").get(0).ref();
        Path shared = laptop.root.folder().resolveSibling("shared");
        Laptop other = laptop.another(shared.resolveSibling("other"));
        other.write(file("one"), Files.readString(laptop.home.path("." + file("one"))));
        other.write(file("theirs"), "{\"type\":\"user\",\"message\":{\"content\":\"manatee\"}}\n");
        other.syncInto(shared);
        laptop.delete(file("one"));
        say("one", "walrus rewritten");
        laptop.write(
                "claude/projects/-shop/one/subagents/agent-1.jsonl",
                "{\"type\":\"assistant\",\"message\":{\"content\":\"walrus otter\"}}\n");
        laptop.write("claude/projects/-shop/one/tool-results/big.txt", "FATAL dugong");
        laptop.syncInto(shared);

        for (String word : List.of("walrus", "narwhal", "otter", "dugong")) {
            assertThat(found(word)).containsExactly("one");
        }
        assertThat(index().update(true, Duration.ZERO).turns()).isEqualTo(6);
        assertThat(hits("walrus first").get(0).ref()).isEqualTo(ref);
        Trees.delete(shared);
        assertThat(hits("manatee").get(0).snippet()).contains("out of reach");
    }

    @Test
    void deletedConversationAndPromptsThatOnlyTheHistoryHasAreFound() throws IOException {
        say("one", "walrus");
        laptop.write(
                "claude/history.jsonl",
                "{\"display\":\"walrus\",\"sessionId\":\"one\",\"timestamp\":1}\n{\"display\":\"narwhal\",\"sessionId\":\"lost\",\"project\":\"/p\",\"timestamp\":1772000000000}\n");
        laptop.write("claude/projects/-code-shop/memory/MEMORY.md", "deploy by otter");

        assertThat(update().turns()).isEqualTo(3);
        assertThat(hits("walrus").get(0).conversation().deleted()).isFalse();
        assertThat(hits("narwhal").get(0).conversation())
                .extracting(Conversation::deleted, Conversation::cwd)
                .containsExactly(true, "/p");
        assertThat(hits("otter").get(0).conversation().cwd()).isEqualTo("/code/shop");
        laptop.delete(file("one"));
        laptop.sync();
        assertThat(hits("walrus").get(0).conversation().deleted()).isTrue();
    }

    @Test
    void codexOutputIsKeptOnceForEachCallThatGaveIt() throws IOException {
        String call = """
        {"timestamp":"2026-03-01T09:00:00Z","type":"response_item","payload":{"type":"function_call","call_id":"%s","arguments":"make"}}
        {"timestamp":"2026-03-01T09:00:00Z","type":"event_msg","payload":{"type":"exec_command_end","aggregated_output":"denied"}}
        {"timestamp":"2026-03-01T09:00:01Z","type":"response_item","payload":{"type":"function_call_output","output":"denied"}}
        """;
        laptop.write("codex/sessions/rollout-x.jsonl", call.formatted("a") + call.formatted("b"));
        laptop.write("codex/archived_sessions/rollout-x.jsonl", call.formatted("a") + call.formatted("b"));

        assertThat(update().turns()).isEqualTo(4);
    }

    @Test
    void appendCostsOnlyItsBytesAndHalfALineWaitsForTheRest() throws IOException {
        say("one", "walrus");
        laptop.append(file("one"), "{\"type\":\"user\",\"message\":{\"content\":\"narw");
        update();
        // A second reading of the start would find this.
        Files.writeString(
                archive.raw(file("one")),
                Files.readString(archive.raw(file("one"))).replace("walrus", "oyster"));
        Files.writeString(
                laptop.home.path("." + file("one")),
                Files.readString(laptop.home.path("." + file("one"))) + "hal\"}}\n");
        laptop.sync();
        Files.writeString(
                archive.raw(file("one")),
                Files.readString(archive.raw(file("one"))).replace("walrus", "oyster"));

        assertThat(found("narwhal")).containsExactly("one");
        assertThat(found("oyster")).isEmpty();
    }

    @Test
    void filtersGoByEachTurnsOwnTimeAndRole() throws IOException {
        say("one", "walrus early");
        run("one", "Bash", "{'command':'ls'}", "walrus late", false);
        update();
        Optional<Instant> middle = Optional.of(Instant.parse("2026-03-01T11:00:00Z"));

        assertThat(search(
                                "walrus",
                                new Filter(
                                        middle, Optional.empty(), "SHOP", "fix", "claude", "", Set.of(), false, false))
                        .hits())
                .extracting(Hit::snippet)
                .containsExactly("walrus late");
        assertThat(search(
                                "walrus",
                                new Filter(
                                        Optional.empty(),
                                        middle,
                                        "/code",
                                        "",
                                        "",
                                        "",
                                        Set.of(Role.TOOL_OUTPUT),
                                        false,
                                        false))
                        .hits())
                .isEmpty();
        assertThat(search("walrus", Filter.inFolder("/code/sho")).hits()).isEmpty();
    }

    @Test
    void secretIsNeitherIndexedNorShownButIsListed() throws IOException {
        String secret = "zq81xw" + "77plk";
        say("one", "connect with DB_PASSWORD=" + secret + " today");
        laptop.sync();
        assertThat(hits("connect").get(0).snippet()).isEqualTo("connect with DB_PASSWORD=[masked] today");
        update();

        assertThat(hits(secret)).isEmpty();
        for (Path file : Trees.files(archive.root().resolve("index"))) {
            assertThat(new String(Files.readAllBytes(file), UTF_8)).doesNotContain(secret);
        }
        assertThat(index().<List<ToolUse.Sighting>>read(found -> found.toolUse().secrets()))
                .extracting(ToolUse.Sighting::fingerprint)
                .containsExactly(ArchiveInspector.sha256(secret.getBytes(UTF_8)).substring(0, 12));
    }

    @Test
    void damagedIndexIsBuiltAgainAndANewFormatShows() throws IOException {
        say("one", "walrus");
        laptop.write(file("future"), "{\"kind\":\"utterance\",\"words\":\"hello\"}\n");
        laptop.write(file("empty"), "{\"type\":\"summary\"}\n");
        update();
        for (Path file : Trees.files(archive.root().resolve("index/lucene"))) {
            Files.write(file, noise(9000, 1));
        }

        assertThat(found("walrus")).containsExactly("one");
        assertThat(update().speechless()).singleElement().asString().endsWith("future.jsonl");
    }

    @ParameterizedTest
    @CsvSource({"BÜCHER, 1", "/code/bücher-[^1]*, 1", "/code, 1", "/code/b, 0", "b?cher, 0", "b*r, 0"})
    void projectIsTextInAnyLetterCase(String project, int hits) throws Exception {
        laptop.write(
                file("a"), "{\"type\":\"user\",\"cwd\":\"/code/Bücher-[^1]*\",\"message\":{\"content\":\"walrus\"}}\n");
        update();

        assertThat(search("walrus", Filter.inFolder(project)).hits()).hasSize(hits);
    }

    @Test
    void longConversationThatIsFullOfAWordHidesNoOther() throws IOException {
        sayOften("long", "walrus walrus");
        say("short", "a walrus " + "and more ".repeat(50));
        update();

        assertThat(found("walrus")).containsExactly("long", "short");
    }

    @Test
    void commonWordInAWeakTurnIsNotSaidToBeLacking() throws IOException {
        for (int number = 0; number < 20; number++) {
            say("other" + number, "walrus walrus walrus");
        }
        sayOften("long", "walrus walrus");
        say("short", "narwhal");
        say("short", "a walrus " + "and more ".repeat(50));
        update();

        assertThat(hits("narwhal walrus").get(0).why()).endsWith("the others are elsewhere in the conversation");
    }

    /** More often than a search's shortlist has room for. */
    private void sayOften(String session, String text) throws IOException {
        laptop.write(
                file(session),
                IntStream.range(0, 17_000)
                        .mapToObj(number ->
                                "{\"type\":\"user\",\"message\":{\"content\":\"" + text + " " + number + "\"}}\n")
                        .collect(Collectors.joining()));
    }
}
