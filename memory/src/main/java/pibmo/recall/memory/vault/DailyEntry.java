package pibmo.recall.memory.vault;

import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import java.util.regex.Pattern;
import pibmo.recall.host.Failure;

/** Holds a daily entry to be written. Each gets a file of its own, so that two branches never conflict. */
record DailyEntry(Kind kind, String text) {
    enum Kind {
        SCRATCHPAD("Scratchpad"),
        SESSION("Session");

        private final String heading;

        Kind(String heading) {
            this.heading = heading;
        }
    }

    private static final DateTimeFormatter STAMP = DateTimeFormatter.ofPattern(
                    "uuuuMMdd'T'HHmmssSSSSSS'Z'", Locale.ROOT)
            .withZone(ZoneOffset.UTC);
    private static final Pattern HEADING = Pattern.compile("(?md)^### (?:Scratchpad|Session) — ");

    static DailyEntry checked(Kind kind, String given) {
        String text = VaultText.tidy(given);
        String what = kind == Kind.SESSION ? "the daily summary" : "the entry";
        if (text.isEmpty()) {
            throw new Failure(what + " is empty. Say what was done or decided.");
        }
        SecretGuard.requireWritable(what, text);
        if (VaultText.hasConflictMarker(text)) {
            throw new Failure(what + " has a line that reads as a git conflict marker, which would make the vault"
                    + " unhealthy. Indent or remove that line.");
        }
        return new DailyEntry(kind, text);
    }

    /** Counts the entries in a file. An older writer's file holds a whole day's. */
    static long countIn(String content) {
        return HEADING.matcher(content).results().count();
    }

    Path file(Workspace workspace, Instant now, Author author) {
        return workspace
                .daily()
                .resolve(LocalDate.ofInstant(now, ZoneOffset.UTC).toString())
                .resolve(STAMP.format(now) + "-" + kind.heading.toLowerCase(Locale.ROOT)
                        + author.agent().map(agent -> "-" + agent).orElse("") + "-" + VaultText.randomHex(8) + ".md");
    }

    String content(String time, Author author) {
        return "### " + kind.heading + " — " + time + "\n\n"
                + author.agent().map(agent -> "Agent: `" + agent + "`\n\n").orElse("") + text + "\n";
    }
}
