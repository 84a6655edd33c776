package pibmo.recall.transcript.parse;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.List;
import java.util.Optional;
import java.util.function.BiPredicate;

/** Splits a stream at newlines and NUL bytes, and parses each piece. */
final class JsonLines {
    /** A longer line has its longest strings shortened. */
    private static final int LONGEST_WHOLE = 8 * 1024 * 1024;

    /** A line that is longer even then is passed over. */
    private static final int LONGEST_SHORTENED = 24 * 1024 * 1024;

    private static final int USUAL_BUFFER = 64 * 1024;

    private final InputStream in;
    private final BiPredicate<String, String> ignored;
    /** Small at first, since a search reads one line of each of many files. */
    private byte[] buffer = new byte[4 * 1024];

    private int start;
    private int end;
    private long bufferOffset;
    private long lineOffset;
    private long resumeOffset;

    JsonLines(InputStream in, long offset, BiPredicate<String, String> ignored) {
        this.ignored = ignored;
        this.in = in;
        this.bufferOffset = offset;
        this.resumeOffset = offset;
    }

    /** Where the line that was returned last starts. */
    long lineOffset() {
        return lineOffset;
    }

    /** Just after the last newline. A line that has none yet may still grow. */
    long resumeOffset() {
        return resumeOffset;
    }

    /** The records of the next line that is not empty: none if it is all damage, and nothing at the end. */
    Optional<List<JsonValue>> next() throws IOException {
        int scanned = 0;
        while (true) {
            int stop = endOfLine(start + scanned);
            lineOffset = bufferOffset + start;
            if (stop < end) {
                int from = start;
                start = stop + 1;
                resumeOffset = bufferOffset + start;
                scanned = 0;
                if (stop - from > 1) {
                    return Optional.of(LenientJson.records(buffer, from, stop, ignored));
                }
            } else if (end - start >= LONGEST_WHOLE) {
                return Optional.of(longLine());
            } else {
                scanned = end - start;
                if (!fill()) {
                    int from = start;
                    start = end;
                    return from == end
                            ? Optional.empty()
                            : Optional.of(LenientJson.records(buffer, from, end, ignored));
                }
            }
        }
    }

    private int endOfLine(int from) {
        byte[] bytes = buffer;
        int limit = end;
        for (int at = from; at < limit; at++) {
            if (bytes[at] == '\n' || bytes[at] == 0) {
                return at;
            }
        }
        return limit;
    }

    private boolean fill() throws IOException {
        byte[] target =
                end - start > buffer.length / 2 || buffer.length < USUAL_BUFFER ? new byte[buffer.length * 2] : buffer;
        System.arraycopy(buffer, start, target, 0, end - start);
        buffer = target;
        bufferOffset += start;
        end -= start;
        start = 0;
        int count = in.read(buffer, end, buffer.length - end);
        end += Math.max(0, count);
        return count >= 0;
    }

    private List<JsonValue> longLine() throws IOException {
        InputStream rest = new RestOfLine();
        byte[] shortened = new StringShortener(rest, LONGEST_WHOLE).readNBytes(LONGEST_SHORTENED);
        rest.transferTo(OutputStream.nullOutputStream());
        if (start < end) {
            resumeOffset = bufferOffset + ++start;
        }
        return shortened.length < LONGEST_SHORTENED
                ? LenientJson.records(shortened, 0, shortened.length, ignored)
                : List.of();
    }

    /** Gives the bytes up to the newline, which it leaves unread. */
    private final class RestOfLine extends InputStream {
        @Override
        public int read() throws IOException {
            byte[] one = new byte[1];
            return read(one, 0, 1) < 0 ? -1 : one[0] & 0xFF;
        }

        @Override
        public int read(byte[] bytes, int offset, int length) throws IOException {
            if (start == end && !fill()) {
                return -1;
            }
            int count = 0;
            while (count < length && start < end && buffer[start] != '\n' && buffer[start] != 0) {
                bytes[offset + count++] = buffer[start++];
            }
            return count == 0 && length > 0 ? -1 : count;
        }
    }
}
