package pibmo.recall.history;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import java.io.IOException;
import java.time.Clock;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import pibmo.recall.history.index.Filter;
import pibmo.recall.history.search.Hit;
import pibmo.recall.history.search.Results;
import pibmo.recall.history.search.SearchRequest;
import pibmo.recall.transcript.Role;

/** Checks how a query is read, and what is said about it. */
class QueryTest extends WithAnIndex {
    private void sayAll(String... sessionsAndTexts) throws IOException {
        for (int at = 0; at < sessionsAndTexts.length; at += 2) {
            say(sessionsAndTexts[at], sessionsAndTexts[at + 1]);
        }
        update();
    }

    @Test
    void moreDescriptionNeverEmptiesTheResultAndAForeignWordGivesNoHit() throws IOException {
        sayAll("cart", "round the cart total half up", "other", "paint the fence");
        Results results = search("that afternoon when kerberos broke the cart total", Filter.NONE);

        assertThat(results.hits()).isEmpty();
        assertThat(idsOf(results.closest())).containsExactly("cart");
        assertThat(results.whyWeak()).endsWith("weak: no conversation has afternoon or kerberos or broke.");
    }

    @Test
    void topicThatIsSpreadOverADialogueOutranksOneLongOutput() throws IOException {
        say("talk", "the walrus is slow");
        say("talk", "a narwhal would be quicker");
        say("talk", "ask the manatee about the walrus");
        run("dump", "Bash", "{'command':'cat'}", "walrus " + "x y ".repeat(500) + "narwhal and manatee", false);
        update();

        assertThat(found("manatee walrus narwhal")).containsExactly("talk", "dump");
    }

    @Test
    void hitIsTheTurnThatExplainsRatherThanTheEditThatRepeats() throws IOException {
        add(
                "one",
                "assistant",
                "'We drop the cache because redis evicts prices. " + "It is not worth it. ".repeat(9) + "'");
        run("one", "Write", "{'file_path':'a.js','content':'// drop redis cache'}", "done", false);
        update();

        assertThat(hits("why did we drop the redis cache").get(0).turn().role()).isEqualTo(Role.ASSISTANT);
    }

    @ParameterizedTest
    @CsvSource({
        "validaton, validation",
        "Througput, throughput",
        "homebrew formla, formula",
        "authentocatian, authentication"
    })
    void unknownWordIsTriedAsItsNearestAndTheOutputSaysSo(String typed, String used) throws IOException {
        sayAll("one", "homebrew formula: validation, throughput, authentication", "a", "formal", "b", "too formal");
        Results results = search(typed, Filter.NONE);

        assertThat(idsOf(results.hits())).containsExactly("one");
        assertThat(results.howRead(Clock.systemUTC())).endsWith("is unknown, so \"" + used + "\" was searched for.");
    }

