package pibmo.recall.memory.forget;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import pibmo.recall.agent.json.Json;
import pibmo.recall.agent.ledger.Manifest;
import pibmo.recall.agent.root.Root;
import pibmo.recall.agent.sync.ImportReport;
import pibmo.recall.agent.sync.Listener;
import pibmo.recall.agent.verify.Verification;
import pibmo.recall.history.index.Conversation;
import pibmo.recall.history.index.Filter;
import pibmo.recall.history.index.Index;
import pibmo.recall.history.restore.LeftOut;
import pibmo.recall.history.restore.Request;
import pibmo.recall.history.restore.Restore;
import pibmo.recall.history.search.Hit;
import pibmo.recall.memory.notes.WithNotes;
import pibmo.recall.testing.Laptop;
import pibmo.recall.testing.Trees;
import pibmo.recall.testing.clients.Exports;

class ForgetTest extends WithNotes {
    private static final Request RESTORE_ALL = new Request(
            Request.Scope.ALL,
            List.of(),
            Optional.empty(),
            Optional.empty(),
            Optional.empty(),
            Optional.empty(),
            false);

    private Coverage forget(Function<ForgetPlanner, Coverage> plan) {
        Coverage coverage = index().read(found -> plan.apply(new ForgetPlanner(laptop.host(), found)));
        new Forgetter(index(), journal()).forget(coverage.request());
        return coverage;
    }

    @Test
    void importedConversationGoesWithItsAttachmentAndIsNotImportedAgain() throws Exception {
        String file = "file-" + "A".repeat(22);
        String chats = Exports.list(Exports.chat("c1", 1, "u1", Exports.upload("u1", file)));
        Path export = laptop.home.write("export.zip", Exports.zip("conversations.json", chats, file, "picture"));
        Exports.run(laptop, false, export);
        assertThat(conversations()).hasSize(1);

        Coverage coverage = forget(planner -> planner.named("c1"));
        assertThat(coverage.sources()).singleElement().asString().startsWith(export + " on ");
        assertThat(coverage.paths()).hasSize(2);
        for (Path path : coverage.paths()) {
            Files.delete(path);
        }

        assertThat(Exports.run(laptop, false, export).counts()).isEqualTo(new ImportReport.Counts(0, 0, 0, 1, 0));
        assertThat(coverage.paths()).noneMatch(Files::exists);
        assertThat(conversations()).isEmpty();
    }

    @Test
    void secretIsFoundInAnExportThatEscapesIt() throws Exception {
        Exports.importChats(laptop, Exports.chat("c1", 1, "u1", Exports.node("u1", "", "user", "s\\u00e9same-42")));
        update();

        Coverage coverage = forget(planner -> planner.secret("sésame-42"));

        assertThat(coverage.paths()).containsExactly(archive.raw("_import-chatgpt/conversations/c1.jsonl"));
    }

    @Test
    void conversationLeavesBothMachinesAndStaysGoneOnceItsFilesAreRemoved() throws Exception {
        Path shared = laptop.root.folder().resolveSibling("shared");
        Laptop other = laptop.another(shared.resolveSibling("other"));
        Index theirs = new Index(other.host(), other.root, new Listener() {});
        say("one", "walrus");
        say("two", "narwhal");
        laptop.write("claude/history.jsonl", "{\"display\":\"walrus\",\"sessionId\":\"one\",\"timestamp\":1}\n");
        laptop.syncInto(shared);
        other.syncInto(shared);
        assertThat(theirs.update(false, Duration.ZERO).conversations()).isEqualTo(2);

        Coverage coverage = forget(planner -> planner.named("one"));
        assertThat(coverage.paths()).hasSize(2).allMatch(path -> path.endsWith("one.jsonl"));
        assertThat(coverage.shared()).hasSize(2).allMatch(path -> path.endsWith("history.jsonl"));
        for (Path path : coverage.paths()) {
            Files.delete(path);
        }
        say("one", "walrus again");
        laptop.syncInto(shared);
        other.syncInto(shared);

        for (Root root : List.of(laptop.root, new Root(shared))) {
            assertThat(Verification.run(laptop.host(), root, true, List.of(), new Listener() {})
                            .problems())
                    .isEmpty();
        }
        assertThat(coverage.paths()).allMatch(Files::notExists);
        assertThat(found("walrus")).isEmpty();
        assertNotInTheIndexFiles("walrus");
        Trees.delete(shared);
        assertThat(theirs.<List<Conversation>>read(found -> found.conversations(Filter.NONE, 9)))
                .noneMatch(one -> one.id().equals("one"));
    }

    @Test
    void whatIsForgottenBeforeAConsolidationIsNeitherSentNorClaimed() throws Exception {
        Root shared = new Root(laptop.root.folder().resolveSibling("shared"));
        say("one", "walrus");
        update();
        forget(planner -> planner.named("one"));
        laptop.syncInto(shared.folder());

        assertThat(Verification.run(laptop.host(), shared, true, List.of(laptop.root.folder()), new Listener() {})
                        .isOk())
                .isTrue();
        for (Path file : Trees.files(shared.folder())) {
            assertThat(Files.readString(file)).doesNotContain("walrus");
        }
        assertThat(Manifest.take(shared.subtrees().get(0), () -> {}).storedPaths())
                .noneMatch(path -> path.name().equals("one.jsonl"));
    }

