package pibmo.recall.agent.source;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.util.regex.Pattern;

/** Takes the user name, the password and any token in the query out of each URL in a file, and leaves every other byte as it is. */
public final class Redaction {
    /** A larger file is refused, since it is no longer the small one that its rule was written for. */
    public static final int LARGEST = 32 * 1024 * 1024;

    /** JSON may spell a slash with a backslash before it. A password may have an {@code @} itself, so the last one counts. */
    private static final Pattern LOGIN =
            Pattern.compile("(:\\\\?/\\\\?/)(?:[^/\\s\":@]{1,200}:(?!\\d+\\\\?/)[^\\s\"]{1,2000}|[^/\\s\"]{1,2000})@");

    private static final Pattern KEY_IN_QUERY =
            Pattern.compile("(?i)([?&][\\w-]{0,40}(?:token|key|secret|password|auth|sig)\\w{0,20}=)[^&\\s\"\\\\]++");

    private Redaction() {}

    public static byte[] of(byte[] content) {
        String text = LOGIN.matcher(new String(content, ISO_8859_1)).replaceAll("$1");
        return KEY_IN_QUERY.matcher(text).replaceAll("$1").getBytes(ISO_8859_1);
    }
}
