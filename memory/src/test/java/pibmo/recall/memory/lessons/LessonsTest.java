package pibmo.recall.memory.lessons;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;
import static org.assertj.core.api.InstanceOfAssertFactories.STRING;

import java.io.IOException;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import pibmo.recall.memory.evidence.Origin;
import pibmo.recall.memory.evidence.ProjectScope;
import pibmo.recall.memory.notes.WithNotes;

class LessonsTest extends WithNotes {
    @Test
    void correctionIsProposedOnlyOnceItRecursInAnotherConversation() throws IOException {
        addRows("one", prompt("No, never use floats for money."), prompt("Never use floats for money!"));
        addRows("two", prompt("Add a discount. Do not use floats for money values."));
        addRows("three", prompt("Never touch the vendor folder."));

        List<Lesson> candidates = candidates();

        assertThat(candidates)
                .extracting(Lesson::kind, Lesson::subject)
                .containsExactly(tuple(Lesson.Kind.CORRECTION, "Do not use floats for money values."));
        assertThat(candidates.get(0).refs())
                .extracting(ref -> ref.split(":", -1)[0])
                .containsExactly("two", "one");
        assertThat(claims("vendor"))
                .extracting(Claim::group, Claim::origin)
                .containsExactly(tuple(Claim.Group.LEAST_SURE, Origin.USER));
    }

    @Test
    void whatIsAddedToRequestsIsAHabitButARepeatedTaskIsNone() throws IOException {
        for (String task : List.of("cart", "invoice", "login")) {
            addRows(task, prompt("fix the " + task + ", and update the changelog"), prompt("review the diff"));
        }

        assertThat(candidates())
                .extracting(Lesson::text)
                .containsExactly("The user often asks: \"update the changelog\"");
    }

    @Test
    void onlyCommandsThatPassAndCoverTheProjectAreProposed() throws IOException {
        for (String session : List.of("one", "two")) {
            shell(session, "npm test 2>&1 | tail -5", "12 passing", false);
            shell(session, "npx jest src/cart.test.js", "1 passing", false);
            shell(session, "make test", "no rule", true);
            shell(session, "cargo test | tail", "test result: FAILED", false);
        }

        assertThat(candidates()).extracting(Lesson::text).containsExactly("`npm test` runs tests. It passed 2 times.");
    }

    @Test
    void fixNamesTheChangeButASlipOrALuckyRetryIsNone() throws IOException {
        shell("edit", "npm test", "Error: the port is missing, DB_PASSWORD=hunter2", true);
        run("edit", "Edit", "{'file_path':'/code/shop/config.js'}", "done", false);
        shell("edit", "npm test", "ok", false);
        shell("edit", "npm run build", "src/a.ts:3:1: undefined name total", true);
        run("edit", "Edit", "{'file_path':'/code/shop/src/a.ts'}", "done", false);
        shell("edit", "npm run build", "ok", false);
        shell("variable", "pytest", "ValueError: unknown time zone", true);
        shell("variable", "TZ=UTC pytest", "ok", false);
        shell("luck", "cargo build", "error: the network is down", true);
        shell("luck", "cargo build", "ok", false);

        List<Lesson> candidates = candidates();

        assertThat(candidates).extracting(Lesson::kind).containsOnly(Lesson.Kind.FIX);
        assertThat(candidates).extracting(lesson -> lesson.refs().size()).containsExactly(2, 3);
        assertThat(candidates.get(0).text()).contains("unknown time zone", "as `TZ=UTC pytest`");
        assertThat(candidates.get(1).text())
                .contains("port is missing", "editing config.js")
                .doesNotContain("hunter2");
    }

    @Test
    void decisionIsKnownOnceItWasActedOnAndALaterOneTakesItsPlace() throws IOException {
        say("one", "let’s switch to Redis for the price cache");
        run("one", "Edit", "{'file_path':'/code/shop/cache.js'}", "done", false);
        say("two", "let’s switch to Valkey for the price cache");
        run("two", "Edit", "{'file_path':'/code/shop/cache.js'}", "done", false);
        say("three", "let’s migrate to Rust some day");
        say("four", "let’s switch to tabs in every file");
        say("four", "or no, keep the spaces");
        run("four", "Edit", "{'file_path':'/code/shop/cache.js'}", "done", false);
        update();

        assertThat(claims(""))
                .extracting(Claim::text)
                .singleElement(STRING)
                .startsWith("The user decided: \"let’s switch to Valkey for the price cache\"");
    }

    @Test
    void pickedOptionIsADecisionWithItsQuestionAndMeaning() throws IOException {
        run(
                "one",
                "AskUserQuestion",
                "{'questions':[{'question':'How do we round the total price?','options':["
                        + "{'label':'Down','description':'Call floorCents.'},"
                        + "{'label':'Half up (Recommended)','description':'Call roundToCents.'}]}]}",
                "User has answered: \\u0022How do we round the total price?\\u0022=\\u0022Half up (Recommended)\\u0022.",
                false);
        run("one", "Edit", "{'file_path':'/code/shop/cart.js'}", "done", false);
        update();

        assertThat(claims(""))
                .extracting(Claim::text)
                .singleElement(STRING)
                .startsWith(
                        "Asked \"How do we round the total price?\", the user chose \"Half up\", which was then described as: Call roundToCents.");
    }

