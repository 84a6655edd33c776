package pibmo.recall.agent.source;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.util.regex.Pattern;

/** Takes the user name and password out of each URL in a file, and leaves every other byte as it is. */
public final class Redaction {
    /** A larger file is refused, since it is no longer the small one that its rule was written for. */
    public static final int LARGEST = 32 * 1024 * 1024;

    /** JSON may spell a slash with a backslash before it. A password may have an {@code @} itself, so the last one counts. */
    private static final Pattern LOGIN = Pattern.compile("(:\\\\?/\\\\?/)[^/\\s\"]{1,2000}@");

    private Redaction() {}

    public static byte[] of(byte[] content) {
        return LOGIN.matcher(new String(content, ISO_8859_1)).replaceAll("$1").getBytes(ISO_8859_1);
    }
}
