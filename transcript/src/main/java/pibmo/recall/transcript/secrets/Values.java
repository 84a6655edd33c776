package pibmo.recall.transcript.secrets;

/** Tells by its looks whether a value may be a secret, or is a placeholder, code or an ordinary word. */
final class Values {
    private static final LazyPattern PLACEHOLDER = new LazyPattern(
            "\\$(?:[A-Z_0-9]+|[a-z_][A-Za-z_]*)?(?:[/:.,){].*)?|\\$(?:[({]|env:).*|.*\\$\\{.*|\\{\\{.*|\\{\\w*}|<.*>|<[A-Za-z_-]*"
                    + "|%(?:[a-z]|\\w+%|\\(.*)|\\[[A-Za-z _-]*]|[*•]{3,}.*|.*(?:\\.\\.\\.|…|\\*{4})|-----.*"
                    + "|(?:[A-Z]+_)*(?:KEY|TOKEN|SECRET|PASSWORD|PASS|PAT)"
                    + "|(?i:x+|pass|passwd|password|pwd|token|.*x{8}.*)");

    /** A value of words alone is a placeholder if one of them is among these. */
    private static final LazyPattern MARKER = new LazyPattern(
            "(?i)(?:^|[-_ ./:])(?:your[a-z]*|here|example|placeholder|change[-_]?(?:me|this)|replace(?:me)?|insert"
                    + "|redacted|masked|hidden|dummy|fake|sample|todo|x{3,})(?:$|[-_ ./])");

    private static final LazyPattern WORDS = new LazyPattern("[^\\d!@#]*|(?i).*(?:your|xxx).*");

    private static final LazyPattern STAND_IN = new LazyPattern(
            "[<{=>|(\\[ ,;)].*|[%*][^\\d]*|%[\\d.#+-]+[a-z].*|\\+.*\\+ ?|[~.]*/[a-z0-9_./-]*|/(?:Users|Volumes)/.*|[A-Z]:\\\\.*|(?:https?|op|arn|vault):[/a].*"
                    + "|(?i:(?:my|test)[-_ ]?(?:api)?[-_ ]?(?:key|token|secret|password)?"
                    + "|true|false|null|none|undefined|string|required.*)");
    private static final LazyPattern REFERENCE =
            new LazyPattern("[A-Za-z_]\\w*+(?:(?:[?!]?\\.|::?|->)[A-Za-z_]\\w*+)++[!(\\[]?.*|[a-z_]++\\(.*");
    private static final LazyPattern TECHNICAL = new LazyPattern(
            "(?i)(?:sha|md|aes|rsa|utf|base|argon|pbkdf|oauth|ed|hs|rs|es|u?int|float|scram-sha|pkcs|x|v)-?\\d[\\d.]*[a-z]{0,2}(?:-[a-z]++)*+"
                    + "|b64[a-z]+|sha\\d+sum|0x[\\da-f]{1,8}|\\d{4}-\\d\\d-\\d\\d.*|[a-z.-]+:\\d+|.*&(?:reg|quot|amp|[lg]t)|-.*|\\w<.*>|\\w+,\\w+|[*@][A-Za-z_]+"
                    + "|\\d+[-+]?(?:char|bit|byte|digit|day|min|hour)[a-z]*|[\\w./-]+\\.[a-z]{1,4}(?::\\d+)*+|.*(?:\\(\\)?|://.*)");

    /** What stands after "password" in code, documentation and messages. */
    private static final LazyPattern KEYWORD = new LazyPattern(
            "[A-Za-z][a-z]*(?:ed|ing|ble)|.+(?:Str|String|Type|Field|Input|Hash|Value)|(?i)optional|mandatory|sensitive"
                    + "|(?:new|old|current|hashed|plain|raw|user|db|input|stored|confirm)?(?:passw(?:or)?ds?|pass|pwd|token|credentials?|apikey)"
                    + "|(?:in|un)?(?:correct|valid|secure|safe|known|set|available|defined)"
                    + "|string|boolean|number|integer|object|varchar|bytes|buffer|strong|weak|wrong|empty|blank|short"
                    + "|default|random|unique|hidden|public|private|plaintext|cleartext|stdin|prompt|values?|input|field|reset"
                    + "|change|update|policy|length|manager|instead|mismatch|timeout|error|failure|success|nothing|whatever"
                    + "|written|forgotten|chosen|given|shown|stolen|broken|compromised|important|simple|common|complex"
                    + "|enough|longer|shorter|always|itself|anyway|inside|within|elsewhere|somewhere|username|config|params"
                    + "|options|result|response|request|source|target|before|after|option|argument|parameter|either|cannot"
                    + "|should|unless|because|without|though|through|between|against|contains|requires|matches|expires|bcrypt|scrypt");

