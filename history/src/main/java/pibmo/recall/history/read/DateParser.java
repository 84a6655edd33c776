package pibmo.recall.history.read;

import java.time.Clock;
import java.time.DateTimeException;
import java.time.DayOfWeek;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.ResolverStyle;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import pibmo.recall.host.Failure;

/** Parses dates as people type them, in local time. */
public record DateParser(Clock clock) {
    private static final Pattern AGO = Pattern.compile(
            "(?:last |past )?(\\d{1,5}|an?)? ?(mo(?:nths?)?|m(?:in(?:ute)?s?)?|h(?:(?:ou)?rs?)?|d(?:ays?)?|w(?:eeks?)?|y(?:ears?)?)(?: ago)?");
    private static final Pattern CLOCK_TIME = Pattern.compile("(.*?)[ t](\\d{1,2}:\\d\\d(?::\\d\\d)?)");
    private static final List<String> DAYS = List.of(
            "uuuu-M-d",
            "uuuu/M/d",
            "uuuu.M.d",
            "uuuuMMdd",
            "d.M.uuuu",
            "d MMM uuuu",
            "d MMMM uuuu",
            "MMM d uuuu",
            "MMMM d uuuu");
    private static final List<String> MONTHS = List.of("uuuu-M d", "uuuu/M d", "MMM uuuu d", "MMMM uuuu d");

    /** A moment, or a whole day, month or year. */
    public record Span(Instant start, Instant end) {}

    public Span parse(String option, String typed) {
        return find(typed)
                .orElseThrow(
                        () -> new Failure(
                                Failure.Kind.USAGE,
                                option + " '" + typed
                                        + "' is not a date such as 2026-12-25, '25 Dec', july, '2026-12-25 14:30', yesterday, monday, 'this week' or 3d."));
    }

    /** Nothing for a text that is no date. */
    public Optional<Span> find(String typed) {
        String text = typed.strip()
                .toLowerCase(Locale.ROOT)
                .replaceAll("(?<=\\d)(st|nd|rd|th)\\b|,", "")
                .replaceAll("\\s+", " ")
                .replaceFirst("\\bsept\\b", "sep");
        return exact(text)
                .or(() -> ago(text))
                .map(moment -> new Span(moment, moment))
                .or(() -> day(text).map(day -> span(day, day.plusDays(1))))
                .or(() -> month(text).map(month -> span(month, month.plusMonths(1))))
                .or(() -> date(text + "-1-1", DAYS)
                        .filter(year -> text.length() == 4)
                        .map(year -> span(year, year.plusYears(1))))
                .or(() -> text.startsWith("this ") ? period(text.substring("this ".length()), 0) : Optional.empty());
    }

    /** The calendar's "week", "month" or "year" that lies so many before the present one. A week starts on Monday. */
    public Optional<Span> period(String unit, int back) {
        LocalDate today = LocalDate.now(clock);
        LocalDate week = today.with(DayOfWeek.MONDAY).minusWeeks(back);
        LocalDate month = today.withDayOfMonth(1).minusMonths(back);
        LocalDate year = today.withDayOfYear(1).minusYears(back);
        return switch (unit) {
            case "week" -> Optional.of(span(week, week.plusWeeks(1)));
            case "month" -> Optional.of(span(month, month.plusMonths(1)));
            case "year" -> Optional.of(span(year, year.plusYears(1)));
            default -> Optional.empty();
        };
    }

    /** A month without a year is the latest such month. Gives its first day. */
    private Optional<LocalDate> month(String text) {
        LocalDate latest = LocalDate.now(clock).minusMonths(text.startsWith("last ") ? 1 : 0);
        return date(text + " 1", MONTHS)
                .or(() -> date(text.replaceFirst("^(?:last|this) ", "") + " " + latest.getYear() + " 1", MONTHS)
                        .map(month -> month.isAfter(latest) ? month.minusYears(1) : month));
    }

    private Optional<Instant> exact(String text) {
        try {
            Matcher time = CLOCK_TIME.matcher(" " + text);
            if (time.matches()
                    && (time.group(1).isEmpty() || day(time.group(1).strip()).isPresent())) {
                LocalDate day = day(time.group(1).strip()).orElse(LocalDate.now(clock));
                return Optional.of(day.atTime(
                                LocalTime.parse(time.group(2), DateTimeFormatter.ofPattern("H:mm[:ss]", Locale.ROOT)))
                        .atZone(clock.getZone())
                        .toInstant());
            }
            return Optional.of(OffsetDateTime.parse(text.replace(' ', 't').toUpperCase(Locale.ROOT))
                    .toInstant());
        } catch (DateTimeException notOne) {
            return Optional.empty();
        }
    }

    private Optional<Instant> ago(String text) {
        Matcher ago = AGO.matcher(text);
        if (!ago.matches()) {
            return Optional.of(clock.instant()).filter(now -> text.equals("now"));
        }
        long count = ago.group(1) == null || ago.group(1).startsWith("a") ? 1 : Long.parseLong(ago.group(1));
        ChronoUnit unit = switch (ago.group(2).charAt(0)) {
            case 'm' -> ago.group(2).startsWith("mo") ? ChronoUnit.MONTHS : ChronoUnit.MINUTES;
            case 'h' -> ChronoUnit.HOURS;
            case 'd' -> ChronoUnit.DAYS;
            case 'w' -> ChronoUnit.WEEKS;
            default -> ChronoUnit.YEARS;
        };
        return Optional.of(ZonedDateTime.now(clock).minus(count, unit).toInstant());
    }

    /** A weekday, or a date without a year, is the latest such day. */
    private Optional<LocalDate> day(String text) {
        LocalDate today = LocalDate.now(clock);
        if (text.equals("today") || text.equals("yesterday")) {
            return Optional.of(text.equals("today") ? today : today.minusDays(1));
        }
        String weekday = text.replaceFirst("^last ", "").toUpperCase(Locale.ROOT);
        return IntStream.rangeClosed(text.startsWith("last ") ? 1 : 0, 7)
                .mapToObj(today::minusDays)
                .filter(day ->
                        weekday.length() >= 3 && day.getDayOfWeek().name().startsWith(weekday))
                .findFirst()
                .or(() -> date(text, DAYS))
                .or(() -> date(text + " " + today.getYear(), DAYS)
                        .map(day -> day.isAfter(today) ? day.minusYears(1) : day));
    }

    private static Optional<LocalDate> date(String text, List<String> patterns) {
        for (String pattern : patterns) {
            try {
                return Optional.of(LocalDate.parse(
                        text,
                        new DateTimeFormatterBuilder()
                                .parseCaseInsensitive()
                                .appendPattern(pattern)
                                .toFormatter(Locale.ENGLISH)
                                .withResolverStyle(ResolverStyle.STRICT)));
            } catch (DateTimeException another) {
                // The next pattern may fit.
            }
        }
        return Optional.empty();
    }

    private Span span(LocalDate first, LocalDate next) {
        return new Span(
                first.atStartOfDay(clock.getZone()).toInstant(),
                next.atStartOfDay(clock.getZone()).toInstant());
    }
}
