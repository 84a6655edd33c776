package pibmo.recall.agent.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HexFormat;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import pibmo.recall.agent.catalog.Catalog;
import pibmo.recall.agent.catalog.Version;
import pibmo.recall.agent.disk.Chunks;
import pibmo.recall.agent.disk.Disk;
import pibmo.recall.agent.disk.DiskException;
import pibmo.recall.agent.disk.RelativePath;
import pibmo.recall.agent.forgotten.Forgotten;
import pibmo.recall.agent.json.Json;
import pibmo.recall.agent.json.JsonException;
import pibmo.recall.agent.json.JsonObject;
import pibmo.recall.agent.ledger.FileId;
import pibmo.recall.agent.root.Root;
import pibmo.recall.agent.root.Subtree;
import pibmo.recall.agent.stored.Form;
import pibmo.recall.agent.stored.StoredFiles;

/**
 * Checks the local archive during scheduled runs, a slice at a time, and records its progress in {@code scrub.json}.
 *
 * @param cursor the last file of the round that is under way
 * @param credit the bytes that may still be read; a large file leaves a debt
 * @param damaged what the slices have found, and not since found sound
 */
public record Scrub(
        FileId cursor, long credit, Instant lastSlice, Optional<Instant> lastRound, List<RelativePath> damaged) {
    public static final Duration ROUND = Duration.ofDays(30);

    /** A machine that was off for long makes up only this much, so that no run is slow. */
    private static final Duration LONGEST_GAP = Duration.ofDays(3);

    private static final long LEAST_BYTES_PER_HOUR = 4L * 1024 * 1024;
    private static final long COST_OF_OPENING = 4096;
    private static final int FILES_PER_QUERY = 64;
    private static final int UPCOMING_FILES = 500;
    private static final int MOST_REMEMBERED = 100;
    private static final FileId START = new FileId("", new RelativePath("-"));

    /** Nothing if no slice is on record. A damaged record only starts the round again. */
    public static Optional<Scrub> read(Root root) {
        try {
            JsonObject json = Json.parse(Disk.readSmall(root.scrubFile()).orElse(new byte[0]));
            return Optional.of(new Scrub(
                    new FileId(json.text("source"), fromHex(json.text("path_hex"))),
                    json.number("credit"),
                    json.time("last_slice"),
                    json.has("last_round") ? Optional.of(json.time("last_round")) : Optional.empty(),
                    json.texts("damaged_hex").stream().map(Scrub::fromHex).toList()));
        } catch (DiskException | JsonException | IllegalArgumentException e) {
            return Optional.empty();
        }
    }

    /** Reads the share of the archive that the time since the last slice is of a round. Returns what is newly damaged. */
    public static List<RelativePath> slice(Root root, Subtree subtree, Catalog catalog, Instant now)
            throws DiskException {
        Scrub before = read(root).orElseGet(() -> new Scrub(START, 0, now, Optional.empty(), List.of()));
        Scrub after = before.advance(subtree, catalog, Forgotten.in(root), now);
        Disk.writeAtomically(root.scrubFile(), Json.pretty(after.toJson()).getBytes(UTF_8));
        return after.damaged.stream()
                .filter(path -> !before.damaged.contains(path))
                .toList();
    }

    /** Where the first of the files lie that the next slices will hash. */
    public static List<Path> upcoming(Root root, Subtree subtree, Catalog catalog) {
        StoredFiles files = StoredFiles.of(subtree);
        return catalog.versionsAfter(read(root).map(Scrub::cursor).orElse(START), UPCOMING_FILES).stream()
                .map(version -> files.locate(
                        version.stored(), files.formOf(version.stored()).orElse(Form.PLAIN)))
                .toList();
    }

    /** A slice makes up for the idle runs before it, which hash nothing. */
    static long share(long bytes, Duration passed) {
        long seconds = Math.min(passed.abs().toSeconds(), LONGEST_GAP.toSeconds());
        long hours = Math.max(1, Duration.ofSeconds(seconds).toHours());
        return Math.max(LEAST_BYTES_PER_HOUR * hours, Math.round((double) bytes * seconds / ROUND.toSeconds()));
    }

    private Scrub advance(Subtree subtree, Catalog catalog, Forgotten forgotten, Instant now) {
        long left = credit + share(catalog.bytesToCheck(COST_OF_OPENING), Duration.between(lastSlice, now));
        Chunks chunks = new Chunks(offset -> {});
        Set<RelativePath> found = new LinkedHashSet<>(damaged);
        Deque<Version> next = new ArrayDeque<>();
        FileId at = cursor;
        // The versions of one file go together, since the cursor names a file.
        while (left > 0 || (!next.isEmpty() && next.getFirst().file().equals(at))) {
            if (next.isEmpty() && !next.addAll(catalog.versionsAfter(at, FILES_PER_QUERY))) {
                return new Scrub(START, 0, now, Optional.of(now), List.copyOf(found));
            }
            Version version = next.removeFirst();
            if (forgotten.releases(version.file(), version.stored())
                    || StoredFiles.of(subtree).holds(version.stored(), version.content(), chunks)) {
                found.remove(version.stored());
            } else if (found.size() < MOST_REMEMBERED) {
                found.add(version.stored());
            }
            left -= version.length() + COST_OF_OPENING;
            at = version.file();
        }
        return new Scrub(at, left, now, lastRound, List.copyOf(found));
    }

    private JsonObject toJson() {
        return new JsonObject()
                .put("source", cursor.source())
                .put("path_hex", toHex(cursor.path()))
                .put("credit", credit)
                .put("last_slice", lastSlice)
                .put("last_round", lastRound.orElse(null))
                .put("damaged_hex", damaged.stream().map(Scrub::toHex).toList());
    }

    private static String toHex(RelativePath path) {
        return HexFormat.of().formatHex(path.bytes());
    }

    private static RelativePath fromHex(String hex) {
        return RelativePath.fromBytes(HexFormat.of().parseHex(hex));
    }
}