    @Test
    void switchOfTestsIsProposedButAVariableOfOneConversationIsNot() throws IOException {
        shell("one", "SHOP_E2E=1 go test ./cart -run Pay 2>&1 | tail", "ok", false);
        shell("one", "SHOP_E2E=1 go test ./cart", "ok", false);
        shell("one", "DEBUG=1 go test ./cart", "ok", false);
        shell("one", "DEBUG=1 go test ./bill", "FAIL", true);

        assertThat(candidates())
                .extracting(Lesson::text)
                .containsExactly("With SHOP_E2E=1, checks passed 2 times, such as `SHOP_E2E=1 go test ./cart`.");
    }

    @Test
    void currentNoteHidesWhatItSaysAndAReplacedOneDoesNot() throws IOException {
        say("one", "Never use floats for money.");
        say("two", "Never use floats for money.");
        laptop.sync();
        String note = remember("Money is in cents, never in floats.", "").ref();
        assertThat(candidates()).isEmpty();

        String later = remember("The shop has one currency.", note).ref();

        assertThat(candidates()).hasSize(1);
        assertThat(claims(""))
                .extracting(claim -> claim.refs().get(0))
                .startsWith(later)
                .doesNotContain(note);
    }

    @Test
    void assistantsClaimIsKeptApartAndARepeatedRecallIsNone() throws IOException {
        String cause = "The root cause is that `total` rounds each line before it adds them up.";
        addRows("one", prompt("why is it off?"), reply(cause));
        addRows("two", prompt("why?"), call("1", "recall search cents"), result("1", false, cause), reply(cause));

        assertThat(candidates()).isEmpty();
        assertThat(claims(""))
                .extracting(
                        Claim::group,
                        claim -> claim.text().replaceFirst(" \\(\\d{4}-.*", ""),
                        claim -> claim.refs().size())
                .containsExactly(tuple(Claim.Group.ASSISTANT_ONLY, cause, 1));
    }

    @Test
    void noteAgesNoEvidence() throws IOException {
        say("one", "hello");
        update();
        Instant before = index().read(ProjectScope.ALL::latest);
        remember("I like tea", "");

        assertThat(index().<Instant>read(ProjectScope.ALL::latest)).isEqualTo(before);
    }

    @Test
    void errorThatOnlyFollowsEditsIsNoPitfall() throws IOException {
        for (String session : List.of("one", "two", "three")) {
            shell(session, "npm test", "Error: cannot open the port", true);
            run(session, "Edit", "{'file_path':'/code/shop/cart.js'}", "done", false);
            shell(session, "npm run lint", "Error: a semicolon is lacking", true);
        }

        assertThat(candidates()).extracting(Lesson::subject).containsExactly("Error: cannot open the port");
    }

    @Test
    void ruleOrDecisionThatTheUserTookBackIsNotOffered() throws IOException {
        say("one", "Always use yarn for installing packages.");
        say("two", "Always use yarn for installing packages.");
        say("three", "Never use yarn for installing packages.");
        say("four", "let’s switch to webpack for the bundle");
        run("four", "Edit", "{'file_path':'/code/shop/build.js'}", "done", false);
        say("five", "Drop webpack, it is too slow");
        say("six", "let’s switch to Redis for the price cache");
        run("six", "Edit", "{'file_path':'/code/shop/cache.js'}", "done", false);
        say("six", "No, go back to Memcached");

        assertThat(candidates()).isEmpty();
        assertThat(claims("")).extracting(Claim::text).singleElement(STRING).contains("Never use yarn");
    }

    @Test
    void mistypedCommandAndLintersComplaintAreNoPitfalls() throws IOException {
        for (String session : List.of("one", "two", "three")) {
            shell(session, "cargo biuld", "error: no such command: biuld", true);
            shell(session, "cargo build", "ok", false);
            shell(session, "pre-commit run -a", "error: E501 line too long", true);
        }

        assertThat(candidates()).extracting(Lesson::subject).containsExactly("cargo build");
    }

    @Test
    void behaviourOfAnOutsideSystemIsTakenFromACommitsMessage() throws IOException {
        String fact = "GitHub rejects a push of more than 5,000 refs with an internal server error.";
        shell(
                "one",
                "git commit -F- <<EOF\\nSplit pushes\\n\\n" + fact.replace(" with", "\\nwith") + " We split.\\nEOF",
                "ok",
                false);
        update();

        assertThat(claims(""))
                .extracting(Claim::origin, claim -> claim.text().startsWith(fact))
                .containsExactly(tuple(Origin.ASSISTANT, true));
    }

    @Test
    void folderWithoutAConversationFallsBackUnlessItWasNamed() throws IOException {
        say("one", "hello");
        update();

        assertThat(index().<List<ProjectScope>>read(found -> Stream.of("", "/code/garden", "shop")
                        .map(typed -> ProjectScope.of(laptop.host(), found, typed))
                        .toList()))
                .extracting(ProjectScope::project, ProjectScope::widened)
                .containsExactly(tuple("", true), tuple("/code/garden", false), tuple("shop", false));
    }

    private void shell(String session, String command, String output, boolean failed) throws IOException {
        run(session, "Bash", "{'command':'" + command + "'}", output, failed);
    }

    private List<Lesson> candidates() {
        update();
        return index().read(found -> Lessons.of(found, ProjectScope.ALL).candidates(20));
    }

    private List<Claim> claims(String about) {
        return index().read(found ->
                Knowledge.of(found, ProjectScope.ALL, about, 10).claims());
    }
}
