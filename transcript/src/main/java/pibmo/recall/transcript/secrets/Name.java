package pibmo.recall.transcript.secrets;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/**
 * A variable, key, flag or phrase, and what its words say about its value.
 *
 * @param kind the kind of secret that the name suggests, or empty
 * @param certain whether the name says so outright, as {@code DB_PASSWORD} does and {@code MAPS_KEY} does not
 */
record Name(String spelled, String kind, boolean certain) {
    static final String PASSWORD = "password";
    static final String SECRET = "assigned secret";
    static final int LONGEST = 100;

    /** These three are matched against the words without what separates them. */
    private static final List<String> PASSWORD_ENDINGS =
            words("password passwd passphrase passcode pwd storepass keypass requirepass sshpass dbpass masterauth");

    private static final List<String> SECRET_ENDINGS = words("secret token apikey accesskey secretkey secretkeybase"
            + " privatekey authkey encryptionkey signingkey masterkey accountkey");
    private static final List<String> CURSOR_ENDINGS =
            words("pagetoken nexttoken continuationtoken paginationtoken synctoken idempotencytoken");

    /** Words that may follow the telling one without changing its sense. */
    private static final Set<String> QUALIFIERS = Set.copyOf(words("prod production dev development stage staging"
            + " test qa uat live local sandbox old new current previous primary secondary backup value data base b"
            + " v hex raw plain plaintext admin root confirmation confirm"));

    private static final Set<String> HINTS = Set.copyOf(
            words("key apikey apikeys secret secrets token tokens auth credential credentials creds pat salt psk"));

    /** Words that make a name stand for something about a secret, or for a key that is none. */
    private static final Set<String> HARMLESS = Set.copyOf(words("id ids name names file path dir url uri endpoint"
            + " host arn ref type hash sha digest checksum fingerprint prefix header version count length ttl expiry"
            + " expires at time public pub publishable site cache partition sort row range foreign idempotency dedup"
            + " dedupe object s storage map lookup gpg pgp group session thread message request event item entry"
            + " node index lock unique issue project translation commit page next continuation pagination sync"));

    private static final Set<String> OWNERS = Set.of("next", "storage", "session", "project", "node", "s");
    private static final Set<String> SHORT_FORMS = Set.of("pass", "pw");

    /** Words that make one name with the word after them, as in "api key". */
    private static final Set<String> LEADS = Set.copyOf(words("api access secret private license encryption signing"
            + " master account auth bot client refresh app admin root db database wifi ssh sudo webhook"));

    static Name of(String spelled) {
        List<String> words = split(spelled);
        int count = words.size();
        while (count > 1 && QUALIFIERS.contains(words.get(count - 1)) && !endsKeyBase(words, count)) {
            count--;
        }
        String joined = String.join("", words.subList(0, count));
        if (endsInAny(joined, PASSWORD_ENDINGS)) {
            return new Name(spelled, PASSWORD, true);
        }
        if (endsInAny(joined, SECRET_ENDINGS) && !endsInAny(joined, CURSOR_ENDINGS)) {
            return new Name(spelled, SECRET, true);
        }
        // "pass" is also a word.
        if (count > 0 && SHORT_FORMS.contains(words.get(count - 1))) {
            return new Name(spelled, PASSWORD, spelled.toLowerCase(Locale.ROOT).contains("_pass"));
        }
        return new Name(spelled, hinted(words, spelled.equals(spelled.toUpperCase(Locale.ROOT))), false);
    }

    /** Whether the name is written as an environment variable is, so that a bare word after it is no variable. */
    boolean isUpperCase() {
        for (int at = spelled.length() - 1; at >= 0; at--) {
            if (Character.isLetter(spelled.charAt(at))) {
                return Character.isUpperCase(spelled.charAt(at));
            }
        }
        return false;
    }

    boolean isEnvironmentVariable() {
        return isUpperCase() && spelled.contains("_");
    }

    boolean isOneWord() {
        return split(spelled).size() == 1;
    }

