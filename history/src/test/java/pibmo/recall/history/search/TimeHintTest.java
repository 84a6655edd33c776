package pibmo.recall.history.search;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Clock;
import java.time.Instant;
import java.time.ZoneOffset;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TimeHintTest {
    /** A Saturday. */
    private static final Clock NOW = Clock.fixed(Instant.parse("2026-12-26T12:00:00Z"), ZoneOffset.UTC);

    @ParameterizedTest
    @CsvSource({
        "the fix in May, 2026-05-01, 2026-06-01",
        "june 2025 release, 2025-06-01, 2025-07-01",
        "late sept, 2026-09-01, 2026-10-01",
        "on June 3rd, 2026-06-03, 2026-06-04",
        "the bug last week, 2026-12-14, 2026-12-23",
        "last month, 2026-11-01, 2026-12-01",
        "this week, 2026-12-21, 2026-12-28",
        "two weeks ago, 2026-12-05, 2026-12-19",
        "past few days, 2026-12-23, 2026-12-26",
        "yesterday, 2026-12-25, 2026-12-26",
        "back in 2025, 2025-01-01, 2026-01-01"
    })
    void timeInASentenceIsUnderstood(String sentence, String since, String until) {
        TimeHint hint = TimeHint.in(sentence, NOW).orElseThrow();

        assertThat(hint.since().orElseThrow().toString()).startsWith(since);
        assertThat(hint.until().orElseThrow().toString()).startsWith(until);
    }

    @ParameterizedTest
    @ValueSource(strings = {"this may fail", "port 2025", "hex to dec", "docs/june.md", "in 2048", "CVE-2025-1234"})
    void wordThatOnlyLooksLikeATimeIsNone(String sentence) {
        assertThat(TimeHint.in(sentence, NOW)).isEmpty();
    }
}
