package pibmo.recall.history.words;

import java.io.IOException;
import org.apache.lucene.analysis.TokenFilter;
import org.apache.lucene.analysis.TokenStream;
import org.apache.lucene.analysis.tokenattributes.CharTermAttribute;
import org.apache.lucene.analysis.tokenattributes.KeywordAttribute;
import org.tartarus.snowball.ext.EnglishStemmer;

/**
 * Stems English words with Snowball, and remembers the stems, since that costs far more than looking one up. They are
 * packed into one small array: a map's pointers would cost a load from memory each, for every word of the archive.
 */
final class StemFilter extends TokenFilter {
    private static final int SLOT_BITS = 17;
    private static final int LETTER_BITS = 5;
    private static final int MOST_LETTERS = Long.SIZE / LETTER_BITS;
    private static final long NOT_PACKED = 0;

    private final CharTermAttribute term = addAttribute(CharTermAttribute.class);
    private final KeywordAttribute unstemmed = addAttribute(KeywordAttribute.class);
    private final EnglishStemmer stemmer = new EnglishStemmer();

    /** Each slot is a word and then its stem. A new word takes the place of the one before. */
    private final long[] stems = new long[2 << SLOT_BITS];

    StemFilter(TokenStream input) {
        super(input);
    }

    @Override
    public boolean incrementToken() throws IOException {
        if (!input.incrementToken()) {
            return false;
        }
        if (unstemmed.isKeyword()) {
            return true;
        }
        long word = packed();
        int slot = 2 * (int) ((word * 0x9E3779B97F4A7C15L) >>> (Long.SIZE - SLOT_BITS));
        if (word == NOT_PACKED) {
            stem();
        } else if (stems[slot] != word) {
            stem();
            stems[slot] = word;
            stems[slot + 1] = packed();
        } else if (stems[slot + 1] != word) {
            unpack(stems[slot + 1]);
        }
        return true;
    }

    private void stem() {
        stemmer.setCurrent(term.buffer(), term.length());
        stemmer.stem();
        term.copyBuffer(stemmer.getCurrentBuffer(), 0, stemmer.getCurrentBufferLength());
    }

    /** Packs a short word of the letters a to z, with its first letter lowest. */
    private long packed() {
        char[] letters = term.buffer();
        if (term.length() > MOST_LETTERS) {
            return NOT_PACKED;
        }
        long word = 0;
        for (int at = term.length() - 1; at >= 0; at--) {
            if (letters[at] < 'a' || letters[at] > 'z') {
                return NOT_PACKED;
            }
            word = word << LETTER_BITS | (letters[at] - 'a' + 1);
        }
        return word;
    }

    private void unpack(long word) {
        char[] letters = term.resizeBuffer(MOST_LETTERS);
        int length = 0;
        for (long rest = word; rest != 0; rest >>>= LETTER_BITS) {
            letters[length++] = (char) ('a' - 1 + (rest & ((1 << LETTER_BITS) - 1)));
        }
        term.setLength(length);
    }
}
