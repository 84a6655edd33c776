package pibmo.recall.agent.json;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.DateTimeException;
import java.time.Instant;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TimesTest {
    @ParameterizedTest
    @ValueSource(
            strings = {
                "2026-12-25T09:00:03Z",
                "2026-12-25T09:00:03.1Z",
                "1969-02-28T23:59:59.123456789Z",
                "2026-12-25T09:00:03+01:00",
                "+12026-01-01T00:00:00Z"
            })
    void agreesWithTheJdk(String text) {
        assertThat(Times.parse(text)).isEqualTo(Instant.parse(text));
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "2026-02-30T09:00:03Z", "2026-12-25 09:00:03Z", "2026-12-25T09:00:03.1234567890Z"})
    void refusesWhatIsNoTime(String text) {
        assertThatThrownBy(() -> Times.parse(text)).isInstanceOf(DateTimeException.class);
    }
}
