package pibmo.recall.history.search;

import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import pibmo.recall.history.read.DateParser;

/**
 * Finds the time that a sentence names.
 *
 * @param words how it was said, with its preposition
 */
record TimeHint(String words, Optional<Instant> since, Optional<Instant> until) {
    private static final String PREPOSITIONS = "back in|in|on|from|during|around|of|since|after|before|until";
    private static final String MONTH =
            "(?:jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)";
    private static final String DAY = "\\d{1,2}(?:st|nd|rd|th)?";
    private static final String COUNT = "(?:\\d{1,3}|an?|one|two|three|four|five|six|a few|a couple(?: of)?)";
    private static final Pattern TIME = Pattern.compile("(?i)(?<![\\w./-])(?:(?<cue>" + PREPOSITIONS + ") )?(?:the )?"
            + "(?<part>(?:early|mid|late|end of|start of)[ -])?(?<time>"
            + "(?:last |this |" + DAY + " )?" + MONTH + "(?: " + DAY + ")?(?:,? 20\\d\\d)?"
            + "|(?:last )?(?:mon|tues|wednes|thurs|fri|satur|sun)day|today|yesterday|this morning|last night"
            + "|(?:this|last) (?:week|month|year)|(?:last|past) (?:" + COUNT + " |few )?(?:day|week|month)s?"
            + "|" + COUNT + " (?:day|week|month|year)s? ago|20\\d\\d(?:-\\d\\d){0,2})(?![\\w/:-]|\\.\\w)");

    /** These are also words, names and numbers, and count only after a preposition. */
    private static final Pattern DOUBTFUL =
            Pattern.compile("(?:this |last |\\d+ )?(?:may|march)|[a-z]{3}|sept|[\\d-]+");

    private static final List<String> NUMBERS = List.of("one", "two", "three", "four", "five", "six");

    /** Days by which a memory of "last week" may reach into this one. */
    private static final int WEEK_SLACK = 3;

    static Optional<TimeHint> in(String text, Clock clock) {
        for (Matcher found = TIME.matcher(text); found.find(); ) {
            String time = found.group("time").toLowerCase(Locale.ROOT);
            String cue = Objects.toString(found.group("cue"), "").toLowerCase(Locale.ROOT);
            boolean sure = !cue.isEmpty()
                    || found.group("part") != null
                    || !DOUBTFUL.matcher(time).matches();
            Optional<DateParser.Span> span = sure ? spanOf(time, clock) : Optional.empty();
            if (span.isPresent() && !span.get().start().isAfter(clock.instant())) {
                return Optional.of(of(found.group(), cue, span.get()));
            }
        }
        return Optional.empty();
    }

    private static TimeHint of(String words, String cue, DateParser.Span span) {
        return switch (cue) {
            case "since", "after" -> new TimeHint(words, Optional.of(span.start()), Optional.empty());
            case "before" -> new TimeHint(words, Optional.empty(), Optional.of(span.start()));
            case "until" -> new TimeHint(words, Optional.empty(), Optional.of(span.end()));
            default -> new TimeHint(words, Optional.of(span.start()), Optional.of(span.end()));
        };
    }

    private static Optional<DateParser.Span> spanOf(String said, Clock clock) {
        DateParser dates = new DateParser(clock);
        String time = inDigits(said.replace("this morning", "today").replace("last night", "yesterday"));
        if (time.matches("last (?:week|month|year)")) {
            Instant lately = dates.parse("", "today").start().minus(Duration.ofDays(WEEK_SLACK));
            return dates.period(time.substring("last ".length()), 1)
                    .map(span -> time.endsWith("week") && span.end().isBefore(lately)
                            ? new DateParser.Span(span.start(), lately)
                            : span);
        }
        if (time.endsWith(" ago")) {
            // Such a count is remembered to within about one.
            String[] parts = time.split(" ", -1);
            int count = Integer.parseInt(parts[0]);
            return dates.find((count + 1) + " " + parts[1])
                    .map(from -> new DateParser.Span(
                            from.start(),
                            dates.parse("", Math.max(0, count - 1) + " " + parts[1])
                                    .start()));
        }
        return dates.find(time)
                .map(span ->
                        span.start().equals(span.end()) ? new DateParser.Span(span.start(), clock.instant()) : span);
    }

    private static String inDigits(String time) {
        String digits = time.replaceFirst("(?:a )?few", "3")
                .replaceFirst("a couple(?: of)?", "2")
                .replaceFirst("\\ban?\\b", "1");
        for (int number = 0; number < NUMBERS.size(); number++) {
            digits = digits.replace(NUMBERS.get(number), Integer.toString(number + 1));
        }
        return digits;
    }
}
