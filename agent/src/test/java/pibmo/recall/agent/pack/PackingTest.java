package pibmo.recall.agent.pack;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import pibmo.recall.agent.disk.FileBytes;
import pibmo.recall.agent.disk.RelativePath;
import pibmo.recall.agent.disk.Sqlite;
import pibmo.recall.agent.root.Root;
import pibmo.recall.agent.root.Subtree;
import pibmo.recall.agent.stored.StoredFiles;
import pibmo.recall.agent.sync.Listener;
import pibmo.recall.testing.ArchiveInspector;
import pibmo.recall.testing.Laptop;
import pibmo.recall.testing.PackedFormat;
import pibmo.recall.testing.StandInSources;
import pibmo.recall.testing.Trees;

class PackingTest extends WithTwoVersions {
    @Test
    void packedFileIsPlainZstdAndUnpacksToTheSameArchive() throws IOException {
        laptop.write(CHAT, Laptop.lines(40_000, 1));
        laptop.counts();
        Map<Path, String> before = contentsAndTimes();

        PackResult packed = laptop.pack();

        assertThat(archive.storedFiles()).isEmpty();
        assertThat(archive.packedFiles()).containsExactly(archive.subtree().resolve("packed/raw/" + CHAT + ".zst"));
        assertThat(packed.after().bytesOnDisk())
                .isEqualTo(Files.size(archive.packedFiles().get(0)))
                .isLessThan(packed.after().bytes() / 4);
        assertThat(packed.freed())
                .isEqualTo(packed.after().bytes() - packed.after().bytesOnDisk());
        assertSound();
        archive.assertPrivate();

        assertThat(laptop.unpack(laptop.root).files()).isOne();
        assertThat(contentsAndTimes()).isEqualTo(before);
        assertThat(archive.subtree().resolve("packed")).doesNotExist();
        assertThat(archive.format()).isOne();
    }

    @Test
    void anyPartOfAPackedFileCanBeReadAlone() throws IOException {
        byte[] first = Laptop.lines(150_000, 1).getBytes(UTF_8);
        laptop.write(CHAT, first);
        laptop.counts();
        laptop.write(CHAT, Laptop.lines(9000, 2) + Laptop.lines(140_000, 1));
        laptop.counts();
        laptop.pack();

        assertThat(Files.size(archive.placeOf(archive.raw(CHAT)))).isLessThan(first.length / 50);
        assertThat(archive.read(archive.raw(CHAT))).isEqualTo(first);
        try (FileBytes patch = StoredFiles.of(new Subtree(archive.subtree())).open(new RelativePath("raw/" + CHAT))) {
            for (int offset : new int[] {first.length - 100, 4 * 1024 * 1024 - 50, 0, 9_000_000, 5_000_000}) {
                ByteBuffer part = ByteBuffer.allocate(100);
                assertThat(patch.fill(part, offset)).isTrue();
                assertThat(part.array()).isEqualTo(Arrays.copyOfRange(first, offset, offset + 100));
            }
            assertThat(patch.fill(ByteBuffer.allocate(2), first.length - 1)).isFalse();
        }
    }

