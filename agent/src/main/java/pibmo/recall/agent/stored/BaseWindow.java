package pibmo.recall.agent.stored;

import java.nio.ByteBuffer;
import pibmo.recall.agent.disk.DiskException;
import pibmo.recall.agent.disk.FileBytes;

/**
 * Gives the part of a base that one frame of a patch may refer to: the same range, and some way to either side. So a patch
 * takes little memory whatever its size, and any frame can be decoded alone. The two sizes are part of the format.
 */
final class BaseWindow {
    static final int FRAME = 4 * 1024 * 1024;
    private static final int REACH = 2 * 1024 * 1024;

    private final FileBytes base;
    private final long length;
    private byte[] last = new byte[0];
    private long lastStart;

    BaseWindow(FileBytes base, long length) {
        this.base = base;
        this.length = length;
    }

    /** Keeps what overlaps the last window, so that a base which is itself packed is decoded only once. */
    byte[] around(long frameStart) throws DiskException {
        long start = Math.max(0, frameStart - REACH);
        byte[] window = new byte[(int) Math.max(0, Math.min(length, frameStart + FRAME + REACH) - start)];
        int kept = start < lastStart ? 0 : (int) Math.max(0, Math.min(window.length, lastStart + last.length - start));
        System.arraycopy(last, kept == 0 ? 0 : (int) (start - lastStart), window, 0, kept);
        if (!base.fill(ByteBuffer.wrap(window).position(kept), start + kept)) {
            throw DiskException.damage(base.path(), "it is shorter than the ledger records");
        }
        last = window;
        lastStart = start;
        return window;
    }
}
