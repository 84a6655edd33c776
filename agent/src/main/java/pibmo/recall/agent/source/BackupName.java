package pibmo.recall.agent.source;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Sees through the names that editors, clients and people give to temporary and backup copies. */
final class BackupName {
    private static final String WORD = "bak|bk|backup|old|orig|tmp|temp|save|saved|copy|new|prev|previous|swp";
    private static final Pattern EDITOR_FILE = Pattern.compile("#(.+)#|\\.(.+)\\.(?:sw[a-p]|tmp.*)|(.+?)~+");
    private static final Pattern AT_END =
            Pattern.compile("(.+?)[ ._-](?:(?:" + WORD + ")(?:[^a-z].*)?|[0-9][0-9a-ft:._-]*)");
    private static final Pattern BEFORE_EXTENSION =
            Pattern.compile("(.+?)(?: \\(.*\\)|[ ._-]+(?:" + WORD + ")(?:[ 0-9_-]*)| [0-9]+)(\\.[a-z]+)?");

    private BackupName() {}

    /** The name that a copy was made from, or the name itself. Both are folded. */
    static String original(String name) {
        Matcher editor = EDITOR_FILE.matcher(name);
        if (editor.matches()) {
            return original(editor.replaceFirst("$1$2$3"));
        }
        Matcher atEnd = AT_END.matcher(name);
        if (atEnd.matches() && !isInStem(name, atEnd.end(1))) {
            return atEnd.group(1);
        }
        Matcher inside = BEFORE_EXTENSION.matcher(name);
        if (inside.matches()) {
            return inside.replaceFirst("$1$2");
        }
        return name;
    }

    /** In {@code token-old.md} the mark comes before the extension, which is part of the original's name. */
    private static boolean isInStem(String name, int mark) {
        return name.indexOf('.') > mark;
    }
}
