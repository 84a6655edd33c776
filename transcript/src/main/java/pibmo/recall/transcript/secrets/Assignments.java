package pibmo.recall.transcript.secrets;

import java.nio.charset.StandardCharsets;
import java.util.Base64;
import java.util.List;
import java.util.Locale;
import pibmo.recall.transcript.secrets.Secrets.Found;

/** Tells a secret that is assigned to a name from the code, messages and placeholders that look much the same. */
final class Assignments {
    /** The rest of {@code =>} or {@code :=}, or a type before the value. */
    private static final LazyPattern LEAD = new LazyPattern(
            "(?:>(?=[ \"'\\\\])|=(?=\\s{0,9}\\\\?[\"'])| ?[A-Za-z]{3,6} =)?(?:[ \\t]|\\\\t){0,40}+(?:[brfN](?=[\"']))?");

    private static final LazyPattern ENVIRONMENT =
            new LazyPattern("(?:process|os|import\\.meta)\\.(?:get)?env.*|string,?");
    private static final LazyPattern VARIABLE = new LazyPattern("[A-Za-z_]{1,31}[.:?!]*|\\d{1,5}");
    private static final LazyPattern WORDS = new LazyPattern("[A-Za-z][a-z]*+(?:[-_][a-z]++)*+");
    private static final LazyPattern LETTERS = new LazyPattern("[A-Za-z]{6,}");
    private static final LazyPattern CAMEL_CASE = new LazyPattern("[a-z]+[A-Z].*");
    private static final LazyPattern ALPHANUMERIC = new LazyPattern("(?!\\d+$)[A-Za-z0-9]{8,}");
    private static final LazyPattern PASSWORD_WITH_SIGNS = new LazyPattern(
            "(?!.*&&|.*://)(?:[^&(\\[{<}/]*[@#%^].*|[\\w!]+&[^()]*|(?=.*\\d)[^.]*[(\\[{<][^.]*[A-Za-z0-9!])");
    private static final LazyPattern KEY =
            new LazyPattern("(?:base64:|\\d+:|\\w{1,20}:(?!/))?[\\w+/=.~!@#$%^&*,-]{16,}");
    private static final LazyPattern ID = new LazyPattern(
            "(?:\\w+:)?[a-fA-F0-9-]+|[a-z0-9]+[-_/.:][a-z0-9_./:-]*|[a-z]{2,12}[-_/.:][\\w./:-]*|.*\\.[a-z]{2,4}");
    private static final LazyPattern BASE64 = new LazyPattern("(?:[A-Za-z0-9+/]{4}){2,}+(?:[A-Za-z0-9+/]{2,3}={1,2})?");

    private Assignments() {}

    /** Reads what follows {@code name =} or {@code name:}. */
    static List<Found> after(String text, Name name, int start, int sign) {
        boolean tight = sign == start + name.spelled().length() + 1;
        // After NAME= or NAME: a bare word is the secret itself, rather than a variable.
        boolean inShell = tight && (name.isUpperCase() || name.spelled().startsWith("--"));
        if (name.spelled().equals("PASS") && text.charAt(sign - 1) == ':') {
            return List.of();
        }
        return read(text, name, start, sign, inShell);
    }

    /** Reads what follows the {@code value:} that belongs to a name. */
    static List<Found> afterField(String text, Name name, int sign) {
        return read(text, name, Name.startBefore(text, sign - 1, Name.LONGEST), sign, name.isUpperCase());
    }

    /** Whether a value that is known not to be code can be the secret that the name suggests. */
    static boolean suits(Name name, String value) {
        return fits(name, value) && !Values.isStandIn(value);
    }

    private static List<Found> read(String text, Name name, int key, int sign, boolean inShell) {
        if (YamlBlocks.startsAt(text, sign)) {
            return YamlBlocks.read(text, name, key, sign);
        }
        int at = LEAD.endAt(text, sign);
        Value value = text.startsWith("**", at)
                ? Value.inProse(text, at)
                : inShell ? Value.inShell(text, at) : Value.inCode(text, at);
        if (value != null && !value.isQuoted() && !inShell && at > sign) {
            value = wholeWord(text, value);
        }
        if (value == null || !suits(name, value.content())) {
            return List.of();
        }
        boolean innocent = inShell ? ENVIRONMENT.matches(value.content()) : isCodeOrWords(text, name, value, sign);
        return innocent ? List.of() : value.as(name, text);
    }

