package pibmo.recall.server.view;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Hides from the Markdown parser the signs that it would take out of bare paths and lists of sources, and puts them back
 * into its HTML. Each stands as one of Unicode's noncharacters meanwhile, which no text should have.
 */
final class LiteralSigns {
    private static final String SIGNS = "_\\*:";
    private static final char FIRST_STAND_IN = '\uFDD0';

    /** A run of the characters that paths are made of. */
    private static final Pattern WORD = Pattern.compile("[\\p{L}\\p{N}_.:~@%*/\\\\-]++");

    /** A drive, or a backslash that escapes nothing. */
    private static final Pattern WINDOWS_PATH = Pattern.compile("\\b[A-Za-z]:\\\\|\\\\[\\p{L}\\p{N}]");

    private static final Pattern FILE_NAME = Pattern.compile("/|_\\.\\p{L}");
    private static final Pattern UNESCAPED_UNDERSCORE = Pattern.compile("(?<!\\\\)_");
    private static final Pattern GLOB = Pattern.compile("(?<=/)\\*\\*?(?=/|\\.\\p{L})");

    /** The colon of {@code [1]: https://…}, a line that Markdown would not show at all. */
    private static final Pattern DEFINITION = Pattern.compile("(?m)^([ \\t>*+\\d.)-]*+\\[[^\\]\\n]++\\]):");

    private LiteralSigns() {}

    static String hide(String text) {
        String withoutDefinitions = DEFINITION.matcher(text).replaceAll("$1" + standIn(':'));
        return WORD.matcher(withoutDefinitions).replaceAll(word -> Matcher.quoteReplacement(hideIn(word.group())));
    }

    static String restore(String html) {
        String restored = html;
        for (int at = 0; at < SIGNS.length(); at++) {
            restored = restored.replace(standIn(SIGNS.charAt(at)), SIGNS.charAt(at));
        }
        return restored;
    }

    private static String hideIn(String word) {
        if (WINDOWS_PATH.matcher(word).find()) {
            return word.replace('\\', standIn('\\')).replace('_', standIn('_'));
        }
        if (!FILE_NAME.matcher(word).find()) {
            return word;
        }
        String hidden = UNESCAPED_UNDERSCORE.matcher(word).replaceAll(String.valueOf(standIn('_')));
        return GLOB.matcher(hidden).replaceAll(stars -> stars.group().replace('*', standIn('*')));
    }

    private static char standIn(char sign) {
        return (char) (FIRST_STAND_IN + SIGNS.indexOf(sign));
    }
}
