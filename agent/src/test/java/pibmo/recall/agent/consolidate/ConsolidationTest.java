package pibmo.recall.agent.consolidate;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import pibmo.recall.agent.catalog.Problem;
import pibmo.recall.testing.Laptop;
import pibmo.recall.testing.Trees;
import pibmo.recall.testing.WithASharedRoot;

class ConsolidationTest extends WithASharedRoot {
    @Test
    void mirrorsTheSubtreeAndNothingElse() throws IOException {
        laptop.append(CHAT, "two\n");
        laptop.write(NOTE, "rewritten\n");
        Object inode = Files.getAttribute(copy.raw(CHAT), "unix:ino");

        assertThat(laptop.syncInto(shared).bytes()).isEqualTo("two\nrewritten\n".length());

        assertMirrored();
        assertThat(Files.getAttribute(copy.raw(CHAT), "unix:ino")).isEqualTo(inode);
        assertThat(shared.toFile().list()).containsExactlyInAnyOrder("machines", "recall-consolidated.json");
        copy.assertPrivate();
    }

    @Test
    void withNothingNewItWritesOnlyTheHeartbeatAndReadsNothing() throws IOException {
        // A run that read them would notice.
        Trees.flipByte(copy.raw(CHAT), 0);
        Trees.flipByte(copy.ledgerFiles().get(0), 30);
        var before = Trees.state(shared);
        laptop.pass(Duration.ofHours(1));

        laptop.syncInto(shared);

        var after = Trees.state(shared);
        after.entrySet().removeAll(before.entrySet());
        assertThat(after.keySet())
                .containsExactly(copy.subtree(), copy.subtree().resolve("heartbeat.json"));
        assertThat(copy.heartbeat()).isEqualTo(archive.heartbeat());
        assertThat(laptop.consolidate(shared, new Consolidation.Options(true, Duration.ZERO, Optional.empty()))
                        .setAside())
                .isEqualTo(2);
        assertMirrored();
    }

    @Test
    void whatWasLostOrCutShortIsSentAgain() throws IOException {
        Files.delete(copy.raw(NOTE));
        Files.writeString(copy.raw(CHAT), "on");
        Path month = copy.ledgerFiles().get(0);
        Files.write(month, Arrays.copyOf(Files.readAllBytes(month), 400));

        assertThat(laptop.syncInto(shared).setAside()).isZero();

        assertMirrored();
    }

    @ParameterizedTest
    @ValueSource(strings = {"ONE\n", "x", "one\nmore\n"})
    void whatWasAlteredIsSetAsideAndNeverForked(String altered) throws IOException {
        Files.writeString(copy.raw(CHAT), altered);

        assertThat(laptop.syncInto(shared).warnings())
                .singleElement()
                .asString()
                .contains("was sent again");

        assertMirrored();
        assertThat(copy.aside()).containsExactly(altered);
    }

    @Test
    void appendNeverBuildsOnDamage() throws IOException {
        Trees.flipByte(copy.raw(CHAT), 0);
        laptop.append(CHAT, "two\n");

        laptop.syncInto(shared);

        assertMirrored();
        assertThat(copy.aside()).containsExactly("nne\n");
    }

    @Test
    void localDamageStaysHomeAndHoldsUpNoOtherFile() throws IOException {
        laptop.append(CHAT, "two\n");
        laptop.write("codex/history.jsonl", "later\n");
        laptop.sync();
        Trees.flipByte(archive.raw(CHAT), 5);

        assertThat(laptop.consolidate(shared).errors())
                .singleElement()
                .extracting(Problem::message)
                .asString()
                .contains("0f3a.jsonl", "verify --repair");

        copy.assertSound();
        assertThat(copy.texts(CHAT)).containsExactly("one\n");
        assertThat(copy.texts("codex/history.jsonl")).containsExactly("later\n");
        assertThat(laptop.verify(archive.root(), true).isOk()).isTrue();
        laptop.syncInto(shared);
        assertMirrored();
    }

    @Test
    void damageToTheLocalLedgerDoesNotReachTheOther() throws IOException {
        Trees.flipByte(archive.ledgerFiles().get(0), 30);

        laptop.syncInto(shared);

        assertThat(copy.ledger()).extracting(line -> line.get("seq").asInt()).containsExactly(1, 2, 3);
        assertThat(copy.aside()).isEmpty();
    }

    @Test
    void lostLocalLedgerDoesNotLookLikeASecondWriter() throws IOException {
        Trees.delete(archive.subtree().resolve("ledger"));

        laptop.syncInto(shared);

        assertThat(copy.actions(CHAT)).containsExactly("copied", "adopted");
    }

    @Test
    void unrecordedBytesStayHome() throws IOException {
        Files.writeString(archive.raw(CHAT), "one\ntorn");
        Files.writeString(archive.raw("claude/stray"), "stray");
        Trees.delete(copy.subtree());

        assertThat(laptop.consolidate(shared).errors()).isEmpty();

        copy.assertSound();
    }

