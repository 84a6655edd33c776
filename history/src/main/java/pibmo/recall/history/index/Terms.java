package pibmo.recall.history.index;

import java.text.Normalizer;
import java.util.Locale;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.tartarus.snowball.SnowballStemmer;
import org.tartarus.snowball.ext.englishStemmer;

/**
 * Splits text into the terms that are indexed and searched for: folded, stemmed words; the parts of camelCase and
 * snake_case names, and each such name whole; and Chinese and Japanese characters, alone and in pairs. Not thread-safe.
 */
public final class Terms {
    private static final int LONGEST_WORD = 64;
    private static final int CACHE_BITS = 18;
    private static final ThreadLocal<Terms> OF_THREAD = ThreadLocal.withInitial(Terms::new);
    private static final Pattern ACCENTS = Pattern.compile("[\u0300-\u036f]");

    /** How a term stands in its text. */
    public enum Kind {
        /** One in the sequence of words. */
        WORD,
        /** A name whose parts have just come as words. */
        WHOLE_NAME,
        /** Two characters of a script without spaces, which have just come as words. */
        PAIR
    }

    @FunctionalInterface
    public interface Sink {
        void accept(String term, Kind kind, int start, int end);
    }

    // A cache from spellings to terms, laid out to spare the processor's own cache: a spelling is known by a 64-bit
    // hash, and beside that in the same array stands the number of the last text that had it.
    private final long[] marks = new long[2 << CACHE_BITS];
    private final String[] cached = new String[1 << CACHE_BITS];

    private final SnowballStemmer stemmer = new englishStemmer();
    private long texts;
    private boolean eachOnce;

    private Terms() {}

    /** A server's later searches find most words already stemmed. */
    public static Terms ofThisThread() {
        return OF_THREAD.get();
    }

    /** The terms that {@code wanted} accepts, most of them once, with spaces between them. */
    String of(String text, Predicate<String> wanted) {
        StringBuilder terms = new StringBuilder();
        scan(text, true, (term, kind, start, end) -> {
            if (wanted.test(term)) {
                terms.append(term).append(' ');
            }
        });
        return terms.toString();
    }

    public void scan(String text, Sink sink) {
        scan(text, false, sink);
    }

    private void scan(String text, boolean once, Sink sink) {
        texts++;
        eachOnce = once;
        int at = 0;
        while (at < text.length()) {
            char next = text.charAt(at);
            if (isWordly(next)) {
                at = name(text, at, sink);
            } else {
                if (isUnspaced(next)) {
                    emit(text, at, at + 1, Kind.WORD, sink);
                    if (at > 0 && isUnspaced(text.charAt(at - 1))) {
                        emit(text, at - 1, at + 1, Kind.PAIR, sink);
                    }
                }
                at++;
            }
        }
    }

    /** Han, kana, Hangul and Thai, in which words are not told by spaces or take endings. */
    public static boolean isUnspaced(char c) {
        return ((c >= 0x3040 && c <= 0xD7A3)
                        || (c >= 0xF900 && c <= 0xFAFF)
                        || (c >= 0xFF66 && c <= 0xFF9F)
                        || (c >= 0x0E00 && c <= 0x0E7F))
                && Character.isLetter(c);
    }

    /** Returns where the name ends. */
    private int name(String text, int start, Sink sink) {
        int part = start;
        int at = start + 1;
        for (; at < text.length(); at++) {
            char next = text.charAt(at);
            if (next >= 'a' && next <= 'z') {
                continue;
            }
            if (next == '_' && at + 1 < text.length() && isWordly(text.charAt(at + 1))) {
                emit(text, part, at++, Kind.WORD, sink);
                part = at;
            } else if (!isWordly(next)) {
                break;
            } else if (startsPart(text, at)) {
                emit(text, part, at, Kind.WORD, sink);
                part = at;
            }
        }
        emit(text, part, at, Kind.WORD, sink);
        if (part > start) {
            whole(text.substring(start, at), start, sink);
        }
        return at;
    }

    /** As in roundTo, HTTPServer and utf8Decode, but not in URLs or 7F3A. */
    private static boolean startsPart(String text, int at) {
        if (!Character.isUpperCase(text.charAt(at))) {
            return false;
        }
        return Character.isLowerCase(text.charAt(at - 1))
                || (at + 2 < text.length()
                        && Character.isLowerCase(text.charAt(at + 1))
                        && Character.isLetter(text.charAt(at + 2)));
    }

    private static boolean isWordly(char c) {
        if (c < 0x80) {
            return (c >= 'a' && c <= 'z') || (c >= '0' && c <= '9') || (c >= 'A' && c <= 'Z');
        }
        int type = Character.getType(c);
        return (Character.isLetterOrDigit(c) && !isUnspaced(c))
                || (c < 0x2000 && (type == Character.NON_SPACING_MARK || type == Character.COMBINING_SPACING_MARK));
    }

    /** Neither stemmed nor cached: there are too many different ones. */
    private static void whole(String name, int start, Sink sink) {
        if (name.length() <= LONGEST_WORD) {
            sink.accept(fold(name), Kind.WHOLE_NAME, start, start + name.length());
        }
    }

    private void emit(String text, int start, int end, Kind kind, Sink sink) {
        if (end - start > LONGEST_WORD) {
            return;
        }
        long hash = 0xcbf29ce484222325L;
        for (int at = start; at < end; at++) {
            hash = (hash ^ text.charAt(at)) * 0x100000001b3L;
        }
        int slot = (int) ((hash * 0x9E3779B97F4A7C15L) >>> (Long.SIZE - CACHE_BITS));
        if (marks[2 * slot] != hash) {
            marks[2 * slot] = hash;
            cached[slot] = stem(fold(text.substring(start, end)));
        } else if (eachOnce && marks[2 * slot + 1] == texts) {
            return;
        }
        marks[2 * slot + 1] = texts;
        if (!cached[slot].isEmpty()) {
            sink.accept(cached[slot], kind, start, end);
        }
    }

    /** A name as one term, whatever its style. */
    public static String fold(String spelling) {
        String lower = spelling.toLowerCase(Locale.ROOT).replace("_", "");
        for (int at = 0; at < lower.length(); at++) {
            if (lower.charAt(at) >= 0x80) {
                String bare = ACCENTS.matcher(Normalizer.normalize(lower, Normalizer.Form.NFKD))
                        .replaceAll("");
                return Normalizer.normalize(bare, Normalizer.Form.NFC)
                        .toLowerCase(Locale.ROOT)
                        .replace("ß", "ss")
                        .replaceAll("[\\p{Punct}\\s]", "");
            }
        }
        return lower;
    }

    public String stem(String word) {
        for (int at = 0; at < word.length(); at++) {
            if (word.charAt(at) < 'a' || word.charAt(at) > 'z') {
                return word;
            }
        }
        stemmer.setCurrent(word);
        stemmer.stem();
        return stemmer.getCurrent();
    }
}
