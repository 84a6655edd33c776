package pibmo.recall.transcript.secrets;

import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A pattern that is compiled on first use: a search loads all of them, and needs few. */
final class LazyPattern {
    private final String regex;
    private volatile @Nullable Pattern compiled;

    LazyPattern(String regex) {
        this.regex = regex;
    }

    boolean matches(String text) {
        return matcher(text).matches();
    }

    boolean occursIn(String text) {
        return matcher(text).find();
    }

    /** Returns the match that starts exactly here, if any. A lookbehind sees the text before it. */
    @Nullable
    Matcher at(String text, int at) {
        Matcher match = matcher(text).region(at, text.length()).useTransparentBounds(true);
        return match.lookingAt() ? match : null;
    }

    /** Returns the end of the match that starts exactly here, or -1. */
    int endAt(String text, int at) {
        Matcher match = at(text, at);
        return match == null ? -1 : match.end();
    }

    Matcher matcher(String text) {
        Pattern pattern = compiled;
        if (pattern == null) {
            pattern = Pattern.compile(regex);
            compiled = pattern;
        }
        return pattern.matcher(text);
    }
}
