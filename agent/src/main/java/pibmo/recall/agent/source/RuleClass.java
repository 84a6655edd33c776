package pibmo.recall.agent.source;

import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/**
 * Says why a rule keeps or excludes a file. Rules are tried in the order of these constants; the first match decides.
 */
public enum RuleClass {
    FORGOTTEN(false),
    YOUR_EXCLUSION(false),
    /** A database of which only the rows that its layout's {@link Extraction} lists are kept. */
    EXTRACTED(true),
    TRANSCRIPT(true),
    /** A small text file that is kept without the user names and passwords in its URLs. */
    REDACTED(true),
    MEMORY(true),
    SESSION_DATA(true),
    CREDENTIAL(false),
    YOUR_INCLUSION(true),
    SETTINGS(false),
    APP_CODE(false),
    CACHE(false),
    LOG(false),
    MEDIA(false),
    RUNTIME(false),
    USER_FILES(true),
    /** All that no other rule keeps, in a folder that is mostly about other things than conversations. */
    UNLISTED(false),
    EVERYTHING_ELSE(true);

    private final boolean keeps;

    RuleClass(boolean keeps) {
        this.keeps = keeps;
    }

    public boolean keeps() {
        return keeps;
    }

    public String label() {
        return name().toLowerCase(Locale.ROOT).replace('_', ' ');
    }

    /** Whether these files hold secrets, which their temporary and backup copies then hold too. */
    boolean holdsSecrets() {
        return this == CREDENTIAL || this == SETTINGS;
    }

    /** Rows of a table: one rule for each pattern, with spaces or lines between them. */
    public List<Rule> rules(String patterns) {
        return Stream.of(patterns.strip().split("\\s+"))
                .map(pattern -> new Rule(this, pattern))
                .toList();
    }

    /** Like {@link #rules}, for names that a project or a conversation could have too. */
    public List<Rule> rulesOutsideTranscripts(String patterns) {
        return rules(patterns).stream()
                .map(rule -> new Rule(this, rule.pattern(), true))
                .toList();
    }
}
