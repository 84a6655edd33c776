package pibmo.recall.installer.schedule;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import pibmo.recall.testing.clients.WithTheClients;

/** Checks that cron's messages are understood in each wording, BusyBox's among them. */
class CronTest extends WithTheClients {
    private static final String BUSYBOX_NO_TABLE = "crontab: can't open 'dev': No such file or directory";

    @ParameterizedTest
    @ValueSource(strings = {"no crontab for dev", "crontab: no crontab for dev", BUSYBOX_NO_TABLE})
    void userWithoutATableGetsOne(String message) throws IOException {
        crontab(message, "cat >table");
        Cron cron = new Cron(laptop.host());

        assertThat(cron.obstacle()).isEmpty();
        cron.install(job());

        assertThat(laptop.home.path("table")).content().hasLineCount(1).contains("--root /archive");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "crontab: can't open 'dev': Permission denied",
                "crontab: can't open 'dev': Input/output error",
                "crontab: can't change directory to '/var/spool/cron/crontabs': No such file or directory"
            })
    void tableThatBusyBoxCannotReadIsLeftAlone(String message) throws IOException {
        crontab(message, "cat >table");
        Cron cron = new Cron(laptop.host());

        assertThat(cron.obstacle()).get().asString().contains(message);
        assertThatThrownBy(() -> cron.install(job())).hasMessageContaining(message);
        assertThat(laptop.home.path("table")).doesNotExist();
    }

    @Test
    void tableThatBusyBoxCannotWriteIsAnErrorThoughItExitsZero() throws IOException {
        crontab(BUSYBOX_NO_TABLE, "echo \"crontab: can't create /var/spool/cron/crontabs/dev.new\" >&2");

        assertThatThrownBy(() -> new Cron(laptop.host()).install(job())).hasMessageContaining("can't create");
    }

    @Test
    void warningAboutATableThatWasWrittenIsNoError() throws IOException {
        crontab(BUSYBOX_NO_TABLE, "cat >table; echo 'Backup of the previous crontab saved' >&2");
        Cron cron = new Cron(laptop.host());

        cron.install(job());

        assertThat(cron.jobHolds("--root", "/archive")).isTrue();
    }

    private void crontab(String withoutTable, String write) throws IOException {
        laptop.standIn("crontab", """
                if [ "$1" = - ]; then %s; elif [ -f table ]; then cat table
                else echo "%s" >&2; exit 1; fi
                """.formatted(write, withoutTable));
    }

    private Job job() {
        return new Job(
                Path.of("/bin/recall"),
                Path.of("/archive"),
                Optional.empty(),
                laptop.home.folder(),
                Interval.HOURLY,
                Optional.empty());
    }
}