    @Test
    void turnLeavesWithTheTitleItGaveAndComesBackOnUndo() throws IOException {
        say("one", "walrus");
        say("one", "narwhal");
        update();
        String ref = hits("walrus").get(0).ref();

        forget(planner -> planner.named(ref));
        say("one", "manatee");
        assertThat(turnsOf("one")).containsExactly("user: narwhal", "user: manatee");
        assertThat(conversations().get(0).title()).isEqualTo("narwhal");

        Forgetter forgetter = new Forgetter(index(), journal());
        forgetter.undo(forgetter.named(ref).get(0));
        assertThat(hits("walrus")).extracting(Hit::ref).containsExactly(ref);
        assertThat(forgetter.list()).isEmpty();
    }

    @Test
    void secretIsMaskedAlsoInLaterTurnsAndItsRemovedFileIsNotKeptAgain() throws IOException {
        say("one", "the door opens to quokka \\\"tango\\\"");
        update();

        Coverage coverage = forget(planner -> planner.secret("quokka \"tango\""));
        run("two", "Bash", "{'command':'open quokka \\\"tango\\\"'}", "ok", false);
        assertThat(turnsOf("one")).containsExactly("user: the door opens to [masked]");
        assertThat(turnsOf("two")).contains("tool_call Bash: open [masked]");
        assertNotInTheIndexFiles("quokka");
        assertThat(Json.compact(coverage.request().toJson())).doesNotContain("quokka");

        Files.delete(coverage.paths().get(0));
        say("one", "more");
        assertThat(update().unreadBytes()).isZero();
        assertThat(coverage.paths().get(0)).doesNotExist();
        assertThat(found("door")).isEmpty();
    }

    @Test
    void secretInABranchLeavesTheIndexToo() throws IOException {
        laptop.write(
                file("one"),
                "{\"type\":\"user\",\"gitBranch\":\"fix/quokka-tango\",\"message\":{\"content\":\"on quokka-tango\"}}\n");
        update();

        forget(planner -> planner.secret("quokka-tango"));

        assertThat(turnsOf("one")).containsExactly("user: on [masked]");
        assertNotInTheIndexFiles("quokka");
    }

    @Test
    void noteIsRefusedInAForgottenProject() throws IOException {
        say("one", "walrus");
        update();
        forget(planner -> planner.project(Path.of("/code/shop")));

        assertThatThrownBy(() -> remember("tusks", "")).hasMessageContaining("--undo");
    }

    @Test
    void projectTakesItsNotesAndLaterConversationsAlong() throws IOException {
        say("one", "walrus");
        laptop.write(
                "claude/projects/-garden/rose.jsonl",
                "{\"type\":\"user\",\"cwd\":\"/code/garden\",\"message\":{\"content\":\"walrus\"}}\n");
        laptop.sync();
        remember("walrus", "");

        forget(planner -> planner.project(Path.of("/code/shop")));
        say("later", "walrus");
        update();

        assertThat(found("walrus")).containsExactly("rose");
        assertThat(archive.raw(file("later"))).doesNotExist();
    }

    @Test
    void projectLeavesAnotherAloneThatItsClientFilesUnderTheSameName() throws IOException {
        say("one", "walrus");
        laptop.write(
                file("neighbour"), "{\"type\":\"user\",\"cwd\":\"/code_shop\",\"message\":{\"content\":\"walrus\"}}\n");
        update();

        assertThat(forget(planner -> planner.project(Path.of("/code/shop"))).paths())
                .containsExactly(archive.raw(file("one")));
        assertThat(found("walrus")).containsExactly("neighbour");
    }

    @Test
    void copyInAnotherConversationIsForgottenWithItsOrigin() throws IOException {
        String[] start = {
            linked("a", "", "'timestamp':'2026-01-01T09:00:00Z'," + prompt("walrus")),
            linked("b", "a", "'timestamp':'2026-01-01T09:01:00Z'," + reply("a walrus it is"))
        };
        addRows("first", start);
        laptop.sync();
        addRows("second", start);
        addRows("second", linked("c", "b", prompt("narwhal")));
        update();
        assertThat(found("walrus")).containsExactly("first");

        assertThat(forget(planner -> planner.path("~/." + file("first"))).shared())
                .containsExactly(archive.raw(file("second")));
        assertThat(turnsOf("second")).containsExactly("user: narwhal");
    }

    @Test
    void restoreLeavesOutAndNamesWhatIsForgotten() throws Exception {
        say("whole", "walrus");
        say("part", "narwhal");
        say("kept", "manatee");
        update();
        String turn = hits("narwhal").get(0).ref();
        forget(planner -> planner.path("~/." + file("whole")));
        forget(planner -> planner.named(turn));
        forget(planner -> planner.secret("quokka"));
        say("later", "quokka");
        laptop.sync();
        Trees.delete(laptop.home.path(".claude/projects"));

        List<LeftOut> leftOut = Restore.run(laptop.host(), laptop.root, RESTORE_ALL, new Listener() {}, restored -> {});

        assertThat(Trees.files(laptop.home.path(".claude/projects")))
                .singleElement()
                .asString()
                .endsWith("kept.jsonl");
        assertThat(leftOut)
                .filteredOn(one -> one.reason() == LeftOut.Reason.FORGOTTEN)
                .hasSize(3);
    }

    @Test
    void noteThatWasForgottenCanBeSavedAgain() {
        String ref = remember("walrus", "").ref();
        forget(planner -> planner.named(ref));
        assertThat(notes()).isEmpty();

        assertThat(remember("walrus", "").ref()).isEqualTo(notes().get(0).ref());
    }

    private void assertNotInTheIndexFiles(String word) throws IOException {
        for (Path file : Trees.files(archive.root().resolve("index"))) {
            assertThat(new String(Files.readAllBytes(file), UTF_8))
                    .as(file.toString())
                    .doesNotContain(word);
        }
    }
}
