package pibmo.recall.history.kept;

import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import pibmo.recall.agent.disk.RelativePath;
import pibmo.recall.agent.ledger.Entry;
import pibmo.recall.agent.ledger.State;
import pibmo.recall.clients.api.Client;
import pibmo.recall.transcript.Format;

/**
 * A source's file on one machine, and the state of it that is wanted.
 *
 * @param line the one that recorded that state, with its mtime and mode
 * @param state longer than the line's own where the source has since been cut short
 * @param vanished the number of the line that found it gone, or {@link #STILL_THERE}
 * @param others its other versions, whole
 */
public record KeptFile(
        String machine, Client client, Entry line, State.Stored state, long vanished, List<Version> others) {
    public static final long STILL_THERE = Long.MAX_VALUE;

    /** Among one machine's copies of a file, puts last the one that its client had longest. */
    public static final Comparator<KeptFile> LAST_SEEN =
            Comparator.comparingLong(KeptFile::vanished).thenComparing(KeptFile::modified);

    /** A stored file, and when it was last found to be the source's state. */
    public record Version(State.Stored state, Instant seen) {}

    public RelativePath path() {
        return line.file().path();
    }

    public Instant modified() {
        return line.change().modified();
    }

    /** Where it lay on its machine. */
    public String origin() {
        return line.folder() + "/" + path();
    }

    public Optional<Format> format() {
        return Format.of(client.id(), path().text());
    }
}
