package pibmo.recall.installer.schedule;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.time.Duration;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import pibmo.recall.testing.clients.WithTheClients;

class IntervalTest extends WithTheClients {
    @ParameterizedTest
    @CsvSource({
        "60, 1h, hourly, 0 * * * *, 1",
        "15, 15m, *:0/15, */15 * * * *, 4",
        "45, 30m, *:0/30, */30 * * * *, 2",
        "90, 1h, hourly, 0 * * * *, 1",
        "300, 4h, 0/4:00, 0 */4 * * *, 6",
        "10080, 1d, daily, 0 12 * * *, 1"
    })
    void everySchedulerRunsAtLeastAsOftenAsAsked(
            int minutes, String every, String systemd, String cron, int launchdTimes) {
        Job job = job(Duration.ofMinutes(minutes));

        assertThat(job.command()).endsWith("sync", "--root", "/archive", "--index", "--scheduled", every);
        assertThat(new Systemd(laptop.host()).units(job).get(1).text())
                .contains("OnCalendar=" + systemd + "\n", "Persistent=true");
        assertThat(new Cron(laptop.host()).units(job).get(0).text()).startsWith(cron + " HOME=");
        assertThat(new Launchd(laptop.host()).units(job).get(0).text().split("<key>Minute</key>"))
                .hasSize(launchdTimes + 1);
    }

    @Test
    void whatASchedulerCannotExpressIsRefused() {
        assertThatThrownBy(() -> new Cron(laptop.host()).units(job(Duration.ofSeconds(30))))
                .hasMessageContaining("1m or more");
        assertThatThrownBy(() -> job(Duration.ZERO)).hasMessageContaining("--every");
        assertThatThrownBy(() -> new Job(
                        Path.of("/r"),
                        Path.of("/a\nb"),
                        Optional.empty(),
                        Path.of("/h"),
                        Interval.HOURLY,
                        Optional.empty()))
                .hasMessageContaining("control characters");
        Job tooLong = new Job(
                Path.of("/r"),
                Path.of("/a".repeat(500)),
                Optional.empty(),
                Path.of("/h"),
                Interval.HOURLY,
                Optional.empty());
        assertThatThrownBy(() -> new Cron(laptop.host()).units(tooLong)).hasMessageContaining("at most 990 bytes");
    }

    private Job job(Duration every) {
        return new Job(
                Path.of("/bin/recall"),
                Path.of("/archive"),
                Optional.empty(),
                laptop.home.folder(),
                Interval.atMost(every),
                Optional.empty());
    }
}
