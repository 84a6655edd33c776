package pibmo.recall.host;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LibcTest {
    @Test
    void fsyncTakesFilesAndFoldersAndGivesTheSystemsError(@TempDir Path folder) throws IOException {
        Libc.fsync(Files.writeString(folder.resolve("Bücher"), "x"));
        Libc.fsync(folder);

        assertThatThrownBy(() -> Libc.fsync(folder.resolve("absent"))).hasMessage("No such file or directory");
    }
}
