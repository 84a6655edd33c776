package pibmo.recall.installer.schedule;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import pibmo.recall.testing.clients.WithTheClients;

/** The calls that each scheduler gets, against scripts that stand in for it. */
class SchedulersTest extends WithTheClients {
    private static final String CRONTAB = """
            if [ "$1" = - ]; then cat >table; elif [ -f table ]; then cat table
            else echo 'no crontab for dev' >&2; exit 1; fi
            """;

    // As on a Mac, a job stays for a while after its bootout, and the first bootstrap after that fails.
    private static final String LAUNCHCTL = """
            [ "$1" = print ] || echo "$1" >>calls
            case $1 in
                print) case $2 in */com.pibmo.recall) [ -f loaded ] && { ! rm leaving 2>/dev/null || rm loaded; } ;; esac ;;
                bootout) touch leaving settling ;;
                bootstrap) if [ -f loaded ] || rm settling 2>/dev/null; then echo 'failed: 5' >&2; exit 5; fi; cp "$3" loaded ;;
            esac
            """;

    @Test
    void cronLeavesTheUsersOtherLinesByteForByte() throws IOException {
        laptop.standIn("crontab", CRONTAB);
        byte[] theirs = "MAILTO=me\r\n\n# caf\u00e9\n5 4 * * * backup 100\\% # pibmo-recall of another home\n"
                .getBytes(ISO_8859_1);
        Path table = laptop.home.write("table", theirs);
        Cron cron = new Cron(laptop.host());

        cron.install(job("/old"));
        cron.install(job("/new"));
        assertThat(Files.readAllBytes(table)).startsWith(theirs);
        assertThat(Files.readString(table, ISO_8859_1)).containsOnlyOnce("--scheduled");
        assertThat(cron.jobHolds("--root", "/new")).isTrue();
        assertThat(cron.jobHolds("--root", "/ne")).isFalse();
        cron.uninstall();
        assertThat(table).hasBinaryContent(theirs);
    }

    @Test
    void crontabThatCannotBeReadIsNotTakenForAnEmptyOne() throws IOException {
        laptop.standIn("crontab", "if [ \"$1\" = - ]; then cat >table; else echo 'Input/output error' >&2; exit 1; fi");

        assertThatThrownBy(() -> new Cron(laptop.host()).install(job("/a"))).hasMessageContaining("Input/output error");
        assertThat(laptop.home.path("table")).doesNotExist();
    }

    @Test
    void cronLineThatIsCommentedOutIsOff() throws IOException {
        laptop.standIn("crontab", CRONTAB);
        Cron cron = new Cron(laptop.host());
        cron.install(job("/a"));
        assertThat(cron.state()).isNotInstanceOf(Scheduler.State.Off.class);
        laptop.home.write("table", "#" + Files.readString(laptop.home.path("table")));

        assertThat(cron.state()).isInstanceOf(Scheduler.State.Off.class);
    }

    @Test
    void launchdIsReloadedOnlyForAChangeAndBootstrapIsRetried() throws IOException {
        laptop.standIn("launchctl", LAUNCHCTL);
        Launchd launchd = new Launchd(laptop.host());

        launchd.install(job("/a"));
        launchd.install(job("/a"));
        launchd.install(job("/b & <c>"));
        assertThat(laptop.home.path("loaded")).content().contains("<string>/b &amp; &lt;c&gt;</string>");
        assertThat(launchd.jobHolds("--root", "/b & <c>")).isTrue();
        assertThat(launchd.state()).isEqualTo(new Scheduler.State.Armed());
        launchd.uninstall();

        assertThat(Files.readAllLines(laptop.home.path("calls")))
                .containsExactly(
                        "enable", "bootstrap", "enable", "enable", "bootout", "bootstrap", "bootstrap", "bootout");
        assertThat(laptop.home.path("Library/LaunchAgents")).isEmptyDirectory();
        assertThat(launchd.state()).isInstanceOf(Scheduler.State.Off.class);
    }

    @Test
    @EnabledOnOs(OS.LINUX)
    void autoTakesSystemdOnlyIfItServesThisHomeAndThenCron() throws IOException {
        assertThat(SchedulerKind.AUTO.settle(laptop.host())).isEqualTo(SchedulerKind.AUTO);
        laptop.standIn("crontab", CRONTAB);
        laptop.standIn("systemctl", "echo HOME=/home/someone-else");
        assertThat(SchedulerKind.AUTO.settle(laptop.host())).isEqualTo(SchedulerKind.CRON);

        laptop.standIn("systemctl", "echo \"HOME=$HOME\"; echo \"XDG_CONFIG_HOME=\\$'/their \\\\'config'\"");
        assertThat(SchedulerKind.AUTO.settle(laptop.host())).isEqualTo(SchedulerKind.SYSTEMD);
        assertThat(new Systemd(laptop.host()).units(job("/a")).get(0).place())
                .isEqualTo("/their 'config/systemd/user/pibmo-recall.service");
    }

    private Job job(String root) {
        return new Job(
                Path.of("/bin/recall"),
                Path.of(root),
                Optional.empty(),
                laptop.home.folder(),
                Interval.HOURLY,
                Optional.empty());
    }
}
