package pibmo.recall.agent.sync;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import pibmo.recall.agent.catalog.Run;
import pibmo.recall.agent.root.Outcome;
import pibmo.recall.testing.ArchiveInspector;
import pibmo.recall.testing.OnALaptop;
import pibmo.recall.testing.Trees;

/** What a crash, a failing disk or a careless hand leaves in the archive. */
class RecoveryTest extends OnALaptop {
    private static final String OTHER = "claude/projects/-home-dev-shop/other.jsonl";

    @BeforeEach
    void archiveOneChat() throws Exception {
        laptop.write(CHAT, "one\n");
        laptop.letStatsAge();
        laptop.sync();
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void unrecordedTailThatMatchesTheSourceIsAdopted(boolean interrupted) throws IOException {
        laptop.append(CHAT, "two\nthree\n");
        Files.writeString(archive.raw(CHAT), "one\ntw");
        interruptIf(interrupted);

        assertThat(laptop.counts()).isEqualTo("1 appended");
        assertThat(archive.actions(CHAT)).containsExactly("copied", "adopted", "appended");
        assertThat(archive.texts(CHAT)).containsExactly("one\ntwo\nthree\n");
        assertThat(archive.aside()).isEmpty();
        archive.assertSound();
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void otherTailIsSavedAsideBeforeItIsCut(boolean interrupted) throws IOException {
        laptop.append(CHAT, "two\n");
        Files.writeString(archive.raw(CHAT), "one\n\0\0\0");
        interruptIf(interrupted);

        assertThat(laptop.sync().warnings()).anyMatch(warning -> warning.contains("-tail-from-4/raw/" + CHAT));
        assertThat(archive.texts(CHAT)).containsExactly("one\ntwo\n");
        assertThat(archive.aside()).containsExactly("\0\0\0");
        archive.assertSound();
    }

    @Test
    void leftoversOfASourceThatIsGoneAreSavedAside() throws IOException {
        Files.writeString(archive.raw(CHAT), "one\ntail");
        Files.writeString(archive.raw(OTHER), "whole");
        laptop.delete(CHAT);
        interruptIf(true);
        laptop.sync();

        assertThat(archive.aside()).containsExactlyInAnyOrder("tail", "whole");
        assertThat(archive.raw(CHAT)).hasContent("one\n");
        archive.assertSound();
    }

    @Test
    void unrecordedForkIsAdoptedUnderItsOldNameThoughTheSourceHasGrown() throws IOException {
        Path fork = Files.writeString(archive.raw(CHAT.replace(".jsonl", ".fork-12345678.jsonl")), "new\n");
        laptop.write(CHAT, "new\nmore\n");
        interruptIf(true);

        assertThat(laptop.counts()).isEqualTo("1 appended");
        assertThat(fork).hasContent("new\nmore\n");
        archive.assertSound();
    }

    @ParameterizedTest
    @CsvSource({"rea, true", "junk, false"})
    void unrecordedFileUnderANeededNameIsAdoptedOrSaved(String found, boolean matches) throws IOException {
        Files.writeString(archive.raw(OTHER), found);
        laptop.write(OTHER, "real");
        laptop.sync();

        assertThat(archive.versions(OTHER)).containsExactly(archive.raw(OTHER));
        assertThat(archive.raw(OTHER)).hasContent("real");
        assertThat(archive.aside()).isEqualTo(matches ? List.of() : List.of(found));
        archive.assertSound();
    }

    @ParameterizedTest
    @ValueSource(strings = {"{\"v\":1,\"seq\":2,\"time\":\"20", "\0\0\0\0"})
    void tornLedgerLineIsClosedAndIgnored(String torn) throws IOException {
        Path ledger = archive.ledgerFiles().get(0);
        Files.writeString(ledger, torn, StandardOpenOption.APPEND);
        String before = Files.readString(ledger);
        laptop.append(CHAT, "two\n");

        assertThat(laptop.counts()).isEqualTo("1 appended");
        assertThat(Files.readString(ledger)).startsWith(before + "\n{\"v\":1,\"seq\":2,");
        archive.assertSound();
    }

    @Test
    void ledgerSavedWithCrlfReadsTheSame() throws IOException {
        Path ledger = archive.ledgerFiles().get(0);
        String crlf = Files.readString(ledger).replace("\n", "\r\n");
        Files.writeString(ledger, crlf);

        assertThat(laptop.sync().warnings()).isEmpty();
        assertThat(ledger).content().isEqualTo(crlf);
    }

    @Test
    void ledgerLineThatLeadsOutOfTheSubtreeIsIgnored() throws IOException {
        Path outside = laptop.home.write("outside", "one\nprecious");
        Path ledger = archive.ledgerFiles().get(0);
        String escaping = Files.readString(ledger).replace("raw/" + CHAT, "raw/../../../../home/outside");
        Files.writeString(
                ledger,
                ArchiveInspector.withChecksum(escaping.replace("\"seq\":1", "\"seq\":2")),
                StandardOpenOption.APPEND);

        assertThat(laptop.counts()).isEqualTo("1 unchanged");
        assertThat(outside).hasContent("one\nprecious");
    }

    @Test
    void lostLedgerIsWrittenAgainFromTheDatabaseAndTheFiles() throws IOException {
        laptop.write(CHAT, "rewritten\n");
        laptop.sync();
        laptop.delete(CHAT);
        Trees.delete(archive.subtree().resolve("ledger"));

        assertThat(laptop.sync().warnings())
                .anyMatch(warning -> warning.contains("lost its lines about 2 stored files"));
        assertThat(archive.texts(CHAT)).containsExactly("one\n", "rewritten\n");
        assertThat(archive.actions(CHAT)).containsExactly("adopted", "adopted", "vanished");
        archive.assertSound();
    }

    @Test
    void fileThatNothingVouchesForStaysPutUnlessARunWasInterrupted() throws IOException {
        laptop.delete(CHAT);
        Trees.delete(archive.subtree().resolve("ledger"));
        Files.delete(laptop.root.database());

        assertThat(laptop.sync().warnings()).anyMatch(warning -> warning.contains("not in its ledger"));
        assertThat(archive.raw(CHAT)).hasContent("one\n");
    }

    @ParameterizedTest
    @ValueSource(strings = {"oXe\n", "on", "missing"})
    void damagedVersionIsMendedRatherThanAppendedTo(String damage) throws IOException {
        Files.writeString(archive.raw(CHAT), damage);
        if (damage.equals("missing")) {
            Trees.delete(archive.raw("claude"));
        }
        laptop.append(CHAT, "two\n");

        assertThat(laptop.counts()).isEqualTo("1 mended");
        assertThat(archive.texts(CHAT)).containsExactly("one\ntwo\n");
        assertThat(archive.aside()).isEqualTo(damage.equals("missing") ? List.of() : List.of(damage));
        archive.assertSound();
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void growthAfterAForkFromADamagedVersionGoesToTheLongerOne(boolean missing) throws IOException {
        Files.writeString(archive.raw(CHAT), "Xne\n");
        if (missing) {
            Files.delete(archive.raw(CHAT));
        }
        laptop.write(CHAT, "on");
        assertThat(laptop.sync().warnings()).hasSize(missing ? 1 : 0);
        laptop.write(CHAT, "one\ntwo\n");

        assertThat(laptop.counts()).isEqualTo("1 mended");
        laptop.append(CHAT, "three\n");
        assertThat(laptop.counts()).isEqualTo("1 appended");
        assertThat(archive.texts(CHAT)).containsExactly("one\ntwo\nthree\n", "on");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            "length":8          | "length":6
            "v":1,"seq":2       | "v":3,"seq":2
            "action":"copied"   | "action":"copiec"
            "seq":3             | "seq":3{
            """)
    void damagedLedgerLineIsReportedAndCostsNoRecordedByte(String sound, String damaged) throws IOException {
        laptop.append(CHAT, "two\n");
        laptop.write(OTHER, "other\n");
        laptop.sync();
        Path ledger = archive.ledgerFiles().get(0);
        Files.writeString(ledger, Files.readString(ledger).replace(sound, damaged));
        laptop.delete("claude/projects");
        Files.delete(laptop.root.database());

        assertThat(laptop.sync().warnings()).singleElement().asString().contains("are damaged or missing");
        assertThat(archive.texts(CHAT)).containsExactly("one\ntwo\n");
        assertThat(archive.texts(OTHER)).containsExactly("other\n");
        assertThat(archive.ledger())
                .filteredOn(line -> line.get("action").asText().equals("adopted"))
                .allMatch(line -> line.get("seq").asInt() > 3);
        archive.assertSound();
    }

    @Test
    void rescanFindsDamageBehindAnUnchangedSource() throws IOException {
        Files.writeString(archive.raw(CHAT), "oXe\n");

        assertThat(laptop.counts()).isEqualTo("1 unchanged");
        assertThat(laptop.counts("rescan")).isEqualTo("1 mended");
        archive.assertSound();
    }

    @Test
    void ledgerThatCannotBeWrittenStopsTheRunAndTheNextOneFinishes() throws IOException {
        laptop.append(CHAT, "two\n");
        laptop.write(OTHER, "other\n");
        laptop.pass(Duration.ofDays(31));
        Path inTheWay = archive.subtree().resolve("ledger/2026-04.jsonl");
        Run stopped = laptop.sync(new Listener() {
                    @Override
                    public void planned(long bytes) {
                        assertThat(inTheWay.toFile().mkdir()).isTrue();
                    }
                })
                .run();
        assertThat(stopped.outcome()).isEqualTo(Outcome.FAILED);
        assertThat(stopped.errors().get(0).message()).contains("2026-04.jsonl", "Is a directory");
        assertThat(archive.heartbeat().get("outcome").asText()).isEqualTo("failed");

        Files.delete(inTheWay);
        assertThat(laptop.counts()).isEqualTo("2 unchanged");
        assertThat(archive.texts(CHAT)).containsExactly("one\ntwo\n");
        assertThat(archive.aside()).isEmpty();
        archive.assertSound();
    }

    private void interruptIf(boolean interrupted) throws IOException {
        if (interrupted) {
            Files.writeString(Files.createDirectory(laptop.root.staging()).resolve("1"), "half a file");
        }
    }
}
