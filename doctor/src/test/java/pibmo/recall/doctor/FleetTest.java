package pibmo.recall.doctor;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import pibmo.recall.agent.root.Destinations;
import pibmo.recall.doctor.Finding.Verdict;
import pibmo.recall.testing.Laptop;
import pibmo.recall.testing.Trees;
import pibmo.recall.testing.WithASharedRoot;

class FleetTest extends WithASharedRoot {
    @Test
    void anotherMachinesSilenceWarnsUntilItIsRetired() throws IOException {
        Laptop other = another("other");
        other.syncInto(shared);
        String name = other.archive.subtree().getFileName().toString();
        assertThat(check("machine." + name).verdict()).isEqualTo(Verdict.OK);
        laptop.pass(Duration.ofDays(9));

        assertThat(check("machine." + name))
                .extracting(Finding::verdict, Finding::message)
                .containsExactly(Verdict.WARN, "its last full sync was 9 days ago");
        laptop.edit((edits, config) -> config.retiring(name, true));
        assertThat(check("machine." + name).verdict()).isEqualTo(Verdict.OK);
    }

    @Test
    void lagCountsWhatTheLedgerOrTheDiskThereLacks() throws IOException {
        assertThat(check("destination").message()).endsWith("is up to date");
        laptop.append(CHAT, "two\n");
        laptop.sync();
        Files.delete(copy.raw(NOTE));
        laptop.pass(Duration.ofHours(3));

        assertThat(check("destination").verdict()).isEqualTo(Verdict.WARN);
        assertThat(check("destination").message()).endsWith("is 2 changes (9 B) behind, the oldest from 3 hours ago");
    }

    @Test
    void absentDestinationWarnsAndFailsOnceAScheduleHasMissedItForADay() throws IOException {
        Instant now = laptop.host().clock().instant();
        Destinations.update(laptop.root, old -> old.after(shared, true, now, Optional.empty()));
        Trees.delete(shared);

        assertThat(check("destination").verdict()).isEqualTo(Verdict.WARN);
        laptop.pass(Duration.ofDays(2));
        assertThat(check("destination").verdict()).isEqualTo(Verdict.FAIL);
        assertThat(check("destination").message()).contains("not to be mounted", "2 days ago");
    }

    @Test
    void scheduleThatSyncsButRecordsNoConsolidationWarnsThoughAManualOneSucceeds() throws IOException {
        laptop.home.write(".config/pibmo/recall-install.json", """
                {"root": "%s", "consolidate": "%s", "every_seconds": 3600, "scheduler": "cron", "installed": "%s"}
                """.formatted(
                        laptop.root.folder(), shared, laptop.host().clock().instant()));
        laptop.standIn("crontab", "");
        assertThat(check("destination").verdict()).isEqualTo(Verdict.OK);
        laptop.sync("scheduled");
        laptop.syncInto(shared);

        assertThat(check("destination").verdict()).isEqualTo(Verdict.WARN);
        assertThat(check("destination").message()).contains("no scheduled consolidation");

        Instant now = laptop.host().clock().instant();
        Destinations.update(laptop.root, old -> old.after(shared, true, now, Optional.empty()));
        assertThat(check("destination").verdict()).isEqualTo(Verdict.OK);

        laptop.pass(Duration.ofHours(3));
        laptop.sync("scheduled");
        laptop.syncInto(shared);
        assertThat(check("destination").verdict()).isEqualTo(Verdict.WARN);
    }

    @Test
    void eachReplicaIsJudgedOnItsOwn() throws IOException {
        Path far = shared.resolveSibling("far");
        Trees.copy(shared, far);
        Laptop other = another("other");
        other.syncInto(shared);
        laptop.append(CHAT, "two\n");
        laptop.syncInto(shared);
        laptop.pass(Duration.ofDays(2));
        Path[] replicas = {shared, far, shared.resolveSibling("absent")};

        assertThat(check("replica.1", replicas).verdict()).isEqualTo(Verdict.OK);
        assertThat(check("replica.2", replicas).verdict()).isEqualTo(Verdict.FAIL);
        assertThat(check("replica.2." + other.archive.subtree().getFileName(), replicas)
                        .message())
                .isEqualTo("nothing of it has arrived");
        assertThat(check("replica.3", replicas).verdict()).isEqualTo(Verdict.FAIL);
    }

    @Test
    void heartbeatThatCameAheadOfItsFilesIsNoGoodSign() throws IOException {
        Laptop other = another("other");
        other.write(CHAT, "theirs\n");
        other.syncInto(shared);
        Files.delete(other.archive.copyIn(shared).raw(CHAT));

        assertThat(check("replica.1." + other.archive.subtree().getFileName(), shared)
                        .verdict())
                .isEqualTo(Verdict.WARN);
    }

    @Test
    void damageThatAScheduledRunFoundFailsUntilItIsRepaired() throws IOException {
        laptop.delete(CHAT);
        Trees.flipByte(archive.raw(CHAT), 0);
        assertThat(check("scrub").verdict()).isEqualTo(Verdict.OK);
        laptop.sync("scheduled");

        assertThat(check("scrub").verdict()).isEqualTo(Verdict.FAIL);
        laptop.verify(archive.root(), true);
        assertThat(check("scrub").verdict()).isEqualTo(Verdict.OK);
    }

    private Finding check(String id, Path... replicas) {
        return Doctor.examine(
                        laptop.host(),
                        Path.of("/opt/recall"),
                        Optional.of(laptop.root.folder().toString()),
                        List.of(replicas))
                .findings()
                .stream()
                .filter(finding -> finding.id().equals(id))
                .findFirst()
                .orElseThrow();
    }
}
