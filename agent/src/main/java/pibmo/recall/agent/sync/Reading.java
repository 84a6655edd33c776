package pibmo.recall.agent.sync;

import java.time.Instant;
import java.util.concurrent.locks.LockSupport;
import pibmo.recall.agent.disk.DiskException;
import pibmo.recall.agent.disk.FileStat;
import pibmo.recall.agent.source.SourceFile;

/** Tracks one attempt to read a source file, and tells whether the file can have changed meanwhile. */
record Reading(SourceFile file, Instant began) {
    /** Uses the system's clock rather than the host's, because that is the one which stamps files. */
    static Reading begin(SourceFile found) throws DiskException {
        Instant began = Instant.now();
        return new Reading(found.refreshed(), began);
    }

    /** Begins again after a short wait if the file was written too lately for its stamps to prove anything. */
    Reading onceStampsTell() throws DiskException {
        if (!tooFresh()) {
            return this;
        }
        LockSupport.parkNanos(2 * FileStat.FINE_TICK.toNanos());
        return begin(file);
    }

    /** Whether the stamps prove that nothing was written since the reading began. */
    boolean wasSteady() {
        try {
            return !tooFresh() && file.refreshed().fingerprint().equals(file.fingerprint());
        } catch (DiskException gone) {
            return false;
        }
    }

    /** What a later run may compare with, in order not to read the file again. */
    String fingerprint() {
        return tooFresh() ? "" : file.fingerprint();
    }

    private boolean tooFresh() {
        Instant now = Instant.now();
        return file.parts().stream().anyMatch(part -> part.stat().couldHideWrite(began, now));
    }
}
