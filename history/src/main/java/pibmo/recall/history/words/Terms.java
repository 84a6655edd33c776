package pibmo.recall.history.words;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.text.Normalizer;
import java.util.Locale;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.apache.lucene.analysis.Analyzer;
import org.apache.lucene.analysis.TokenStream;
import org.apache.lucene.analysis.Tokenizer;
import org.apache.lucene.analysis.tokenattributes.CharTermAttribute;
import org.apache.lucene.analysis.tokenattributes.OffsetAttribute;
import org.apache.lucene.analysis.tokenattributes.TypeAttribute;

/** Gives the terms of a text: its words and names in lower case, without accents, and stemmed. */
public final class Terms {
    public static final Analyzer ANALYZER = new Analyzer() {
        @Override
        protected TokenStreamComponents createComponents(String field) {
            Tokenizer words = new NameTokenizer();
            return new TokenStreamComponents(words, new StemFilter(words));
        }
    };

    private static final Pattern DROPPED = Pattern.compile("[\u0300-\u036f\\p{Punct}\\s]");

    /** How a term stands in its text. */
    public enum Kind {
        /** One in the sequence of words. */
        WORD,
        /** A name whose parts come next as words. */
        WHOLE_NAME
    }

    /** Hears each term, with its place in the text. */
    @FunctionalInterface
    public interface Sink {
        void accept(String term, Kind kind, int start, int end);
    }

    private Terms() {}

    public static void scan(String text, Sink sink) {
        try (TokenStream tokens = ANALYZER.tokenStream("", text)) {
            CharTermAttribute term = tokens.getAttribute(CharTermAttribute.class);
            OffsetAttribute offsets = tokens.getAttribute(OffsetAttribute.class);
            TypeAttribute type = tokens.getAttribute(TypeAttribute.class);
            tokens.reset();
            while (tokens.incrementToken()) {
                sink.accept(
                        term.toString(),
                        type.type().equals(NameTokenizer.WHOLE_NAME) ? Kind.WHOLE_NAME : Kind.WORD,
                        offsets.startOffset(),
                        offsets.endOffset());
            }
            tokens.end();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public static boolean anyIn(String text, Predicate<String> wanted) {
        boolean[] found = {false};
        scan(text, (term, kind, start, end) -> found[0] |= wanted.test(term));
        return found[0];
    }

    /** A spelling in lower case, without accents and punctuation, and with wide and narrow letters in their usual form. */
    public static String fold(String spelling) {
        String bare = DROPPED.matcher(Normalizer.normalize(spelling, Normalizer.Form.NFKD))
                .replaceAll("");
        return Normalizer.normalize(bare, Normalizer.Form.NFC)
                .toLowerCase(Locale.ROOT)
                .replace("ß", "ss");
    }

    /** Han, kana, Hangul and Thai, in which words are not told by spaces or take endings. */
    public static boolean isUnspaced(char c) {
        return c >= 0x0E00
                && ((c >= 0x3040 && c <= 0xD7A3)
                        || (c >= 0xF900 && c <= 0xFAFF)
                        || (c >= 0xFF66 && c <= 0xFF9F)
                        || c <= 0x0E7F)
                && Character.isLetter(c);
    }
}
