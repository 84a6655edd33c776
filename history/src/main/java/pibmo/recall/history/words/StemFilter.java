package pibmo.recall.history.words;

import java.io.IOException;
import java.util.Arrays;
import org.apache.lucene.analysis.CharArrayMap;
import org.apache.lucene.analysis.TokenFilter;
import org.apache.lucene.analysis.TokenStream;
import org.apache.lucene.analysis.tokenattributes.CharTermAttribute;
import org.apache.lucene.analysis.tokenattributes.KeywordAttribute;
import org.tartarus.snowball.ext.EnglishStemmer;

/** Stems English words with Snowball, and remembers the stems, since that costs far more than looking one up. */
final class StemFilter extends TokenFilter {
    private static final int MOST_REMEMBERED = 1 << 16;

    private final CharTermAttribute term = addAttribute(CharTermAttribute.class);
    private final KeywordAttribute unstemmed = addAttribute(KeywordAttribute.class);
    private final EnglishStemmer stemmer = new EnglishStemmer();
    private final CharArrayMap<Stem> stems = new CharArrayMap<>(16, false);

    /** How a stem differs from its word. Most words are their own stem, and share one of these. */
    private record Stem(int dropped, String added) {
        static final Stem SAME = new Stem(0, "");
    }

    StemFilter(TokenStream input) {
        super(input);
    }

    @Override
    public boolean incrementToken() throws IOException {
        if (!input.incrementToken()) {
            return false;
        }
        if (!unstemmed.isKeyword()) {
            Stem stem = stems.get(term.buffer(), 0, term.length());
            stem = stem == null ? learn(term.toString()) : stem;
            term.setLength(term.length() - stem.dropped).append(stem.added);
        }
        return true;
    }

    private Stem learn(String word) {
        stemmer.setCurrent(word);
        stemmer.stem();
        String stemmed = stemmer.getCurrent();
        int same = Arrays.mismatch(word.toCharArray(), stemmed.toCharArray());
        Stem stem = same < 0 ? Stem.SAME : new Stem(word.length() - same, stemmed.substring(same));
        if (stems.size() == MOST_REMEMBERED) {
            stems.clear();
        }
        stems.put(word, stem);
        return stem;
    }
}
