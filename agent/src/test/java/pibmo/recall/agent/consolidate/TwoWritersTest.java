package pibmo.recall.agent.consolidate;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import pibmo.recall.agent.root.Naming;
import pibmo.recall.agent.root.Owner;
import pibmo.recall.agent.root.RunId;
import pibmo.recall.agent.root.Subtree;
import pibmo.recall.agent.sync.Listener;
import pibmo.recall.testing.Laptop;
import pibmo.recall.testing.Trees;
import pibmo.recall.testing.WithASharedRoot;

class TwoWritersTest extends WithASharedRoot {
    @Test
    void copiedHomeKeepsItsOwnArchiveButSendsNothingUntilRenamed() throws IOException {
        Laptop twin = twin();
        twin.write(CHAT, "one\ntwin\n");
        var before = Trees.state(shared);

        assertThat(twin.counts()).contains("1 appended");
        assertThat(twin.consolidate(shared).errors().get(0).message()).contains("is a copy", "recall machine rename");
        assertThat(Trees.state(shared)).isEqualTo(before);

        new Naming(twin.host(), twin.root).rename(Optional.of("twin"));
        twin.syncInto(shared);
        laptop.syncInto(shared);
        assertThat(twin.archive.copyIn(shared).texts(CHAT)).containsExactly("one\ntwin\n");
        assertThat(copy.texts(CHAT)).containsExactly("one\n");
        twin.archive.assertSound();
    }

    @Test
    void cloneIsToldByItsHeartbeatBeforeEitherHasAnythingNew() throws IOException {
        Laptop clone = perfectClone();
        clone.syncInto(shared);
        laptop.append(CHAT, "two\n");
        laptop.sync();

        assertRefused("its heartbeat is not one");

        new Naming(laptop.host(), laptop.root).claim();
        laptop.syncInto(shared);
        assertThat(copy.texts(CHAT)).containsExactly("one\ntwo\n");
    }

    @Test
    void cloneIsToldByItsLedgerWhateverItsClockSaysAndNoClaimOverridesThat() throws IOException {
        Laptop clone = perfectClone();
        clone.pass(Duration.ofDays(-400));
        clone.write(CHAT, "one\nclone\n");
        clone.syncInto(shared);
        laptop.append(CHAT, "two\n");
        laptop.sync();
        new Naming(laptop.host(), laptop.root).claim();

        assertRefused("its ledger has lines");
    }

    @Test
    void cloneThatStartsAtTheSameMomentIsToldByItsStagingFolder() throws IOException {
        Laptop clone = perfectClone();
        clone.write(CHAT, "one\nclone\n");
        clone.write("claude/z.md", "clone");
        clone.sync();
        laptop.append(CHAT, "two\n");
        laptop.sync();
        List<ConsolidationResult> meanwhile = new ArrayList<>();

        ConsolidationResult first = clone.consolidate(clone.root, shared, Laptop.AT_LEISURE, (done, total) -> {
            if (total > 0 && done == total && meanwhile.isEmpty()) {
                meanwhile.add(laptop.consolidate(shared));
            }
        });

        assertThat(first.errors()).isEmpty();
        assertThat(meanwhile.get(0).errors().get(0).message()).contains("is writing there");
        assertThat(copy.texts(CHAT)).containsExactly("one\nclone\n");
    }

    @Test
    void claimAlsoTakesOverWhatTheOtherLeftHalfDone() throws IOException {
        Files.createDirectory(new Subtree(copy.subtree())
                .staging(RunId.make(laptop.host().clock().instant())));
        assertRefused("is writing there");

        new Naming(laptop.host(), laptop.root).claim();

        laptop.syncInto(shared);
        copy.assertSound();
    }

    @Test
    void destinationPutBackFromABackupIsNoRival() throws IOException {
        Path backup = shared.resolveSibling("backup");
        Trees.copy(shared, backup);
        for (int run = 0; run < 50; run++) {
            laptop.pass(Duration.ofHours(1));
            laptop.syncInto(shared);
        }
        laptop.append(CHAT, "two\n");
        laptop.syncInto(shared);
        Trees.delete(shared);
        Files.move(backup, shared);

        laptop.syncInto(shared);

        assertThat(copy.texts(CHAT)).containsExactly("one\ntwo\n");
    }

    @Test
    void reinstalledMachineGetsANewSubtreeAndCannotReuseItsName() throws IOException {
        String old = archive.subtree().getFileName().toString();
        Trees.delete(archive.root());
        laptop.pass(Duration.ofHours(1));
        laptop.syncInto(shared);
        assertThat(shared.resolve("machines").toFile().list()).hasSize(2);

        new Naming(laptop.host(), laptop.root).rename(Optional.of(old));
        laptop.sync();
        assertRefused("its ledger has lines");
    }

    @Test
    void oneRootOfTwoHomesStopsTheSecondBeforeItWrites() throws IOException {
        Laptop other = another("other");
        other.write(CHAT, "another\n");
        var before = Trees.state(archive.root());

        assertThatThrownBy(() -> other.syncTo(laptop.root, new Listener() {}))
                .hasMessageContaining("install --root NEW-FOLDER");

        assertThat(Trees.state(archive.root())).isEqualTo(before);
    }

    @Test
    void homeThatWasOnlyMovedGoesOn() throws IOException {
        laptop.environment.put(
                "HOME",
                Files.move(laptop.home.folder(), shared.resolveSibling("moved")).toString());

        assertThat(laptop.syncInto(shared).files()).isZero();
    }

    private void assertRefused(String sign) throws IOException {
        var before = Trees.state(shared);
        assertThat(laptop.consolidate(shared).errors().get(0).message()).contains(sign, "recall machine rename");
        assertThat(Trees.state(shared)).isEqualTo(before);
    }

    private Laptop twin() throws IOException {
        Laptop twin = another("twin");
        Trees.copy(laptop.home.folder(), twin.home.folder());
        Trees.copy(archive.root(), twin.root.folder());
        return twin;
    }

    /** Like a cloned VM, which nothing in its own root gives away. */
    private Laptop perfectClone() throws IOException {
        Laptop clone = twin();
        Owner.record(clone.host(), clone.root);
        return clone;
    }
}
