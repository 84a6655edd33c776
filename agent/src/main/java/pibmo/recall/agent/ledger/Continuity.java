package pibmo.recall.agent.ledger;

/** Counts the lines that a reading of the ledger misses. A torn line is none, since its number is used again. */
public final class Continuity {
    private long lastSound;
    private long gaps;
    private long damagedAtEnd;

    private long damaged;

    Continuity() {}

    /** Those that are still in the ledger, but no longer sound. */
    public long damagedLines() {
        return damaged;
    }

    public long lostLines() {
        return gaps + damagedAtEnd;
    }

    /** The highest number that a line has, or had before it was damaged. */
    public long lastSequence() {
        return lastSound + damagedAtEnd;
    }

    void sound(long sequence) {
        gaps += Math.max(0, sequence - lastSound - 1);
        lastSound = Math.max(lastSound, sequence);
        damagedAtEnd = 0;
    }

    void damaged() {
        damagedAtEnd++;
        damaged++;
    }
}
