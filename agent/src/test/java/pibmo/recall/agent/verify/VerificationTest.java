package pibmo.recall.agent.verify;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import pibmo.recall.testing.ArchiveInspector;
import pibmo.recall.testing.Laptop;
import pibmo.recall.testing.Trees;
import pibmo.recall.testing.WithASharedRoot;

class VerificationTest extends WithASharedRoot {
    @Test
    void soundRootsPassAndNothingIsWritten() throws IOException {
        Files.writeString(copy.raw("claude/.DS_Store"), "litter");
        var before = Trees.state(shared.getParent());

        for (Path folder : List.of(archive.root(), shared, copy.subtree())) {
            assertThat(laptop.verify(folder, false))
                    .extracting(Findings::files, Findings::bytes, Findings::problems)
                    .containsExactly(2L, 9L, List.of());
        }

        assertThat(Trees.state(shared.getParent())).isEqualTo(before);
        assertThatThrownBy(() -> laptop.verify(laptop.home.folder(), false)).hasMessageContaining("nothing to verify");
    }

    @ParameterizedTest
    @CsvSource({
        "true, flip, DAMAGED",
        "true, delete, MISSING",
        "true, cut, DAMAGED",
        "false, flip, DAMAGED",
        "false, delete, MISSING",
        "false, cut, DAMAGED"
    })
    void harmIsFoundAndRepairedFromTheOtherRoot(boolean local, String harm, Flaw.Kind kind) throws IOException {
        ArchiveInspector harmed = local ? archive : copy;
        laptop.delete(CHAT);
        switch (harm) {
            case "flip" -> Trees.flipByte(harmed.raw(CHAT), 0);
            case "cut" -> Files.writeString(harmed.raw(CHAT), "on");
            default -> Files.delete(harmed.raw(CHAT));
        }

        Findings found = laptop.verify(harmed.root(), false);

        assertThat(found.isOk()).isFalse();
        assertThat(found.problems())
                .extracting(Flaw::path, Flaw::kind, Flaw::goodCopy)
                .containsExactly(tuple(harmed.raw(CHAT), kind, Optional.of((local ? copy : archive).raw(CHAT))));
        assertThat(laptop.verify(harmed.root(), true).repaired()).hasSize(1);
        harmed.assertSound();
        assertThat(harmed.aside())
                .isEqualTo(Map.of("flip", List.of("nne\n"), "cut", List.of("on"), "delete", List.of())
                        .get(harm));
    }

    @Test
    void sourceThatHasGrownSinceRepairsToTheRecordedLength() throws IOException {
        Trees.flipByte(archive.raw(CHAT), 0);
        Trees.flipByte(copy.raw(CHAT), 1);
        laptop.append(CHAT, "two\n");

        assertThat(laptop.verify(archive.root(), true).repaired().get(0).goodCopy())
                .contains(laptop.home.path("." + CHAT));

        assertThat(archive.texts(CHAT)).containsExactly("one\n");
    }

    @Test
    void withoutAGoodCopyNothingIsTouched() throws IOException {
        laptop.write(CHAT, "rewritten\n");
        Trees.flipByte(archive.raw(CHAT), 0);
        Trees.flipByte(copy.raw(CHAT), 1);
        var before = Trees.state(archive.subtree());

        assertThat(laptop.verify(archive.root(), true).problems())
                .singleElement()
                .extracting(Flaw::goodCopy)
                .isEqualTo(Optional.empty());

        assertThat(Trees.state(archive.subtree())).isEqualTo(before);
    }

    @Test
    void farCopyOfAnotherMachineIsRepairedFromTheDestination() throws IOException {
        Laptop other = another("other");
        other.write(CHAT, "theirs\n");
        other.syncInto(shared);
        Path far = shared.resolveSibling("far");
        Trees.copy(shared, far);
        Files.delete(other.archive.copyIn(far).raw(CHAT));

        assertThat(laptop.verify(far, true).repaired()).hasSize(1);

        other.archive.copyIn(far).assertSound();
    }

    @Test
    void excessIsNamedButIsNoLoss() throws IOException {
        Files.writeString(copy.raw(CHAT), "one\nmore");
        Files.writeString(copy.raw("claude/notes (dev's conflicted copy 2026-03-10).md"), "note");
        Files.createDirectory(shared.resolve("machines/laptop (1)"));

        Findings found = laptop.verify(shared, true);

        assertThat(found.isOk()).isTrue();
        assertThat(found.problems())
                .extracting(Flaw::kind)
                .containsExactly(Flaw.Kind.LONGER, Flaw.Kind.FOREIGN, Flaw.Kind.FOREIGN);
        assertThat(found.problems()).anyMatch(flaw -> flaw.detail().contains("conflict copy"));
    }

    @ParameterizedTest
    @CsvSource({"ledger, 2", "heartbeat.json, 1"})
    void whatAReplicatorBringsFirstLeavesTheRestNotArrived(String first, int problems) throws IOException {
        Path far = shared.resolveSibling("far");
        Trees.copy(shared, far);
        laptop.append(CHAT, "two\n");
        laptop.write("claude/new.md", "new");
        laptop.syncInto(shared);
        for (Path file : Trees.files(copy.subtree().resolve(first))) {
            Files.write(far.resolve(shared.relativize(file)), Files.readAllBytes(file));
        }

        Findings found = laptop.verify(far, false);

        assertThat(found.isOk()).isFalse();
        assertThat(found.problems()).hasSize(problems).allMatch(flaw -> flaw.kind() == Flaw.Kind.NOT_ARRIVED);
    }

