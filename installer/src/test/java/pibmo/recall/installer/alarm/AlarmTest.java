package pibmo.recall.installer.alarm;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import pibmo.recall.host.Failure;
import pibmo.recall.testing.MacKernel;
import pibmo.recall.testing.clients.WithTheClients;

class AlarmTest extends WithTheClients {
    private static final Duration HOUR = Duration.ofHours(1);

    @BeforeEach
    void haveADesktop() throws IOException {
        laptop.home.write("shown", "");
        laptop.standIn("notify-send", "echo \"$*\" >>shown");
        laptop.standIn("osascript", "echo \"$*\" >>shown");
    }

    @Test
    void runsThatKeepFailingNotifyOnceADay() throws IOException {
        failHourly(1);
        assertThat(shown()).isEmpty();
        failHourly(24);
        assertThat(shown()).singleElement().asString().contains("there is no archive", "recall doctor");
        failHourly(1);

        assertThat(shown()).hasSize(2);
        assertThat(FailureStreak.read(laptop.host(), laptop.root).orElseThrow().runs())
                .isEqualTo(26);
    }

    @Test
    void successEndsTheStreakButNotTheQuietDay() throws IOException {
        failHourly(2);
        laptop.sync();
        scheduledRun();
        assertThat(FailureStreak.read(laptop.host(), laptop.root)).isEmpty();
        laptop.home.link(".claude", "unplugged");
        scheduledRun();
        scheduledRun();

        assertThat(FailureStreak.read(laptop.host(), laptop.root).orElseThrow().message())
                .contains("Connect its disk");
        assertThat(shown()).hasSize(1);
    }

    @Test
    void notificationThatCouldNotBeShownIsTriedAgain() throws IOException {
        laptop.home.delete("bin");
        failHourly(3);
        haveADesktop();
        failHourly(1);

        assertThat(shown()).hasSize(1);
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void homeThatTakesNoFileStillGetsOneADay(boolean hasRuntimeFolder) throws IOException {
        laptop.home.write(".local/state", "a file in the way");
        if (hasRuntimeFolder) {
            laptop.environment.put("XDG_RUNTIME_DIR", laptop.home.path("run").toString());
        }
        failHourly(48);

        assertThat(shown()).hasSize(2);
    }

    /** As on a new Mac, where a notification is dropped without an error, and an alert waits for its click. */
    @Test
    void macShowsAnAlertThatDoesNotHoldUpTheRun() throws Exception {
        laptop.runOn(new MacKernel(path -> {}));
        laptop.standIn("osascript", """
                case $* in *"display alert"*) echo "$*" >>shown; while [ -f shown ]; do sleep 0.1; done ;; esac
                """);

        failHourly(3);

        assertThat(shown()).singleElement().asString().contains("there is no archive", "recall doctor");
    }

    private void failHourly(int runs) {
        for (int run = 0; run < runs; run++) {
            assertThatThrownBy(this::scheduledRun).isInstanceOf(Failure.class);
            laptop.pass(HOUR);
        }
    }

    private void scheduledRun() {
        new Alarm(laptop.host(), laptop.root).watch(() -> laptop.sync("scheduled"), HOUR);
    }

    private List<String> shown() throws IOException {
        return Files.readAllLines(laptop.home.path("shown"));
    }
}
