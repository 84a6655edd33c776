package pibmo.recall.history.files;

import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import pibmo.recall.agent.disk.RelativePath;
import pibmo.recall.agent.ledger.Entry;
import pibmo.recall.agent.ledger.State;
import pibmo.recall.agent.reader.StoredContent;
import pibmo.recall.clients.api.Client;
import pibmo.recall.clients.api.FileRole;

/**
 * Holds a source's file on one machine, and the state of it that is wanted.
 *
 * @param line the one that recorded that state, with its mtime and mode
 * @param content longer than the line's own where the source has since been cut short
 * @param vanished the number of the line that found it gone, or {@link #STILL_THERE}
 * @param others its other versions, whole
 */
public record ArchivedFile(
        Client client, FileRole role, Entry line, StoredContent content, long vanished, List<Version> others) {
    public static final long STILL_THERE = Long.MAX_VALUE;

    /** Among one machine's copies of a file, puts last the one that its client had longest. */
    static final Comparator<ArchivedFile> LAST_SEEN =
            Comparator.comparingLong(ArchivedFile::vanished).thenComparing(ArchivedFile::modified);

    /** A stored file, and when it was last found to be the source's state. */
    public record Version(StoredContent content, Instant seen) {}

    public String machine() {
        return content.machine();
    }

    public RelativePath path() {
        return role.path();
    }

    public Instant modified() {
        return line.change().modified();
    }

    public boolean isSnapshot() {
        return line.change().state() instanceof State.Stored stored && stored.snapshot();
    }

    /** Where it lay on its machine. */
    public String origin() {
        return line.folder() + "/" + path();
    }
}
