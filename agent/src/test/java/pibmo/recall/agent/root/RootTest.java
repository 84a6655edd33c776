package pibmo.recall.agent.root;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import pibmo.recall.agent.root.RootChoice.Arm;
import pibmo.recall.agent.root.RootChoice.Purpose;
import pibmo.recall.agent.sync.Listener;
import pibmo.recall.agent.sync.Report;
import pibmo.recall.testing.OnALaptop;
import pibmo.recall.testing.Trees;

class RootTest extends OnALaptop {
    private static final String PIN = ".config/pibmo/recall-root";

    @Test
    void armsAreTriedInOrder() throws IOException {
        assertThat(resolve(Purpose.WRITE).root().folder())
                .isEqualTo(laptop.host().dataHome().resolve("pibmo/recall"));
        Path pinned = privateFolder("pinned");
        pin("\uFEFF" + pinned + "/\r\n");
        assertThat(resolve(Purpose.WRITE)).isEqualTo(new RootChoice(new Root(pinned), Arm.PINNED, Optional.empty()));

        laptop.sync();
        laptop.changeTo(laptop.root.folder());
        assertThat(resolve(Purpose.READ).arm()).isEqualTo(Arm.CWD);
        assertThat(resolve(Purpose.WRITE).arm()).isEqualTo(Arm.PINNED);

        laptop.environment.put("RECALL_HOME", "");
        assertThat(resolve(Purpose.READ).arm()).isEqualTo(Arm.CWD);
        laptop.environment.put("RECALL_HOME", "~/env");
        assertThat(resolve(Purpose.READ).root().folder()).isEqualTo(laptop.home.path("env"));
        assertThat(RootChoice.resolve(laptop.host(), Optional.of("/flag/"), Purpose.READ)
                        .root()
                        .folder())
                .hasToString("/flag");
    }

    @Test
    void workingDirectoryMustBeATrustedRootOfOurs() throws IOException {
        laptop.sync();
        laptop.changeTo(laptop.root.folder());
        chmod(laptop.root.folder(), "rwxrwxr-x");
        assertThat(resolve(Purpose.READ).arm()).isEqualTo(Arm.DEFAULT);

        laptop.changeTo(privateFolder("project"));
        laptop.home.write("project/machines/list", "");
        laptop.home.write("project/config.json", "{\"name\": \"something else\"}");
        assertThat(resolve(Purpose.READ).arm()).isEqualTo(Arm.DEFAULT);
    }

    @ParameterizedTest
    @CsvSource({
        "relative, not an absolute path",
        "HOME/missing, does not exist",
        "HOME/file, is not a folder",
        "HOME/open, chmod go-w",
        "HOME/sound, recall-root is writable by group or others"
    })
    void untrustedPinWarnsReadersAndStopsWriters(String pinned, String words) throws IOException {
        laptop.home.write("file", "");
        chmod(privateFolder("open"), "rwxrwxrwx");
        privateFolder("sound");
        pin(pinned.replace("HOME", laptop.home.folder().toString()));
        if (pinned.endsWith("sound")) {
            chmod(laptop.home.path(PIN), "rw-rw-rw-");
        }

        assertThat(resolve(Purpose.READ).arm()).isEqualTo(Arm.DEFAULT);
        assertThat(resolve(Purpose.READ).warning().orElseThrow()).contains(words);
        assertThatThrownBy(() -> resolve(Purpose.WRITE))
                .hasMessageContaining(words)
                .hasMessageContaining("second archive");
    }

    @Test
    void emptyPinCountsAsAbsent() throws IOException {
        pin("\n");

        assertThat(resolve(Purpose.WRITE).arm()).isEqualTo(Arm.DEFAULT);
    }

