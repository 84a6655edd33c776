package pibmo.recall.agent.pack;

import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import pibmo.recall.agent.disk.DiskException;
import pibmo.recall.agent.disk.FileStat;
import pibmo.recall.agent.ledger.Entry;
import pibmo.recall.agent.ledger.Manifest;
import pibmo.recall.agent.stored.Form;
import pibmo.recall.agent.stored.StoredFiles;

/**
 * Holds one stored file as packing finds it, and its place in a chain of patches.
 */
final class Candidate {
    /** A file that fits in one block of the disk cannot take less room. */
    private static final long SMALLEST = 4096;

    /** A patch that takes more than this share of its content is far from its base, so earlier versions do better with it. */
    private static final int FAR_FROM_BASE = 16;

    private final Manifest.Item item;
    private final boolean isCurrent;
    private final Optional<Form> found;
    private final long sizeFound;
    private Optional<Form> form;
    private long size;
    private @Nullable Candidate base;

    /** Takes whether it holds the source file's last state. */
    Candidate(Manifest.Item item, boolean isCurrent, StoredFiles files) throws DiskException {
        this.item = item;
        this.isCurrent = isCurrent;
        found = files.formOf(item.stored());
        sizeFound = found.isEmpty()
                ? 0
                : FileStat.ifPresent(files.locate(item.stored(), found.get()))
                        .map(FileStat::size)
                        .orElse(0L);
        form = found;
        size = sizeFound;
    }

    Manifest.Item item() {
        return item;
    }

    boolean isCurrent() {
        return isCurrent;
    }

    boolean is(Form wanted) {
        return form.equals(Optional.of(wanted));
    }

    /** The room that it takes now. */
    long size() {
        return size;
    }

    /** Whether it is all recorded, large enough to gain, and unchanged since the moment, here or in its source. */
    boolean isSettledSince(Instant moment) {
        Entry last = item.grown();
        return item.length() > SMALLEST
                && (is(Form.COMPRESSED) || (is(Form.PLAIN) && size == item.length()))
                && !(last.time().isAfter(moment) && last.change().modified().isAfter(moment));
    }

    /** Whether no sync has unpacked, extended or mended it since it was looked at. */
    boolean isAsFound(StoredFiles files) throws DiskException {
        Candidate now = new Candidate(item, isCurrent, files);
        return now.found.equals(found) && now.sizeFound == sizeFound;
    }

    /** Whether earlier versions should be patches on this one rather than on a later one. */
    boolean isGoodBase() {
        return isCurrent || is(Form.COMPRESSED) || (is(Form.PATCH) && size > item.length() / FAR_FROM_BASE);
    }

    /** The versions that it cannot be read without, the nearest first. */
    List<Candidate> chain() {
        List<Candidate> chain = new ArrayList<>();
        for (Candidate next = base; next != null && !chain.contains(next); next = next.base) {
            chain.add(next);
        }
        return chain;
    }

    void restsOn(Candidate other) {
        base = other;
    }

    void packedAs(Optional<Candidate> newBase, long newSize) {
        base = newBase.orElse(null);
        form = Optional.of(newBase.isPresent() ? Form.PATCH : Form.COMPRESSED);
        size = newSize;
    }
}
