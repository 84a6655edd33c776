package pibmo.recall.agent.disk;

/** Signals that what was read may be a mix of two states of the file, so it must not be kept. */
public final class ChangedWhileRead extends Exception {
    public ChangedWhileRead() {
        super("the file changed while it was being read");
    }
}