    @Test
    void guardRunsWhenTheRootIsMadeAndNotAgain() {
        Root cloud = new Root(laptop.home.path("Dropbox/recall"));
        assertThatThrownBy(() -> syncTo(cloud)).hasMessageStartingWith("REFUSED as the local dataset root");
        assertThatThrownBy(() -> syncTo(cloud, "dry-run")).hasMessageStartingWith("REFUSED");
        assertThat(laptop.home.folder()).isEmptyDirectory();

        assertThat(syncTo(cloud, "force").warnings()).anyMatch(line -> line.contains("placeholders"));
        assertThat(ConfigFile.read(cloud).forced()).isTrue();
        assertThat(syncTo(cloud).warnings()).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"", ".claude/archive", ".codex", "link/archive", "moved/archive"})
    void noForceLetsTheRootOverlapASource(String place) throws IOException {
        laptop.home.link("link", ".gemini");
        laptop.environment.put("CODEX_HOME", "~/moved");
        var before = Trees.state(laptop.home.folder());

        assertThatThrownBy(() -> syncTo(new Root(laptop.home.path(place)), "force"))
                .hasMessageContaining("overlaps the source");
        assertThat(Trees.state(laptop.home.folder())).isEqualTo(before);
    }

    @Test
    void folderWithOtherFilesOrAFileIsNotTakenOver() throws IOException {
        Path letter = laptop.home.write("Letters/to-the-bank.txt", "");

        assertThatThrownBy(() -> syncTo(new Root(letter.getParent()))).hasMessageContaining("holds other files");
        assertThatThrownBy(() -> syncTo(new Root(letter))).hasMessageContaining("Not a directory");
        assertThat(Trees.files(laptop.home.folder())).containsExactly(letter);
    }

    @Test
    void scheduledRunNeverCreatesARoot() {
        assertThatThrownBy(() -> laptop.sync("scheduled")).hasMessageContaining("there is no archive at");
        assertThat(laptop.root.folder()).doesNotExist();
    }

    @Test
    void manualRunDoesNotHideTheLastScheduledOne() throws IOException {
        laptop.sync();
        assertThat(archive.heartbeat().get("last_scheduled_success").isNull()).isTrue();
        laptop.pass(Duration.ofHours(1));
        laptop.sync("scheduled");
        laptop.pass(Duration.ofHours(1));
        String machine = laptop.sync().machine();

        assertThat(machine).matches(".+-[0-9a-f]{4}");
        assertThat(archive.heartbeat())
                .hasToString("{\"machine\":\"" + machine + "\",\"last_run\":\"2026-03-10T11:00:00Z\","
                        + "\"last_success\":\"2026-03-10T11:00:00Z\",\"last_scheduled_success\":\"2026-03-10T10:00:00Z\","
                        + "\"outcome\":\"ok\",\"interval_seconds\":3600,\"version\":\"" + Release.VERSION
                        + "\",\"run_id\":" + archive.heartbeat().get("run_id") + ",\"sequence\":0}");
    }

    @ParameterizedTest
    @CsvSource({"Dev's MacBook Pro.local, dev-s-macbook-pro", "'', machine", "請求, machine", "-x-, x"})
    void anyHostnameGivesAPortableName(String hostname, String stem) {
        assertThat(MachineName.make(hostname)).matches(stem + "-[0-9a-f]{4}").matches(MachineName::isValid);
    }

    private RootChoice resolve(Purpose purpose) {
        return RootChoice.resolve(laptop.host(), Optional.empty(), purpose);
    }

    private Report syncTo(Root root, String... flags) {
        return laptop.syncTo(root, new Listener() {}, flags);
    }

    private void pin(String content) throws IOException {
        chmod(laptop.home.write(PIN, content), "rw-------");
        chmod(laptop.home.path(PIN).getParent(), "rwx------");
    }

    private Path privateFolder(String name) throws IOException {
        return chmod(Files.createDirectories(laptop.home.path(name)), "rwx------");
    }

    private static Path chmod(Path path, String mode) throws IOException {
        return Files.setPosixFilePermissions(path, PosixFilePermissions.fromString(mode));
    }
}