    @ParameterizedTest
    @ValueSource(strings = {"roundToCants", "9c1d22f", "SHOP-4822", "48211", "perforce", "helm", "TOTAK"})
    void identifierNumberOrOtherWordIsNotCorrected(String typed) throws IOException {
        sayAll("one", "roundToCents since 9c1d22e in SHOP-4821: help me perform the TOTAL of 48210");

        assertThat(hits(typed)).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"configuration", "dependencies", "running", "authenticated", "round_to_cents", "isPushDeadline"})
    void halfTypedLastWordWorksAtEveryLength(String word) throws IOException {
        sayAll("one", "walrus " + word, "other", "conf dep run");

        for (int length = 3; length <= word.length(); length++) {
            assertThat(found("walrus " + word.substring(0, length)))
                    .as(word.substring(0, length))
                    .startsWith("one");
        }
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "\"blue heron\" | a",
                "“heron blue” | b",
                "heron -egret | a",
                "heron -\"heron blue\" | a",
                "egret OR stork | b c",
                "blue egret OR stork | b",
                "sto* | c",
                "heron client:codex | ''",
                "heron CLIENT:Claude project:shop role:user | a b",
                "heron after:2026-03-02 | ''",
                "heron before:2026-03-01 | ''",
                "heron before:2026-03-02 | a b",
                "client:claude -heron | c",
                "-stork | c",
                "\"heron OR ( * - role: | ''"
            })
    void operatorsNarrowAndNothingIsASyntaxError(String query, String expected) throws IOException {
        sayAll("a", "a blue heron", "b", "a heron, blue as an egret", "c", "a stork");

        assertThat(String.join(" ", found(query).stream().sorted().toList())).isEqualTo(expected);
    }

    @ParameterizedTest
    @ValueSource(strings = {"ld -lwalrus failed", "bad role:admin OR client:codex", "no match for walrus* after:today"})
    void pastedErrorIsFoundAsItIsFirst(String error) throws IOException {
        run("error", "Bash", "{'command':'make'}", "fatal: " + error + "!", true);
        sayAll("talk", "ld failed, no match for a bad admin role");

        assertThat(hits(error).get(0).snippet()).contains(error);
    }

    @Test
    void flagInAnErrorThatIsPastedLooselyExcludesNothing() throws IOException {
        run("error", "Bash", "{'command':'make'}", "ld: library not found for -lssl", true);
        update();
        Results results = search("library not found for -lssl (ld)", Filter.NONE);

        assertThat(idsOf(results.hits())).containsExactly("error");
        assertThat(results.howRead(Clock.systemUTC())).isEmpty();
    }

    @Test
    void answerIsShownRatherThanTheQuestion() throws IOException {
        addRows(
                "one",
                prompt("drop the redis cache?"),
                reply("We remove Redis, since stale prices cost more than the cache saved."));
        update();

        assertThat(hits("why did we drop the redis cache").get(0).snippet()).startsWith("We remove");
    }

    @Test
    void literalTurnsOperatorsOff() throws IOException {
        sayAll("both", "egret and heron", "one", "heron");

        assertThat(idsOf(search(request("heron -egret", SearchRequest.Syntax.LITERAL, ""))
                        .hits()))
                .startsWith("both");
    }

    @Test
    void regexSeesOnlyMaskedTextAndRefusesWhatCannotEnd() throws IOException {
        sayAll("one", "code E4821, DB_PASSWORD=zq81xw" + "77plk", "other", "E48 " + "a".repeat(60) + "!");

        assertThat(idsOf(search(request(".*e\\d{4}\\b", SearchRequest.Syntax.REGEX, ""))
                        .hits()))
                .containsExactly("one");
        assertThat(search(request("zq81", SearchRequest.Syntax.REGEX, "")).hits())
                .isEmpty();
        assertThatThrownBy(() -> search(request("(a", SearchRequest.Syntax.REGEX, "")))
                .hasMessageContaining("Unclosed group");
        assertThatThrownBy(() -> search(request("(a+){9}\\1b", SearchRequest.Syntax.REGEX, "")))
                .hasMessageContaining("too long");
    }

    @Test
    void idAndRefAreFoundAndOneConversationGivesEachOfItsTurns() throws IOException {
        sayAll(
                "0f3a91c2-77",
                "walrus first",
                "0f3a91c2-77",
                "nothing",
                "0f3a91c2-77",
                "walrus again",
                "other",
                "walrus");
        List<Hit> inside =
                search(request("walrus", SearchRequest.Syntax.USUAL, "0f3a")).hits();

        assertThat(inside).extracting(Hit::snippet).containsExactlyInAnyOrder("walrus first", "walrus again");
        assertThat(hits(inside.get(1).ref()))
                .extracting(Hit::ref, Hit::why)
                .containsExactly(tuple(inside.get(1).ref(), "its ref"));
        assertThat(found("0F3A")).containsExactly("0f3a91c2-77");
    }

    @Test
    void filterThatHidesTheAnswerIsBlamedRatherThanTheWord() throws IOException {
        run("one", "Bash", "{'command':'ls'}", "walrus", false);
        update();
        Results results = search("walrus role:user", Filter.NONE);

        assertThat(results.unknown()).isEmpty();
        assertThat(results.whyNothing()).endsWith("The filters hide the answer: without them there is a hit.");
    }

    @Test
    void sentencesOwnFiltersFavourAndExcludeNothing() throws IOException {
        addRows("january", "'timestamp':'2026-01-15T12:00:00Z'," + prompt("update the changelog"));
        addRows("february", "'timestamp':'2026-02-15T12:00:00Z'," + prompt("update the changelog"));
        laptop.write("codex/sessions/rollout-garden.jsonl", """
            {"timestamp":"2025-06-01T09:00:00Z","type":"session_meta","payload":{"id":"garden","cwd":"/code/rose-garden"}}
            {"type":"event_msg","payload":{"type":"user_message","message":"update the changelog"}}
            """);
        update();

        assertThat(found("changelog in January 2026")).containsExactly("january", "february", "garden");
        assertThat(found("the codex session about the changelog"))
                .startsWith("garden")
                .hasSize(3);
        assertThat(found("changelog in the RoseGarden project"))
                .startsWith("garden")
                .hasSize(3);
        assertThat(found("what did I do in january 2026?")).containsExactly("january");
        assertThat(search("changelog with codex in June 2025", Filter.NONE)
                        .howRead(laptop.host().clock()))
                .isEqualTo("Favoured: from 2025-06-01 until 2025-06-30, client codex.");
    }

    private static SearchRequest request(String text, SearchRequest.Syntax syntax, String within) {
        return new SearchRequest(text, syntax, Filter.NONE, within, 10);
    }
}
