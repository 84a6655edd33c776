package pibmo.recall.history.words;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.apache.lucene.analysis.TokenFilter;
import org.apache.lucene.analysis.tokenattributes.CharTermAttribute;
import org.apache.lucene.analysis.tokenattributes.OffsetAttribute;
import org.apache.lucene.analysis.tokenattributes.TypeAttribute;

/**
 * Notes the words of a text that stemming changes, while its terms pass by. A misspelling is measured against these and
 * the terms, since "validaton" is nowhere near the stem "valid".
 */
public final class Spellings extends TokenFilter {
    private static final int SHORTEST = 5;

    private final CharTermAttribute term = addAttribute(CharTermAttribute.class);
    private final OffsetAttribute offsets = addAttribute(OffsetAttribute.class);
    private final TypeAttribute type = addAttribute(TypeAttribute.class);
    private final String text;
    private final List<String> changed = new ArrayList<>();

    public Spellings(String text) {
        super(Terms.ANALYZER.tokenStream("", text));
        this.text = text;
    }

    @Override
    public boolean incrementToken() throws IOException {
        if (!input.incrementToken()) {
            return false;
        }
        int start = offsets.startOffset();
        int end = offsets.endOffset();
        if (end - start >= SHORTEST
                && (term.length() != end - start
                        || term.charAt(term.length() - 1) != Character.toLowerCase(text.charAt(end - 1)))
                && !type.type().equals(NameTokenizer.WHOLE_NAME)) {
            changed.add(text.substring(start, end).toLowerCase(Locale.ROOT));
        }
        return true;
    }

    /** Whole once the terms have all been read. */
    public List<String> changed() {
        return changed;
    }
}
