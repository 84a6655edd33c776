package pibmo.recall.agent.disk;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FileStatTest {
    @Test
    void quickWayAgreesWithThePublicOne(@TempDir Path folder) throws IOException {
        Path file = Files.writeString(folder.resolve("file"), "text");
        Files.setLastModifiedTime(file, FileTime.from(Instant.parse("2020-02-02T02:02:02.123456Z")));

        for (Path path : List.of(folder, file, Files.createSymbolicLink(folder.resolve("link"), file))) {
            assertThat(QuickStats.IF_POSSIBLE.orElseThrow().read(path, NOFOLLOW_LINKS))
                    .contains(FileStat.readByName(path, NOFOLLOW_LINKS));
        }
    }
}
