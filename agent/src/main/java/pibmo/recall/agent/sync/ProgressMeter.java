package pibmo.recall.agent.sync;

/** Turns offsets within one file after another into progress through all of them. */
final class ProgressMeter {
    private final Listener listener;
    private long before;
    private long size;
    private long furthest;

    ProgressMeter(Listener listener) {
        this.listener = listener;
    }

    void nextFile(long bytes) {
        before += size;
        size = bytes;
        furthest = 0;
    }

    /** A file may be read twice, or have grown, and the bar must neither go back nor overshoot. */
    void reached(long offset) {
        furthest = Math.max(furthest, Math.min(offset, size));
        listener.reached(before + furthest);
    }
}