    @Test
    void onlyWhatHasStoppedChangingAndWouldShrinkIsPacked() throws IOException {
        Instant now = laptop.host().clock().instant();
        Files.setLastModifiedTime(laptop.write("claude/old.txt", FIRST), FileTime.from(now.minus(Duration.ofDays(31))));
        Files.setLastModifiedTime(laptop.write(CHAT, FIRST), FileTime.from(now.minus(Duration.ofDays(29))));
        laptop.write("claude/small.txt", "x".repeat(4096));
        laptop.write("codex/sessions/rollout.jsonl", FIRST);
        laptop.write("codex/sessions/rollout.jsonl.zst", noise(9000, 1));
        laptop.counts();

        assertThat(laptop.pack(laptop.root, Packing.USUAL_AGE).files()).isOne();
        assertThat(archive.raw("claude/old.txt")).doesNotExist();
        laptop.pass(Duration.ofDays(30));
        assertThat(laptop.pack(laptop.root, Packing.USUAL_AGE).files()).isEqualTo(2);

        assertThat(archive.storedFiles())
                .containsExactly(archive.raw("claude/small.txt"), archive.raw("codex/sessions/rollout.jsonl.zst"));
        assertSound();
        String log = Files.readString(PackLog.fileIn(laptop.root));
        assertThat(laptop.pack().files()).isZero();
        assertThat(PackLog.fileIn(laptop.root))
                .content()
                .as("nothing is tried twice")
                .isEqualTo(log)
                .containsOnlyOnce("left");
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void versionsShareTheirBytesInShortChains(boolean packsAfterEach) throws IOException {
        String text = "";
        for (int rewrite = 1; rewrite <= 16; rewrite++) {
            text = rewrite + "\n" + Laptop.lines(100 * rewrite, 1);
            laptop.write(CHAT, text);
            laptop.counts();
            if (packsAfterEach) {
                laptop.pack();
            }
        }

        assertThat(laptop.pack().after().bytesOnDisk()).isLessThan(text.length() / (packsAfterEach ? 2 : 4));
        List<Integer> chains = new ArrayList<>();
        for (Path version : archive.versions(CHAT)) {
            chains.add(new PackedFormat(archive.subtree()).chainOf(version));
        }
        assertThat(chains).contains(1).endsWith(0).allMatch(chain -> chain <= StoredFiles.LONGEST_CHAIN);
        assertSound();
    }

    @Test
    void resumedConversationIsAppendedToAndItsEarlierVersionStaysReadable() throws IOException {
        packTwoVersions();
        laptop.append(CHAT, "more\n");

        assertThat(laptop.counts()).isEqualTo("1 appended");

        assertThat(archive.texts(CHAT)).containsExactly(FIRST, SECOND + "more\n");
        assertThat(archive.packedFiles()).hasSize(1);
        assertSound();
    }

    @Test
    void syncComparesWithPackedVersionsAndLeavesThemPacked() throws IOException {
        packTwoVersions();

        assertThat(laptop.counts("rescan")).isEqualTo("1 unchanged");
        laptop.write(CHAT, FIRST);
        assertThat(laptop.counts()).isEqualTo("1 unchanged");
        laptop.write(CHAT, FIRST.substring(0, 5000));
        assertThat(laptop.counts()).isEqualTo("1 skipped");
        assertThat(archive.storedFiles()).isEmpty();

        laptop.write(CHAT, FIRST + "more\n");
        assertThat(laptop.counts()).isEqualTo("1 appended");
        assertThat(archive.texts(CHAT)).containsExactly(FIRST + "more\n", SECOND);
        assertSound();
    }

    @Test
    void packedExtractGainsOnlyItsNewRows() throws Exception {
        try (Sqlite db = Sqlite.open(laptop.write("codex/store.db", ""))) {
            db.script(StandInSources.STORE + "INSERT INTO chat VALUES ('a')");
            db.update("INSERT INTO line VALUES ('1', 'a', 5, ?)", FIRST);
            laptop.counts();
            assertThat(laptop.pack().files()).isOne();
            db.script("INSERT INTO line VALUES ('2', 'a', 6, 'hi')");
        }

        assertThat(laptop.counts()).isEqualTo("1 appended");
        assertThat(archive.raw("codex/store.db.extract/a.jsonl")).content().hasLineCount(3);
        assertSound();
    }

    @Test
    void destinationStaysPlainAndEitherSideRepairsTheOther() throws IOException {
        packTwoVersions();
        Path shared = laptop.root.folder().resolveSibling("shared");
        laptop.syncInto(shared);
        laptop.delete(CHAT);
        ArchiveInspector copy = archive.copyIn(shared);
        assertThat(copy.storedFiles()).hasSize(2);
        assertThat(copy.packedFiles()).isEmpty();
        assertThatThrownBy(() -> laptop.pack(new Root(shared), Duration.ZERO)).hasMessageContaining("stays plain");

        Files.delete(copy.raw(CHAT));
        assertThat(laptop.verify(shared, true).repaired()).hasSize(1);
        Trees.flipByte(archive.placeOf(archive.raw(CHAT)), 0);
        assertThat(laptop.verify(laptop.root.folder(), true).repaired()).hasSize(1);

        copy.assertSound();
        assertSound();
    }

    @Test
    void bareCopyOfAPackedRootVerifies() throws IOException {
        packTwoVersions();
        Path backup = laptop.root.folder().resolveSibling("backup");
        Trees.copy(laptop.root.machines(), backup.resolve("machines"));

        assertThat(laptop.verify(backup, false).problems()).isEmpty();
    }

    @Test
    void nameOfAPackedFileStaysTakenAndOneThatCannotBePackedStaysPlain() throws IOException {
        String longest = "claude/" + "n".repeat(253);
        laptop.write("claude/notes", FIRST);
        laptop.write("claude/notes.zst/inside", SECOND);
        laptop.write(longest, FIRST + "x");
        laptop.counts();
        assertThat(laptop.pack().errors()).isEmpty();
        assertThat(archive.storedFiles()).hasSize(2).contains(archive.raw(longest));
        laptop.delete("claude/notes");
        laptop.write("claude/notes/now-a-folder", "text");
        laptop.counts();

        assertThat(laptop.unpack(laptop.root).errors()).isEmpty();
        assertThat(archive.raw("claude/notes")).hasContent(FIRST);
        assertSound();
    }

    @Test
    void syncDuringThePackingIsNotHeldUpAndLosesNothing() throws IOException {
        laptop.write(CHAT, FIRST);
        laptop.counts();
        laptop.append(CHAT, "more\n");
        List<String> syncs = new ArrayList<>();

        PackResult result = Packing.run(
                laptop.host(),
                laptop.root,
                new Packing.Options(Duration.ZERO, Duration.ZERO, Optional.empty()),
                new Listener() {
                    @Override
                    public void reached(long bytes) {
                        syncs.add(laptop.counts());
                    }
                });

        assertThat(syncs).containsExactly("1 appended");
        assertThat(result.files()).isZero();
        assertThat(archive.raw(CHAT)).hasContent(FIRST + "more\n");
    }

    @Test
    void runThatIsOutOfTimeKeepsItsProgress() throws IOException {
        syncTwoVersions();
        Packing.Options noTime = new Packing.Options(Duration.ZERO, Duration.ZERO, Optional.of(Duration.ZERO));

        assertThat(Packing.run(laptop.host(), laptop.root, noTime, new Listener() {}))
                .extracting(PackResult::files, PackResult::finished)
                .containsExactly(1L, false);
        assertThat(Packing.run(laptop.host(), laptop.root, noTime, new Listener() {}))
                .extracting(PackResult::files, PackResult::finished)
                .containsExactly(1L, true);
    }

    @Test
    void removingAForgottenVersionLosesNoOther() throws IOException {
        packTwoVersions();
        Path latest = archive.versions(CHAT).get(1);

        Unpacking.detach(
                laptop.host(),
                laptop.root,
                item -> latest.endsWith(item.stored().text()),
                new Listener() {});
        Files.delete(archive.placeOf(latest));

        assertThat(archive.read(archive.raw(CHAT))).asString(UTF_8).isEqualTo(FIRST);
    }

    private Map<Path, String> contentsAndTimes() throws IOException {
        Map<Path, String> all = new TreeMap<>();
        for (Path file : Trees.files(archive.subtree())) {
            all.put(file, ArchiveInspector.sha256(Files.readAllBytes(file)) + Files.getLastModifiedTime(file));
        }
        return all;
    }
}
