package pibmo.recall.transcript.secrets;

import java.util.List;
import java.util.regex.Matcher;
import pibmo.recall.transcript.secrets.Secrets.Found;

/**
 * Finds a secret that follows its name without a sign: after a flag, in a setting, in SQL, in a sentence, in a table or
 * in a call. The less the form says, the more the value has to look like a secret.
 */
final class Phrases {
    private static final int LOOK_BACK = 200;
    private static final String BLANKS = "(?:[ \\t]|\\\\t){1,40}+";

    /** Spaces, a continued line, or the comma in a list of arguments. */
    private static final LazyPattern AFTER_FLAG = new LazyPattern(
            "(?: \\\\{1,3}[\\nn])?" + BLANKS + "(?!-)|\\\\?[\"'],(?:\\s|\\\\n){0,40}+(?=\\\\?[\"'][^-])");

    private static final LazyPattern SPACE = new LazyPattern(BLANKS);
    private static final LazyPattern SETTER = new LazyPattern(
            "(?:\\b(?:configure set|config set|secrets? set|setenv|setx|set -\\w{1,3})|ENV) (?:--\\S+ \\S+ )?\\S*\\z");
    private static final LazyPattern NETRC = new LazyPattern(
            "(?:machine[ \\t]+([\\w.-]+)|default(?=(?:\\s|\\\\[nt])+login)|(?:^|\\n|\\\\n) *login \\w+(?=\\n|\\\\n))(?:(?:\\s|\\\\[nt])+(?:login|account|port) [^\\s\\\\]+){0,3}(?:[\\s\\d→+]|\\\\[nt])+\\z");
    private static final LazyPattern SQL = new LazyPattern("(?i:\\b(?:user|role|with|login|encrypted)\\b)[^\\n]*\\z");
    private static final LazyPattern VERB = new LazyPattern(
            "[`*\"']{0,2}"
                    + "(?: (?:for|of|on|to|in|at)(?: [\\w.@`'\"/-]{1,60}){1,4}?)?"
                    + "(?:(?: (?:is|was|will be|should be|to)|['’]s)(?: now| still| just)?(?: (?:set|changed|reset) to)?(?::\\s{0,3}| )|(?<=\\w): )");
    private static final LazyPattern CELL_OR_ARGUMENT =
            new LazyPattern("[`*]{0,2} {1,40}\\| {1,40}|(?:\\\\?[\"'], ?|\\()(?=\\\\?[\"'])|[`*]{0,2} (?:[-–—→]|->) ");
    private static final LazyPattern OWN_LINE = new LazyPattern("(?<=[:*])(?:\\s|\\\\n|```[a-z]{0,9}){1,20}+"
            + "(?=[\\w!@#$%^&*+/-]{6,500}+={0,2}(?:[\\r\\n\"]|\\\\n|\\z))");
    private static final LazyPattern LETTERS = new LazyPattern("[A-Za-z]{6,}|\\d{6,}");
    private static final LazyPattern TOKEN = new LazyPattern("[\\w+/=.~:-]{12,}");
    private static final LazyPattern LABEL = new LazyPattern("[A-Z_]+|[A-Za-z][a-z]*+(?:[-_/ ][a-z]++)*+");

    private Phrases() {}

    static List<Found> after(String text, Name name, int start, int end) {
        if (name.spelled().startsWith("-")) {
            return flag(text, name, end);
        }
        // In "login admin password X", the word before the name is no part of it.
        int space = name.spelled().indexOf(' ');
        Name word = space < 0 ? name : Name.of(name.spelled().substring(space + 1));
        List<Found> found = word.certain() ? setting(text, word, start + space + 1, end) : List.of();
        return found.isEmpty() ? prose(text, name, end) : found;
    }

