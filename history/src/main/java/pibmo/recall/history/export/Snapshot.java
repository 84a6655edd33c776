package pibmo.recall.history.export;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import pibmo.recall.agent.disk.Content;
import pibmo.recall.agent.disk.RunningHash;

/**
 * Identifies the first bytes of a transcript, by their number and their hash.
 *
 * @param wholeLines the bytes up to the last newline
 * @param grown whether the transcript has more
 */
record Snapshot(Content content, long wholeLines, boolean grown) {
    static Snapshot of(InputStream in, long most) throws IOException {
        RunningHash hash = new RunningHash();
        long wholeLines = 0;
        byte[] chunk = new byte[64 * 1024];
        int count;
        while ((count = in.readNBytes(chunk, 0, (int) Math.min(chunk.length, most - hash.length()))) > 0) {
            int end = count;
            while (end > 0 && chunk[end - 1] != '\n') {
                end--;
            }
            wholeLines = end > 0 ? hash.length() + end : wholeLines;
            hash.add(ByteBuffer.wrap(chunk, 0, count));
        }
        return new Snapshot(hash.content(), wholeLines, in.read() >= 0);
    }
}
