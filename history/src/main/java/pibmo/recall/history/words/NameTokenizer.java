package pibmo.recall.history.words;

import java.io.IOException;
import org.apache.lucene.analysis.Tokenizer;
import org.apache.lucene.analysis.tokenattributes.CharTermAttribute;
import org.apache.lucene.analysis.tokenattributes.KeywordAttribute;
import org.apache.lucene.analysis.tokenattributes.OffsetAttribute;
import org.apache.lucene.analysis.tokenattributes.PositionIncrementAttribute;
import org.apache.lucene.analysis.tokenattributes.TypeAttribute;
import org.apache.lucene.util.ArrayUtil;

/**
 * Splits text into words in lower case: camelCase and snake_case names into their parts, and scripts without spaces into
 * characters. A camelCase name also comes whole, just before its parts and in the place of the first.
 */
final class NameTokenizer extends Tokenizer {
    static final String WHOLE_NAME = "name";

    private static final int LONGEST_WORD = 64;

    private final CharTermAttribute term = addAttribute(CharTermAttribute.class);
    private final OffsetAttribute offsets = addAttribute(OffsetAttribute.class);
    private final PositionIncrementAttribute step = addAttribute(PositionIncrementAttribute.class);
    private final TypeAttribute type = addAttribute(TypeAttribute.class);
    private final KeywordAttribute unstemmed = addAttribute(KeywordAttribute.class);

    private char[] text = new char[1024];
    private int length;
    private int at;
    private int nameEnd;
    private boolean afterWhole;

    @Override
    public void reset() throws IOException {
        super.reset();
        length = 0;
        at = 0;
        nameEnd = 0;
        afterWhole = false;
        for (int read = 0; read >= 0; read = input.read(text, length, text.length - length)) {
            length += read;
            text = ArrayUtil.grow(text, length + 1);
        }
    }

    @Override
    public boolean incrementToken() {
        while (skipToWord()) {
            int start = at;
            boolean unspaced = Terms.isUnspaced(text[start]);
            int end = unspaced ? start + 1 : endOfPart(start);
            if (start >= nameEnd) {
                nameEnd = unspaced ? end : endOfName(end);
                if (nameEnd > end && nameEnd - start <= LONGEST_WORD) {
                    emit(start, nameEnd, true);
                    return true;
                }
            }
            at = end;
            if (end - start <= LONGEST_WORD) {
                emit(start, end, false);
                return true;
            }
        }
        return false;
    }

    private boolean skipToWord() {
        int next = at;
        while (next < length && !isInWord(text[next]) && !Terms.isUnspaced(text[next])) {
            next++;
        }
        at = next;
        return next < length;
    }

    private int endOfPart(int start) {
        int end = start + 1;
        while (end < length && ((text[end] >= 'a' && text[end] <= 'z') || (isInWord(text[end]) && !startsPart(end)))) {
            end++;
        }
        return end;
    }

    private int endOfName(int firstPartEnd) {
        int end = firstPartEnd;
        while (end < length && isInWord(text[end])) {
            end = endOfPart(end);
        }
        return end;
    }

    /** As in roundTo, HTTPServer and utf8Decode, but not in URLs or 7F3A. */
    private boolean startsPart(int place) {
        return text[place] > '9'
                && Character.isUpperCase(text[place])
                && (Character.isLowerCase(text[place - 1])
                        || (place + 2 < length
                                && Character.isLowerCase(text[place + 1])
                                && Character.isLetter(text[place + 2])));
    }

    /** It sets every attribute, which spares clearing them. */
    private void emit(int start, int end, boolean whole) {
        char[] letters = term.resizeBuffer(end - start);
        int allBits = 0;
        boolean hasDigit = false;
        for (int place = start; place < end; place++) {
            // In ASCII this makes a capital small, and leaves small letters and digits alone.
            letters[place - start] = (char) (text[place] | 0x20);
            allBits |= text[place];
            hasDigit |= text[place] <= '9';
        }
        term.setLength(end - start);
        if (allBits >= 0x80) {
            term.setEmpty().append(Terms.fold(new String(text, start, end - start)));
        }
        offsets.setOffset(start, end);
        type.setType(whole ? WHOLE_NAME : TypeAttribute.DEFAULT_TYPE);
        step.setPositionIncrement(afterWhole ? 0 : 1);
        afterWhole = whole;
        // A hash must keep its ending, or its start would not find it.
        unstemmed.setKeyword(hasDigit);
    }

    private static boolean isInWord(char c) {
        if (c < 0x80) {
            return (c >= 'a' && c <= 'z') || (c >= '0' && c <= '9') || (c >= 'A' && c <= 'Z');
        }
        return (Character.isLetterOrDigit(c) && !Terms.isUnspaced(c)) || isMark(c);
    }

    private static boolean isMark(char c) {
        int kind = Character.getType(c);
        return c < 0x2000 && (kind == Character.NON_SPACING_MARK || kind == Character.COMBINING_SPACING_MARK);
    }
}
