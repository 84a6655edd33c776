package pibmo.recall.host;

import java.util.regex.Pattern;

/** Makes text one word of a POSIX shell, so that a printed command can be pasted as it is. */
public final class ShellWord {
    private static final Pattern PLAIN = Pattern.compile("[A-Za-z0-9_@%+=:,./-]+");

    private ShellWord() {}

    public static String quote(String text) {
        return PLAIN.matcher(text).matches() ? text : "'" + text.replace("'", "'\\''") + "'";
    }
}