    @Test
    void bareMountPointGetsNothingAndTheNextGoodRunCatchesUp() throws IOException {
        Path unmounted = Files.move(shared, shared.resolveSibling("unmounted"));
        laptop.append(CHAT, "two\n");
        laptop.sync();

        assertThat(laptop.consolidate(shared).errors().get(0).message()).contains("not to be mounted");
        assertThat(shared).doesNotExist();
        Files.createDirectory(shared);
        Path link = Files.createSymbolicLink(shared.resolveSibling("link"), shared);
        assertThat(laptop.consolidate(link).errors()).hasSize(1);
        assertThat(shared).isEmptyDirectory();

        Files.delete(shared);
        Files.move(unmounted, shared);
        laptop.syncInto(shared);
        assertMirrored();
    }

    @Test
    void diskThatWasFirstUsedThroughALinkIsKnownByItsRealPathToo() throws IOException {
        Path disk = Files.createDirectory(shared.resolveSibling("disk"));
        laptop.syncInto(
                Files.createSymbolicLink(shared.resolveSibling("link"), disk).resolve("recall"));
        Trees.delete(disk.resolve("recall"));

        assertThat(laptop.consolidate(disk.resolve("recall")).errors()).hasSize(1);
        assertThat(disk).isEmptyDirectory();
    }

    @Test
    void diskThatGoesAwayMidRunGetsNothingInItsPlace() throws IOException {
        laptop.write("claude/a.md", "a");
        laptop.write("claude/b.md", "b");
        laptop.sync();
        Consolidation.Progress unmount = (done, total) -> {
            if (done == 2
                    && shared.toFile()
                            .renameTo(shared.resolveSibling("unmounted").toFile())) {
                assertThat(shared.toFile().mkdir()).isTrue();
            }
        };

        ConsolidationResult result = laptop.consolidate(laptop.root, shared, Laptop.AT_LEISURE, unmount);

        assertThat(result.errors()).isNotEmpty();
        assertThat(shared).isEmptyDirectory();
    }

    @Test
    void runThatIsOutOfTimeKeepsItsProgress() throws IOException {
        laptop.write("claude/a.md", "a");
        laptop.write("claude/b.md", "b");
        laptop.sync();
        Consolidation.Options hurried = new Consolidation.Options(false, Duration.ZERO, Optional.of(Duration.ZERO));

        assertThat(laptop.consolidate(shared, hurried).errors().get(0).message())
                .contains("1 B to go");
        assertThat(copy.ledger()).hasSize(3);
        assertThat(laptop.consolidate(shared, hurried))
                .extracting(ConsolidationResult::files, ConsolidationResult::errors)
                .containsExactly(1L, List.of());

        assertMirrored();
    }

    @Test
    void linkAtTheDestinationLeadsNoWriteAstray() throws IOException {
        Path outside = Files.createDirectory(shared.resolveSibling("outside"));
        Trees.delete(copy.raw("claude/projects"));
        Files.createSymbolicLink(copy.raw("claude/projects"), outside);
        Files.delete(copy.raw(NOTE));
        Files.createSymbolicLink(copy.raw(NOTE), outside.resolve("note"));

        assertThat(laptop.syncInto(shared).warnings())
                .anyMatch(warning -> warning.contains("is kept as") && warning.contains("odd/_/"));

        assertThat(outside).isEmptyDirectory();
        assertThat(laptop.verify(shared, false).isOk()).isTrue();
        assertThat(laptop.syncInto(shared).files()).isZero();
    }

    @Test
    void nameThatAFurtherHopMayRefuseIsSentWithAWarning() throws IOException {
        laptop.write("claude/a:b.md", "colon");

        assertThat(laptop.syncInto(shared).warnings())
                .singleElement()
                .asString()
                .contains("a:b.md", "OneDrive");
        assertMirrored();
    }

    @Test
    void overlapIsRefusedAndTheRootItselfIsNothingToDo() throws IOException {
        var before = Trees.state(shared.getParent());

        for (Path folder : List.of(
                archive.root().resolve("inside"),
                shared.getParent(),
                laptop.home.path(".claude/shared"),
                laptop.home.folder())) {
            assertThat(laptop.consolidate(folder).errors().get(0).message()).contains("it overlaps");
        }
        assertThat(laptop.consolidate(archive.root()).errors()).isEmpty();

        assertThat(Trees.state(shared.getParent())).isEqualTo(before);
    }

    @Test
    void newerConsolidatedRootIsRefusedUntouched() throws IOException {
        Files.writeString(
                shared.resolve("recall-consolidated.json"), "\uFEFF{\"program\": \"recall\", \"format\": 2}\r\n");
        var before = Trees.state(shared);
        laptop.sync();

        assertThat(laptop.consolidate(shared).errors().get(0).message()).contains("Upgrade Recall");
        assertThat(Trees.state(shared)).isEqualTo(before);
    }

    private void assertMirrored() throws IOException {
        copy.assertSound();
        for (Path file : Trees.files(archive.subtree())) {
            Path relative = archive.subtree().relativize(file);
            if (!relative.startsWith("aside")) {
                assertThat(copy.subtree().resolve(relative)).hasSameBinaryContentAs(file);
            }
        }
    }
}
