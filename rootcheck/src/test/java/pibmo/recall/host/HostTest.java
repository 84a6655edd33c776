package pibmo.recall.host;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class HostTest {
    @TempDir
    Path proc;

    @ParameterizedTest
    @CsvSource({"~, /h", "~/a/, /h/a", "a/./b, /w/a/b", "/x//y/, /x/y", "~other, /w/~other", "../z, /z"})
    void pathsAreReadAsPeopleTypeThem(String typed, String meant) {
        assertThat(host(Map.of("HOME", "/h/")).path(typed)).hasToString(meant);
    }

    @Test
    void missingHomeIsAnErrorAndNeverTheAccountsOwn() {
        for (Map<String, String> environment :
                List.of(Map.<String, String>of(), Map.of("HOME", ""), Map.of("HOME", "x"))) {
            assertThatThrownBy(host(environment)::dataHome)
                    .isInstanceOf(Failure.class)
                    .hasMessageContaining("HOME is not set");
        }
    }

    @Test
    void relativeXdgFolderIsIgnored() {
        assertThat(host(Map.of("HOME", "/h", "XDG_DATA_HOME", "data")).dataHome())
                .hasToString("/h/.local/share");
        assertThat(host(Map.of("HOME", "/h", "XDG_DATA_HOME", "/data")).dataHome())
                .hasToString("/data");
    }

    @ParameterizedTest
    @CsvSource({"6.1.0-13-amd64, LINUX", "4.4.0-19041-Microsoft, WSL", "5.15.133.1-microsoft-standard-WSL2, WSL"})
    void wslIsToldByTheKernelsRelease(String release, Platform platform) throws IOException {
        Files.writeString(Files.createDirectories(proc.resolve("sys/kernel")).resolve("osrelease"), release + "\n");

        assertThat(new LinuxKernel(proc).platform()).isEqualTo(platform);
    }

    @Test
    void macosMountsAreReadFromStructStatfs() {
        ByteBuffer structs = ByteBuffer.allocate(2 * 2168).order(ByteOrder.LITTLE_ENDIAN);
        structs.putInt(64, 0x5001).put(72, "apfs".getBytes(UTF_8)).put(88, "/".getBytes(UTF_8));
        structs.put(1112, "/dev/disk3".getBytes(UTF_8));
        structs.putInt(2168 + 64, 0x18).put(2168 + 72, "smbfs".getBytes(UTF_8));
        structs.put(2168 + 88, "/Volumes/Büro".getBytes(UTF_8)).put(2168 + 1112, "//nas/b".getBytes(UTF_8));

        assertThat(DarwinKernel.decode(structs.array(), 2).mounts())
                .containsExactly(
                        new Mount("/", "apfs", "/dev/disk3", ""),
                        new Mount("/Volumes/Büro", "smbfs", "//nas/b", Mount.NOT_LOCAL));
    }

    @Test
    void questionThatHangsIsAbandoned() {
        Supplier<String> hung = () -> {
            LockSupport.parkNanos(Duration.ofMinutes(1).toNanos());
            return "late";
        };

        assertThat(Deadline.within(Duration.ofMillis(20), hung)).isEmpty();
        assertThat(Deadline.within(Duration.ofMinutes(1), () -> "soon")).contains("soon");
    }

    @Test
    void quotedWordHasNoMeaningToAShell() {
        assertThat(ShellWord.quote("/plain/path-1.2")).isEqualTo("/plain/path-1.2");
        assertThat(ShellWord.quote("it's $HOME")).isEqualTo("'it'\\''s $HOME'");
    }

    private Host host(Map<String, String> environment) {
        return new Host(new LinuxKernel(proc), environment, Path.of("/w"), Clock.systemUTC());
    }
}