    private static final LazyPattern ENGLISH =
            new LazyPattern("secrets?|[A-Za-z][a-z]*(?:ly|ive|ous|al|ent|ant|ory|ary|less|ful|ion|ity|ness)");

    private Values() {}

    /** Whether the value only shows where a secret would go. */
    static boolean isPlaceholder(String value) {
        return PLACEHOLDER.matches(value) || (MARKER.occursIn(value) && WORDS.matches(value) && !isRandom(value));
    }

    /** Whether the value is a placeholder, or one of the paths, keywords and scraps of code that names are also given. */
    static boolean isStandIn(String value) {
        return isPlaceholder(value) || STAND_IN.matches(value);
    }

    /** Whether the value reads as a field or a call. Some tokens have dots too. */
    static boolean isReference(String value) {
        return REFERENCE.matches(value) && !hasRandomRun(value);
    }

    /** Whether the word is a type, a state or a variable that settings and code give a password. */
    static boolean isKeyword(String value) {
        return KEYWORD.matches(value);
    }

    /** Whether the word may just as well go on with a sentence about a password. */
    static boolean isOrdinaryWord(String value) {
        return isKeyword(value) || ENGLISH.matches(value);
    }

    /** Whether the value mixes letters with digits or signs, as no word does. */
    static boolean isPasswordLike(String value) {
        boolean letter = false;
        boolean other = false;
        for (int at = 0; at < value.length(); at++) {
            char character = value.charAt(at);
            letter |= Character.isLetter(character);
            other |= Character.isDigit(character) || (at < value.length() - 1 && "!@#$%^&*".indexOf(character) >= 0);
        }
        return value.length() >= 6
                && letter
                && (other || isRandom(value))
                && !value.contains(" ")
                && !TECHNICAL.matches(value);
    }

    /** Whether digits, capitals and small letters alternate in the value as they do in generated text. */
    static boolean isRandom(String value) {
        int switches = 0;
        int humps = 0;
        for (int at = 1; at < value.length(); at++) {
            char before = value.charAt(at - 1);
            char character = value.charAt(at);
            if (isAlphanumeric(before) && isAlphanumeric(character)) {
                switches += Character.isDigit(before) != Character.isDigit(character) ? 1 : 0;
                humps += Character.isLowerCase(before) && Character.isUpperCase(character) ? 1 : 0;
            }
        }
        int length = Math.min(value.length(), 100);
        return (switches >= 3 && (switches + humps) * 6 >= length)
                || (humps >= 2 && length >= 12 && lettersInWords(value) * 5 < value.length() * 2)
                || (switches > 0 && isLongWithDigits(value));
    }

    /** Whether the value can be a token, in a place where little else stands. */
    static boolean isTokenLike(String value) {
        return isRandom(value)
                || (value.length() >= 14 && longestRun(value) == value.length() && !isOrdinaryWord(value));
    }

    /** Whether the text has a long stretch of generated letters and digits. */
    static boolean hasRandomRun(String text) {
        int start = 0;
        for (int at = 0; at <= text.length(); at++) {
            if (at == text.length() || !isAlphanumeric(text.charAt(at))) {
                if (at - start >= 16 && isRandom(text.substring(start, at))) {
                    return true;
                }
                start = at + 1;
            }
        }
        return false;
    }

    static boolean isAlphanumeric(char character) {
        return character < 128 && Character.isLetterOrDigit(character);
    }

    private static boolean isLongWithDigits(String value) {
        return longestRun(value) >= 16
                && value.chars().filter(Character::isDigit).count() >= 6;
    }

    /** Counts the small letters that stand three or more in a row: most of a name, and a sixth of generated text. */
    private static int lettersInWords(String value) {
        int count = 0;
        int run = 0;
        for (int at = 0; at < value.length(); at++) {
            run = Character.isLowerCase(value.charAt(at)) ? run + 1 : 0;
            count += run == 3 ? 3 : run > 3 ? 1 : 0;
        }
        return count;
    }

    private static int longestRun(String value) {
        int longest = 0;
        int run = 0;
        for (int at = 0; at < value.length(); at++) {
            run = isAlphanumeric(value.charAt(at)) ? run + 1 : 0;
            longest = Math.max(longest, run);
        }
        return longest;
    }
}