    /** Returns the start of the name that ends or goes on at this place. */
    static int startBefore(String text, int at, int longest) {
        int start = at;
        while (start > 0 && at - start < longest && isPart(text.charAt(start - 1))) {
            start--;
        }
        if (start > 0 && start < at && text.charAt(start - 1) == '\\') {
            // An escape is no part of the name.
            boolean unicode = text.startsWith("u00", start) && start + 5 <= at;
            return start + (unicode ? 5 : "nrt".indexOf(text.charAt(start)) >= 0 ? 1 : 0);
        }
        return start;
    }

    static int endAfter(String text, int at) {
        int end = at;
        while (end < text.length() && end - at < LONGEST && isPart(text.charAt(end))) {
            end++;
        }
        return end;
    }

    /** Moves a name's start back over a word such as "api". */
    static int startOfPhrase(String text, int start) {
        if (start < 2 || text.charAt(start - 1) != ' ' || !Character.isLetter(text.charAt(start))) {
            return start;
        }
        int lead = startBefore(text, start - 1, LONGEST);
        return LEADS.contains(text.substring(lead, start - 1).toLowerCase(Locale.ROOT)) ? lead : start;
    }

    /** Returns the name that the value at this place is assigned to, or nothing. */
    static String assignedAt(String text, int value) {
        int sign = skipBack(text, value);
        if (sign == 0 || "=:".indexOf(text.charAt(sign - 1)) < 0) {
            return "";
        }
        int end = skipBack(text, sign - 1);
        String name = text.substring(startBefore(text, end, LONGEST), end);
        // Any other word before a colon may be prose, or one half of a secret.
        boolean isVariable = name.contains("_") && name.equals(name.toUpperCase(Locale.ROOT));
        return isVariable || !of(name).kind().isEmpty() ? name : "";
    }

    private static int skipBack(String text, int from) {
        int at = from;
        while (at > 0 && from - at < 8 && " \"'\\".indexOf(text.charAt(at - 1)) >= 0) {
            at--;
        }
        return at;
    }

    private static String hinted(List<String> words, boolean upperCase) {
        String kind = "";
        for (String word : words) {
            if (HARMLESS.contains(word) && (!kind.isEmpty() || !mayLead(word, words, upperCase))) {
                return "";
            }
            if (word.equals(PASSWORD) || word.equals("passwd")) {
                kind = PASSWORD;
            } else if (kind.isEmpty() && HINTS.contains(word)) {
                kind = SECRET;
            }
        }
        return kind;
    }

    /** SESSION_KEY, S3_KEY and azureStorageKey may be secrets, though nextKey and sessionKey are ids. */
    private static boolean mayLead(String word, List<String> words, boolean upperCase) {
        return (upperCase || words.size() > 2) && OWNERS.contains(word);
    }

    private static boolean endsKeyBase(List<String> words, int count) {
        return words.get(count - 1).equals("base") && words.get(count - 2).equals("key");
    }

    /** Splits at whatever is no letter, and before a capital that follows a small letter. */
    private static List<String> split(String name) {
        List<String> words = new ArrayList<>();
        int start = 0;
        for (int at = 0; at <= name.length(); at++) {
            boolean letter = at < name.length() && Character.isLetter(name.charAt(at));
            if (!letter
                    || (at > start
                            && Character.isUpperCase(name.charAt(at))
                            && Character.isLowerCase(name.charAt(at - 1)))) {
                if (at > start) {
                    words.add(name.substring(start, at).toLowerCase(Locale.ROOT));
                }
                start = letter ? at : at + 1;
            }
        }
        return words;
    }

    private static boolean isPart(char character) {
        return Values.isAlphanumeric(character) || character == '_' || character == '-' || character == '.';
    }

    private static boolean endsInAny(String name, List<String> endings) {
        for (String ending : endings) {
            if (name.endsWith(ending)) {
                return true;
            }
        }
        return false;
    }

    private static List<String> words(String list) {
        return List.of(list.split(" ", -1));
    }
}
