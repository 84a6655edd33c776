package pibmo.recall.transcript.secrets;

import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Tells a secret that is assigned to a name from the code, messages and placeholders that look much the same. */
final class Assignments {
    private static final int LONGEST_NAME = 24;
    private static final int WIDEST_GAP = 40;
    private static final String PASSWORD = "password";
    private static final List<String> PASSWORD_NAMES = List.of(PASSWORD, "passwd", "passphrase", "pwd", "pass");
    private static final List<String> SECRET_NAMES = List.of(
            "secret",
            "token",
            "apikey",
            "accesskey",
            "secretkey",
            "secretkeybase",
            "privatekey",
            "authkey",
            "encryptionkey",
            "signingkey",
            "masterkey",
            "accountkey");

    private static final String QUOTED = "\\\\?\"([^\"\\n]{4,500}?)\\\\?\"|'([^'\\n]{4,500})'";
    private static final Pattern IN_CODE = Pattern.compile("(?:>|=(?=\\s*\\\\?[\"'])| ?[A-Za-z]{3,6} =)?[ \\t]{0,40}(?:"
            + QUOTED + "|([^\\s\"'`,;&()\\[\\]{}<>\\\\]{4,500})(?![^\\s\"'`,;&)}\\\\]))");
    private static final Pattern IN_SHELL = Pattern.compile(" ?(?:" + QUOTED + "|([^\\s\"'`;\\\\]{4,500}))");

    private static final Pattern STAND_IN = Pattern.compile(
            "\\$[A-Z_0-9]+|\\$[a-z_]+|\\$[({].*|.*\\$\\{.*|[%<{*=>|(\\[].*|[~.]*/[a-z0-9_./-]*|/(Users|Volumes)/.*|.*\\.\\.\\."
                    + "|(?i:x+|(your|my|example|placeholder|changeme|dummy|test)[-_ ]?(api)?[-_ ]?(key|token|secret|password)?([-_ ]here)?|true|false|null|none|undefined|string|password|required.*)");
    private static final Pattern REFERENCE =
            Pattern.compile("[A-Za-z_]\\w*+(?:[.:?!]++\\w++)++[!(\\[]?.*|[a-z_]++\\(.*");
    private static final Pattern VARIABLE = Pattern.compile("[A-Za-z_]{1,31}[.:?!]*|\\d{1,5}");
    private static final Pattern WORDS = Pattern.compile("[A-Za-z][a-z]*+(?:[-_][a-z]++)*+");

    private Assignments() {}

    /** Takes the place of an {@code =} or a {@code :}. */
    static Optional<Secrets.Found> secretAt(String text, int sign) {
        int end = endOfName(text, sign);
        String kind = end > 0 && "detnysDETNYS".indexOf(text.charAt(end - 1)) >= 0 ? kindOfName(text, end) : "";
        if (kind.isEmpty()) {
            return Optional.empty();
        }
        // After NAME= or NAME: a bare word is the secret itself, rather than a variable.
        boolean inShell = end == sign && Character.isUpperCase(text.charAt(end - 1));
        Matcher value = (inShell ? IN_SHELL : IN_CODE).matcher(text).region(sign + 1, text.length());
        if (!value.lookingAt()) {
            return Optional.empty();
        }
        int group = value.group(1) != null ? 1 : value.group(2) != null ? 2 : 3;
        boolean isCode = group == 3 && isCode(value.group(group), inShell);
        return Optional.of(new Secrets.Found(kind, value.start(group), value.end(group)))
                .filter(found -> !isCode && !isInnocent(value.group(group), kind, inShell));
    }

    private static boolean isCode(String value, boolean inShell) {
        return inShell
                ? value.matches("(process|os|import\\.meta)\\.env.*|string,?")
                : REFERENCE.matcher(value).matches() || VARIABLE.matcher(value).matches();
    }

    private static boolean isInnocent(String value, String kind, boolean inShell) {
        long spaces = value.chars().filter(character -> character == ' ').count();
        boolean unlikely = kind.equals(PASSWORD)
                ? spaces > 3
                : value.length() < 8
                        || spaces > 0
                        || (!inShell && WORDS.matcher(value).matches());
        return unlikely || STAND_IN.matcher(value).matches();
    }

    private static int endOfName(String text, int sign) {
        int end = sign;
        while (end > 0 && sign - end < WIDEST_GAP && " \"'\\".indexOf(text.charAt(end - 1)) >= 0) {
            end--;
        }
        return end;
    }

    private static String kindOfName(String text, int end) {
        String spelled = text.substring(Math.max(0, end - LONGEST_NAME), end).toLowerCase(Locale.ROOT);
        String name = spelled.replace("_", "").replace("-", "");
        // "pass" is also a word, and the end of others.
        if (name.endsWith("pass") && !spelled.endsWith("_pass")) {
            return "";
        }
        return endsInAny(name, PASSWORD_NAMES) ? PASSWORD : endsInAny(name, SECRET_NAMES) ? "assigned secret" : "";
    }

    private static boolean endsInAny(String name, List<String> endings) {
        for (String ending : endings) {
            if (name.endsWith(ending)) {
                return true;
            }
        }
        return false;
    }
}
