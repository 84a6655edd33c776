package pibmo.recall.history;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Clock;
import java.time.Instant;
import java.time.ZoneId;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import pibmo.recall.history.read.DateParser;

class DateParserTest {
    private final DateParser dates =
            new DateParser(Clock.fixed(Instant.parse("2026-12-25T09:00:00Z"), ZoneId.of("Europe/Berlin")));

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        3d | 2026-12-22T09:00:00Z
        2 weeks ago | 2026-12-11T09:00:00Z
        last month | 2026-11-25T09:00:00Z
        90m | 2026-12-25T07:30:00Z
        Yesterday | 2026-12-23T23:00:00Z
        monday | 2026-12-20T23:00:00Z
        2026-07-01 | 2026-06-30T22:00:00Z
        2026/7/1 | 2026-06-30T22:00:00Z
        1.7.2026 | 2026-06-30T22:00:00Z
        July 1st, 2026 | 2026-06-30T22:00:00Z
        31 Dec | 2025-12-30T23:00:00Z
        2026-07 | 2026-06-30T22:00:00Z
        2026-07-01 14:30 | 2026-07-01T12:30:00Z
        2026-07-01T14:30:00 | 2026-07-01T12:30:00Z
        2026-07-01T14:30:00Z | 2026-07-01T14:30:00Z
        8:15 | 2026-12-25T07:15:00Z
        July | 2026-06-30T22:00:00Z
        last dec | 2025-11-30T23:00:00Z
        this month | 2026-11-30T23:00:00Z
        This  week | 2026-12-20T23:00:00Z
        """)
    void datesAreLocalAndAsPeopleTypeThem(String typed, Instant start) {
        assertThat(dates.parse("--since", typed).start()).isEqualTo(start);
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "soon", "2026-02-30", "3/4/2026"})
    void whatIsNoDateOrCouldBeTwoIsRefused(String typed) {
        assertThatThrownBy(() -> dates.parse("--since", typed)).hasMessageContaining("is not a date");
    }
}
