package pibmo.recall.memory.vault;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.text.Normalizer;
import java.time.Clock;
import java.time.Instant;
import java.time.format.DateTimeFormatter;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.ThreadLocalRandom;
import java.util.regex.Pattern;
import pibmo.recall.agent.disk.RunningHash;

/** Trims, folds, splits and orders text as the format defines it, which is not how Java does. */
final class VaultText {
    /** The inside of a character class. */
    static final String WHITESPACE =
            "\\t-\\r\\x1c-\\x20\\x85\\xa0\\x{1680}\\x{2000}-\\x{200a}\\x{2028}\\x{2029}\\x{202f}\\x{205f}\\x{3000}";

    static final Comparator<String> BY_CODE_POINT = (one, other) ->
            Arrays.compare(one.codePoints().toArray(), other.codePoints().toArray());

    private static final Pattern SPACES = Pattern.compile("[" + WHITESPACE + "]+");
    private static final Pattern LINE_END = Pattern.compile("[\\n\\x0b\\f\\x1c-\\x1e\\x85\\x{2028}\\x{2029}]");
    private static final Pattern CONFLICT_MARKER = Pattern.compile("(?md)^(?:={7}|(?:<{7}|>{7})(?: .*)?)$");
    private static final int DOTLESS_I = 0x131;

    private VaultText() {}

    static String withUnixLineEnds(String text) {
        return text.replace("\r\n", "\n").replace('\r', '\n');
    }

    /** Makes a caller's text what it will be when it is read back: no byte order mark, no CR, no space around it. */
    static String tidy(String given) {
        return trim(withUnixLineEnds(given.startsWith("\uFEFF") ? given.substring(1) : given));
    }

    static String trim(String text) {
        int start = 0;
        int end = text.length();
        while (start < end && isWhitespace(text.charAt(start))) {
            start++;
        }
        while (start < end && isWhitespace(text.charAt(end - 1))) {
            end--;
        }
        return text.substring(start, end);
    }

    static boolean isWhitespace(char character) {
        return Character.isWhitespace(character) || Character.isSpaceChar(character) || character == 0x85;
    }

    static String collapse(String text) {
        return SPACES.matcher(trim(text)).replaceAll(" ");
    }

    /** Splits a text that has no CR. Each line end is one character. */
    static List<String> lines(String text) {
        return List.of(LINE_END.split(text, -1));
    }

    static String nfc(String text) {
        return Normalizer.normalize(text, Normalizer.Form.NFC);
    }

    /** Applies Unicode's full case folding, which the JDK lacks. */
    static String fold(String text) {
        StringBuilder folded = new StringBuilder(text.length());
        text.codePoints().forEach(character -> {
            if (character < 0x80 || character == DOTLESS_I) {
                folded.appendCodePoint(Character.toLowerCase(character));
            } else if (Character.UnicodeScript.of(character) == Character.UnicodeScript.CHEROKEE) {
                // The one script that folds to its capitals.
                folded.appendCodePoint(Character.toUpperCase(character));
            } else {
                Character.toString(character)
                        .toLowerCase(Locale.ROOT)
                        .toUpperCase(Locale.ROOT)
                        .codePoints()
                        .forEach(capital -> folded.appendCodePoint(Character.toLowerCase(capital)));
            }
        });
        return folded.toString();
    }

    static int length(String text) {
        return text.codePointCount(0, text.length());
    }

    static boolean hasConflictMarker(String text) {
        return CONFLICT_MARKER.matcher(text).find();
    }

    static String sha256(String text) {
        return RunningHash.of(text.getBytes(UTF_8)).sha256();
    }

    /** Formats a local time in whole seconds, with a numeric offset even in UTC. */
    static String time(Instant instant, Clock clock) {
        return DateTimeFormatter.ofPattern("uuuu-MM-dd'T'HH:mm:ssxxx", Locale.ROOT)
                .format(instant.atZone(clock.getZone()));
    }

    static String randomHex(int digits) {
        return HexFormat.of().toHexDigits(ThreadLocalRandom.current().nextLong(), digits);
    }
}