    @ParameterizedTest
    @ValueSource(strings = {".syncthing.notes.md.tmp", ".notes.md.icloud", "notes.md.1a2b3c4d.partial"})
    void unfinishedTransferHasNotArrived(String name) throws IOException {
        Files.move(copy.raw(NOTE), copy.raw("claude/" + name));

        assertThat(laptop.verify(shared, false).problems())
                .extracting(Flaw::kind)
                .containsExactly(Flaw.Kind.NOT_ARRIVED);
    }

    @Test
    void nameThatAHopRespelledIsStillFound() throws IOException {
        Files.move(copy.raw("claude/projects"), copy.raw("claude/Projects"));

        assertThat(laptop.verify(shared, false).problems()).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({"true, flip", "true, delete", "false, flip", "false, delete"})
    void harmToALedgerIsFoundAndRepaired(boolean local, String harm) throws IOException {
        ArchiveInspector harmed = local ? archive : copy;
        Path month = harmed.ledgerFiles().get(0);
        byte[] sound = Files.readAllBytes(month);
        if (harm.equals("flip")) {
            Trees.flipByte(month, 30);
        } else {
            Files.delete(month);
        }

        assertThat(laptop.verify(harmed.root(), false).isOk()).isFalse();
        assertThat(laptop.verify(harmed.root(), true).problems()).isEmpty();

        assertThat(month).hasBinaryContent(sound);
    }

    @ParameterizedTest
    @CsvSource({"true, false", "true, true", "false, false"})
    void wholeSubtreeThatIsLostComesBackEvenAfterASync(boolean local, boolean synced) throws IOException {
        ArchiveInspector harmed = local ? archive : copy;
        laptop.delete(NOTE);
        laptop.syncInto(shared);
        Trees.delete(harmed.subtree());
        if (synced) {
            Files.delete(laptop.root.database());
            assertThat(laptop.sync().warnings()).anyMatch(warning -> warning.contains("has lost its last 3 lines"));
            laptop.syncInto(shared);
        }

        assertThat(laptop.verify(harmed.root(), false).isOk()).isFalse();
        assertThat(laptop.verify(harmed.root(), true).problems()).isEmpty();

        assertThat(harmed.texts(NOTE)).containsExactly("note\n");
        laptop.syncInto(shared);
        harmed.assertSound();
    }

    @Test
    void emptyFolderOfAMachineHasNotArrived() throws IOException {
        Files.createDirectory(shared.resolve("machines/other"));

        assertThat(laptop.verify(shared, false).problems())
                .extracting(Flaw::kind)
                .containsExactly(Flaw.Kind.NOT_ARRIVED);
    }

    @Test
    void damagedLineThatNoCopyHasEndsAsAGap() throws IOException {
        Trees.delete(shared);
        Trees.flipByte(archive.ledgerFiles().get(0), 30);
        assertThat(laptop.verify(archive.root(), true).isOk()).isFalse();
        laptop.sync();

        assertThat(laptop.verify(archive.root(), true).problems())
                .extracting(Flaw::kind)
                .containsExactly(Flaw.Kind.GAP);

        assertThat(laptop.verify(archive.root(), false).isOk()).isTrue();
        assertThat(archive.aside()).hasSize(1);
    }

    @Test
    void repairBringsNoLineWhoseFileItCannotBring() throws IOException {
        laptop.write("claude/a.md", "a");
        laptop.write("claude/b.md", "b");
        laptop.sync();
        laptop.delete("claude/a.md");
        Trees.flipByte(archive.raw("claude/a.md"), 0);
        laptop.consolidate(shared);

        assertThat(laptop.verify(shared, true).isOk()).isFalse();

        copy.assertSound();
    }

    @Test
    void halfALineIsTolerated() throws IOException {
        Files.writeString(copy.ledgerFiles().get(0), "{\"v\":1,\"seq\":3,\"ti", StandardOpenOption.APPEND);

        assertThat(laptop.verify(shared, false).problems()).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "raw/../../../../outside/notes.md",
                "../other/raw/notes.md",
                "/outside/notes.md",
                "raw/link/notes.md"
            })
    void pathInALedgerNeverLeadsOutOfItsSubtree(String stored) throws IOException {
        Path outside = Files.createDirectory(shared.resolveSibling("outside"));
        Files.createSymbolicLink(copy.raw("link"), outside);
        String line = copy.linesAbout(NOTE)
                .get(0)
                .toString()
                .replace("raw/" + NOTE, stored)
                .replaceFirst("\"seq\":\\d", "\"seq\":3");
        Files.writeString(
                copy.ledgerFiles().get(0), ArchiveInspector.withChecksum(line) + "\n", StandardOpenOption.APPEND);

        assertThat(laptop.verify(shared, false).isOk()).isFalse();
        laptop.verify(shared, true);

        assertThat(outside).isEmptyDirectory();
        assertThat(shared.resolve("machines/other")).doesNotExist();
    }
}