    /** A password in YAML or in a sentence may have an ampersand or brackets in it. */
    private static Value wholeWord(String text, Value value) {
        Value word = "&()[]{}<>".indexOf(value.next()) >= 0 ? Value.inShell(text, value.start()) : null;
        return word != null && PASSWORD_WITH_SIGNS.matches(word.content()) ? word : value;
    }

    private static boolean isCodeOrWords(String text, Name name, Value value, int sign) {
        String content = value.content();
        boolean password = name.kind().equals(Name.PASSWORD);
        if (isAccount(name, content)) {
            return false;
        }
        if (!password && WORDS.matches(content)) {
            return !Values.isRandom(content) && (content.length() < 24 || !LETTERS.matches(content));
        }
        return value.isQuoted() ? value.quote() == '`' && Values.isReference(content) : isCode(text, name, value, sign);
    }

    private static boolean isCode(String text, Name name, Value value, int sign) {
        String content = value.content();
        if ("([{<>".indexOf(value.next()) >= 0 || Values.isReference(content)) {
            return true;
        }
        if (!VARIABLE.matches(content) || (content.length() >= 16 && Values.isRandom(content))) {
            return false;
        }
        return !name.kind().equals(Name.PASSWORD) || !isPasswordOfLetters(text, name, value, sign);
    }

    /** A setting ends its line or is written without spaces, while a variable is followed by more code. */
    private static boolean isPasswordOfLetters(String text, Name name, Value value, int sign) {
        boolean tight = value.start() == sign && text.charAt(sign - 1) == '=';
        String content = value.content();
        boolean ends = (tight ? "\n &;\"'`" : "\n\"").indexOf(value.next()) >= 0
                || (value.next() == ' ' && content.length() >= 12 && text.charAt(sign - 1) != '=');
        return ends
                && LETTERS.matches(content)
                && !Values.isKeyword(content)
                && !(text.startsWith(" = ", sign - 2) && CAMEL_CASE.matches(content))
                && !name.spelled().startsWith("self.")
                && !name.spelled().startsWith("this.");
    }

    private static boolean fits(Name name, String value) {
        if (!name.certain() && name.isEnvironmentVariable() && isTypedSecret(name, value)) {
            return true;
        }
        if (name.kind().equals(Name.PASSWORD)) {
            return name.certain() ? value.chars().filter(one -> one == ' ').count() <= 3 : Values.isPasswordLike(value);
        }
        return name.certain() ? value.length() >= 8 && !value.contains(" ") : isKey(name, value);
    }

    /** A variable of the environment is seldom a map's key, so its value need not look generated. */
    private static boolean isTypedSecret(Name name, String value) {
        boolean outright = name.spelled().contains("SECRET") || name.spelled().contains("PASSWORD");
        return ALPHANUMERIC.matches(value)
                && !Values.isOrdinaryWord(value)
                && (outright || value.length() >= (Values.isPasswordLike(value) ? 12 : 24));
    }

    /** A name that only hints needs a value that looks generated. */
    private static boolean isKey(Name name, String value) {
        if (isAccount(name, value)) {
            return true;
        }
        if (!KEY.matches(value) || !Values.isRandom(value)) {
            return false;
        }
        // A plain "key" is mostly that of a map, and its value a hash or an id.
        return name.isUpperCase() || !name.isOneWord() || !ID.matches(value);
    }

    /** Docker and npm keep {@code user:password} in Base64, which may be too short to look generated. */
    private static boolean isAccount(Name name, String base64) {
        if (!name.spelled().toLowerCase(Locale.ROOT).endsWith("auth") || !BASE64.matches(base64)) {
            return false;
        }
        String whole = base64.substring(0, base64.length() / 4 * 4);
        String decoded = new String(Base64.getDecoder().decode(whole), StandardCharsets.ISO_8859_1);
        return decoded.indexOf(':') > 0 && decoded.chars().allMatch(one -> one >= ' ' && one < 127);
    }
}