    private static List<Found> prose(String text, Name name, int end) {
        int verb = VERB.endAt(text, end);
        int at = verb >= 0 ? verb : Math.max(CELL_OR_ARGUMENT.endAt(text, end), SPACE.endAt(text, end));
        Value value = at < 0 ? null : Value.inProse(text, at);
        if (value == null) {
            return List.of();
        }
        boolean stated = verb >= 0 && (value.isQuoted() || !text.startsWith(" to ", verb - 4));
        boolean likely = looksSecret(name, value.content(), verb >= 0) || (stated && isStatedWord(name, value));
        return likely && Assignments.suits(name, value.content()) && !Values.isReference(value.content())
                ? value.as(name, text)
                : List.of();
    }

    /** Reads a value that has a line or a code block to itself, after {@code name:}. */
    static List<Found> onNextLine(String text, Name name, int sign) {
        int at = name.certain() ? OWN_LINE.endAt(text, sign) : -1;
        Value value = at < 0 ? null : Value.inShell(text, at);
        return value != null && looksSecret(name, value.content(), true) && Assignments.suits(name, value.content())
                ? value.as(name, text)
                : List.of();
    }

    private static List<Found> flag(String text, Name name, int end) {
        int at = AFTER_FLAG.endAt(text, end);
        Value value = at < 0 || name.spelled().startsWith("--no-") ? null : Value.inShell(text, at);
        if (value == null || !Assignments.suits(name, value.content())) {
            return List.of();
        }
        // A help text has a type or a description after the flag.
        String word = value.content().replaceFirst("[.,:)\\]]+$", "");
        boolean password = name.kind().equals(Name.PASSWORD);
        boolean likely = password
                ? value.isQuoted() || Values.isPasswordLike(word) || (isOddWord(word) && text.charAt(end + 1) != ' ')
                : (!LABEL.matches(word) || Values.isTokenLike(word)) && !Values.isReference(word);
        return likely ? value.as(name, text) : List.of();
    }

    /** Reads {@code aws configure set}, netrc, SQL and their like, where any word is the secret. */
    private static List<Found> setting(String text, Name name, int start, int end) {
        int at = SPACE.endAt(text, end);
        Value value = at < 0 ? null : Value.inShell(text, at);
        if (value == null || !Assignments.suits(name, value.content())) {
            return List.of();
        }
        String before = text.substring(Math.max(0, start - LOOK_BACK), start);
        if (name.spelled().equals(Name.PASSWORD) && (before.contains("machine") || before.contains("login"))) {
            Matcher netrc = NETRC.matcher(before);
            if (netrc.find()
                    && (netrc.group().contains("login") || netrc.group().contains("."))) {
                return value.as(new Name(netrc.group(1) == null ? "netrc" : netrc.group(1), name.kind(), true), text);
            }
        }
        return isSetting(name, value, before) ? value.as(name, text) : List.of();
    }

    private static boolean isSetting(Name name, Value value, String before) {
        boolean sql = name.spelled().equalsIgnoreCase(Name.PASSWORD)
                && value.quote() == '\''
                && (name.isUpperCase() || SQL.occursIn(before));
        return sql
                || (name.spelled().equals("requirepass") && isOddWord(value.content()))
                || ((before.contains("set") || before.contains("ENV "))
                        && SETTER.occursIn(before)
                        && !value.content().startsWith("-"));
    }

    private static boolean looksSecret(Name name, String value, boolean afterVerb) {
        if (name.kind().equals(Name.PASSWORD)) {
            return name.certain() && Values.isPasswordLike(value);
        }
        return (afterVerb || name.certain()) && TOKEN.matches(value) && Values.isRandom(value);
    }

    /** In "the password is swordfish." a word counts if it is quoted, ends the clause or is long. */
    private static boolean isStatedWord(Name name, Value value) {
        if (!name.kind().equals(Name.PASSWORD) || !name.certain()) {
            return false;
        }
        return value.isQuoted()
                ? !Values.isKeyword(value.content())
                : isOddWord(value.content())
                        && (value.next() != ' ' || value.content().length() >= 8);
    }

    private static boolean isOddWord(String word) {
        return LETTERS.matches(word) && !Values.isOrdinaryWord(word);
    }
}
