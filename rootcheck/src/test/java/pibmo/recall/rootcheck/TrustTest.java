package pibmo.recall.rootcheck;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import pibmo.recall.host.Platform;

class TrustTest {
    @Test
    void onlyAFolderThatNobodyElseCanWriteIsTrusted() throws IOException {
        Machine machine =
                new Machine(Platform.LINUX).folder("~/mine").folder("~/open").file("~/file", "");
        Files.setPosixFilePermissions(machine.path("~/mine"), PosixFilePermissions.fromString("rwxr-xr-x"));
        Files.setPosixFilePermissions(machine.path("~/open"), PosixFilePermissions.fromString("rwxrwx---"));

        assertThat(doubt(machine, "~/mine")).isEmpty();
        assertThat(doubt(machine, "~/open")).contains(Trust.Doubt.WRITABLE_BY_OTHERS);
        assertThat(doubt(machine, "~/file")).contains(Trust.Doubt.NOT_A_FOLDER);
        assertThat(doubt(machine, "~/none")).contains(Trust.Doubt.MISSING);
        machine.becomeAnotherUser();
        assertThat(doubt(machine, "~/mine")).contains(Trust.Doubt.OTHER_OWNER);
    }

    private static Optional<Trust.Doubt> doubt(Machine machine, String path) {
        return Trust.doubtAboutFolder(machine.host(), machine.path(path));
    }
}
