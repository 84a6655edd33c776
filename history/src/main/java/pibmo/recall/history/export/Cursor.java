package pibmo.recall.history.export;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.HexFormat;
import pibmo.recall.host.Failure;

/**
 * Says where an export stands. It is all in the cursor, so nothing is stored and none expires.
 *
 * @param size of the transcript when the first page was made; later pages read no further
 * @param fingerprint of those bytes
 */
record Cursor(String target, long size, String fingerprint, long sequence) {
    private static final String PREFIX = "rsl_";

    static Cursor parse(String text) {
        try {
            String[] fields = new String(HexFormat.of().parseHex(text.substring(PREFIX.length())), UTF_8).split(" ", 4);
            return new Cursor(
                    fields[3], Long.parseUnsignedLong(fields[0]), fields[1], Long.parseUnsignedLong(fields[2]));
        } catch (IllegalArgumentException | IndexOutOfBoundsException e) {
            throw new Failure(
                    Failure.Kind.USAGE, "the cursor is not one that session-export gave. Start again with --target.");
        }
    }

    /** In hex, which nothing takes for a token. */
    String text() {
        return PREFIX
                + HexFormat.of().formatHex((size + " " + fingerprint + " " + sequence + " " + target).getBytes(UTF_8));
    }
}
