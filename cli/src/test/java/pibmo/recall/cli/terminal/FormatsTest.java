package pibmo.recall.cli.terminal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import pibmo.recall.agent.disk.NameBytes;
import pibmo.recall.agent.report.Formats;
import pibmo.recall.cli.command.DurationConverter;

class FormatsTest {
    @ParameterizedTest
    @CsvSource({"1h, 3600", "90S, 90", "15 min, 900", "1h 30m, 5400", "1.5hours, 5400", "2 days, 172800", "0, 0"})
    void lengthsOfTimeAreReadAsPeopleTypeThem(String typed, long seconds) {
        assertThat(new DurationConverter().convert(typed)).isEqualTo(Duration.ofSeconds(seconds));
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "60", "1 month", "5ms", "-1h", "1h and then", "99999999999999999999d"})
    void unclearLengthOfTimeIsRefused(String typed) {
        assertThatThrownBy(() -> new DurationConverter().convert(typed)).hasMessageContaining("such as 90s");
    }

    @ParameterizedTest
    @CsvSource({"0, 0 B", "1023, 1023 B", "1024, 1.0 KiB", "1048575, 1.0 MiB", "12000000000, 11.2 GiB"})
    void sizes(long bytes, String words) {
        assertThat(Formats.size(bytes)).isEqualTo(words);
    }

    @ParameterizedTest
    @CsvSource({"1, 1 second ago", "3600, 60 minutes ago", "200000, 2 days ago", "-7200, 2 hours in the future"})
    void ages(long seconds, String words) {
        assertThat(Formats.age(Instant.EPOCH, Clock.fixed(Instant.ofEpochSecond(seconds), ZoneOffset.UTC)))
                .isEqualTo(words);
    }

    @Test
    void controlsAndStrayBytesAreShownAsEscapes() {
        assertThat(Terminal.safe("a\u001b\n\u009bü🂡" + NameBytes.decode(new byte[] {(byte) 0xE9})))
                .isEqualTo("a\\x1b\\x0a\\u009bü🂡\\xe9");
    }
}
