package pibmo.recall.agent.pack;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import pibmo.recall.agent.catalog.Problem;
import pibmo.recall.agent.disk.Chunks;
import pibmo.recall.agent.disk.Content;
import pibmo.recall.agent.disk.RelativePath;
import pibmo.recall.agent.disk.RunningHash;
import pibmo.recall.agent.root.Subtree;
import pibmo.recall.agent.stored.StoredFiles;
import pibmo.recall.agent.sync.Listener;
import pibmo.recall.agent.verify.Flaw;
import pibmo.recall.testing.Trees;

class PackedDamageTest extends WithTwoVersions {
    @Test
    void everyDamagedByteOfAPatchIsFoundOrHarmless() throws IOException {
        packTwoVersions();
        Path patch = archive.placeOf(archive.raw(CHAT));
        StoredFiles files = StoredFiles.of(new Subtree(archive.subtree()));
        Content content = RunningHash.of(FIRST.getBytes(UTF_8));
        Chunks chunks = new Chunks(offset -> {});
        List<Integer> harmless = new ArrayList<>();
        for (int offset = 0; offset < Files.size(patch); offset++) {
            Trees.flipByte(patch, offset);
            if (files.holds(new RelativePath("raw/" + CHAT), content, chunks)) {
                harmless.add(offset);
                assertThat(laptop.unpack(laptop.root).errors()).isEmpty();
                assertThat(archive.raw(CHAT)).hasContent(FIRST);
                laptop.pack();
            } else {
                Trees.flipByte(patch, offset);
            }
        }

        assertThat(harmless.size()).isLessThan((int) Files.size(patch) / 2);
    }

    @Test
    void repairOfABaseBringsBackThePatchesOnIt() throws IOException {
        packTwoVersions();
        Files.delete(archive.placeOf(archive.versions(CHAT).get(1)));

        assertThat(laptop.verify(laptop.root.folder(), false).problems())
                .extracting(Flaw::detail)
                .anyMatch(detail -> detail.contains("shares bytes with the version"))
                .hasSize(2);
        assertThat(laptop.verify(laptop.root.folder(), true).repaired()).hasSize(2);
        assertSound();
    }

    @Test
    void damagedPackedFileIsMendedFromItsSource() throws IOException {
        packTwoVersions();
        Trees.flipByte(archive.placeOf(archive.versions(CHAT).get(1)), 600);

        assertThat(laptop.unpack(laptop.root).errors()).hasSize(2);
        assertThat(archive.format()).isEqualTo(2);
        assertThat(laptop.counts("rescan")).isEqualTo("1 mended");

        assertThat(Trees.files(archive.subtree().resolve("aside"))).hasSize(1);
        assertSound();
    }

    @Test
    void damagedFileIsNeitherPackedNorMadeABase() throws IOException {
        syncTwoVersions();
        Path latest = archive.versions(CHAT).get(1);
        Trees.flipByte(latest, 600);

        assertThat(laptop.pack().errors())
                .singleElement()
                .extracting(Problem::message)
                .asString()
                .contains("was not packed", "verify --repair");

        assertThat(archive.storedFiles()).containsExactly(latest);
        assertThat(archive.placeOf(archive.raw(CHAT)).toString()).endsWith(".zst");
        assertThat(laptop.counts("rescan")).isEqualTo("1 mended");
        assertSound();
    }

    @Test
    void packedFilesOutliveTheLossOfLedgerAndCatalog() throws IOException {
        packTwoVersions();
        Trees.delete(archive.subtree().resolve("ledger"));
        Files.delete(laptop.root.database());

        laptop.sync();

        assertThat(archive.raw(CHAT)).hasContent(FIRST);
        assertThat(archive.texts(CHAT)).contains(SECOND);
        assertThat(archive.packedFiles()).isEmpty();
    }

    @Test
    void compressedFileThatIsLongerThanTheLedgerSaysIsNotMadeAPatch() throws IOException {
        laptop.write(CHAT, FIRST);
        laptop.counts();
        laptop.append(CHAT, "only here\n");
        laptop.counts();
        laptop.pack();
        laptop.write(CHAT, SECOND);
        laptop.counts();
        Path ledger = Trees.files(archive.subtree().resolve("ledger")).get(0);
        Trees.flipByte(ledger, Files.readString(ledger).indexOf("appended"));

        assertThat(laptop.pack().errors()).hasSize(1);

        assertThat(archive.read(archive.raw(CHAT))).asString(UTF_8).isEqualTo(FIRST + "only here\n");
    }

    @Test
    void deletedFolderOfPackedFilesIsMendedOnceFromTheSources() throws IOException {
        laptop.write(CHAT, FIRST);
        laptop.counts();
        laptop.pack();
        laptop.counts();
        Trees.delete(archive.subtree().resolve("packed"));

        assertThat(laptop.counts()).isEqualTo("1 mended");

        assertThat(archive.raw(CHAT)).hasContent(FIRST);
        assertThat(archive.subtree().resolve("packed")).isEmptyDirectory();
    }

    @Test
    void deletedPlainFolderOfAPartlyPackedSourceIsMended() throws IOException {
        packTwoVersions();
        laptop.write("claude/small.txt", "plain");
        laptop.counts();
        Trees.delete(archive.raw("claude"));

        assertThat(laptop.counts()).isEqualTo("1 unchanged, 1 mended");
        assertSound();
    }

    @Test
    void forgottenVersionsThatAreDamagedStopNoForgetting() throws IOException {
        packTwoVersions();
        Trees.flipByte(archive.placeOf(archive.versions(CHAT).get(1)), 600);

        Unpacking.detach(laptop.host(), laptop.root, item -> true, new Listener() {});

        assertThat(archive.packedFiles()).hasSize(2);
    }
}
