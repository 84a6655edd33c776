package pibmo.recall.transcript.parse;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;

/**
 * Cuts the middle out of the longest strings in a JSON stream and puts a note in its place, so that any record fits in
 * memory.
 */
final class StringShortener extends InputStream {
    private static final int HEAD = 4 * 1024 * 1024;
    private static final int TAIL = 256 * 1024;

    /** Once a stream has let this much through, its further strings keep only a sample. */
    private static final int SAMPLE = 2048;

    private static final int AFTER_BACKSLASH = -1;

    private final InputStream in;
    private final long generousUpTo;
    private final byte[] chunk = new byte[64 * 1024];
    private final byte[] tail = new byte[TAIL];
    private final ByteArrayOutputStream ready = new ByteArrayOutputStream();
    private ByteArrayInputStream out = new ByteArrayInputStream(new byte[0]);
    private long passed;
    private boolean inString;
    private int escapeLeft;
    private long kept;
    private long dropped;

    StringShortener(InputStream in, long generousUpTo) {
        this.in = in;
        this.generousUpTo = generousUpTo;
    }

    @Override
    public int read() throws IOException {
        return refill() ? out.read() : -1;
    }

    @Override
    public int read(byte[] bytes, int start, int length) throws IOException {
        return refill() ? out.read(bytes, start, length) : -1;
    }

    private boolean refill() throws IOException {
        while (out.available() == 0) {
            int count = in.read(chunk);
            if (count < 0) {
                return false;
            }
            for (int at = 0; at < count; at++) {
                take(chunk[at]);
            }
            passed += ready.size();
            out = new ByteArrayInputStream(ready.toByteArray());
            ready.reset();
        }
        return true;
    }

    private void take(byte next) {
        boolean betweenCharacters = escapeLeft == 0 && (next & 0xC0) != 0x80;
        if (escapeLeft == 0 && next == '"') {
            endOfCut();
            inString = !inString;
            kept = 0;
            ready.write(next);
            return;
        }
        followEscape(next);
        if (dropped > 0 || (inString && betweenCharacters && kept >= (passed < generousUpTo ? HEAD : SAMPLE))) {
            tail[(int) (dropped++ % TAIL)] = next;
        } else if (next != 0) {
            kept++;
            ready.write(next);
        }
    }

    private void followEscape(byte next) {
        if (escapeLeft == AFTER_BACKSLASH) {
            escapeLeft = next == 'u' ? 4 : 0;
        } else if (escapeLeft > 0) {
            escapeLeft--;
        } else if (inString && next == '\\') {
            escapeLeft = AFTER_BACKSLASH;
        }
    }

    /** The tail starts at a space, which is never inside a character or an escape. */
    private void endOfCut() {
        int wanted = passed < generousUpTo ? TAIL : SAMPLE;
        long from = Math.max(0, dropped - wanted);
        while (from > 0 && from < dropped && tail[(int) (from % TAIL)] != ' ') {
            from++;
        }
        if (from > 0) {
            ready.writeBytes((" [" + from + " bytes left out] ").getBytes(US_ASCII));
        }
        for (; from < dropped; from++) {
            ready.write(tail[(int) (from % TAIL)]);
        }
        dropped = 0;
    }
}
