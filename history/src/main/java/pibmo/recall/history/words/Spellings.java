package pibmo.recall.history.words;

import org.apache.lucene.analysis.Analyzer;
import org.apache.lucene.analysis.FilteringTokenFilter;
import org.apache.lucene.analysis.TokenStream;
import org.apache.lucene.analysis.Tokenizer;
import org.apache.lucene.analysis.tokenattributes.CharTermAttribute;
import org.apache.lucene.analysis.tokenattributes.KeywordAttribute;
import org.apache.lucene.analysis.tokenattributes.TypeAttribute;

/** Gives the words of a text without stemming them. A misspelling is measured against these, since stems are no words. */
public final class Spellings {
    public static final int SHORTEST = 4;

    private static final Analyzer ANALYZER = new Analyzer() {
        @Override
        protected TokenStreamComponents createComponents(String field) {
            Tokenizer words = new NameTokenizer();
            return new TokenStreamComponents(words, new PlainWords(words));
        }
    };

    /** Drops short words, whole names and anything with a digit. */
    private static final class PlainWords extends FilteringTokenFilter {
        private final CharTermAttribute term = addAttribute(CharTermAttribute.class);
        private final KeywordAttribute hasDigit = addAttribute(KeywordAttribute.class);
        private final TypeAttribute type = addAttribute(TypeAttribute.class);

        PlainWords(TokenStream input) {
            super(input);
        }

        @Override
        protected boolean accept() {
            return term.length() >= SHORTEST
                    && !hasDigit.isKeyword()
                    && !type.type().equals(NameTokenizer.WHOLE_NAME);
        }
    }

    private Spellings() {}

    /** It is good until this thread asks for the next. */
    public static TokenStream of(String text) {
        return ANALYZER.tokenStream("", text);
    }
}
