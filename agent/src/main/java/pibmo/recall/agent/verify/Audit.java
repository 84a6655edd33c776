package pibmo.recall.agent.verify;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import pibmo.recall.agent.disk.Chunks;
import pibmo.recall.agent.disk.Content;
import pibmo.recall.agent.disk.DiskException;
import pibmo.recall.agent.disk.FileBytes;
import pibmo.recall.agent.disk.FileStat;
import pibmo.recall.agent.disk.OpenFile;
import pibmo.recall.agent.disk.RelativePath;
import pibmo.recall.agent.ledger.LedgerFile;
import pibmo.recall.agent.ledger.Manifest;
import pibmo.recall.agent.report.Formats;
import pibmo.recall.agent.root.Heartbeat;
import pibmo.recall.agent.root.Subtree;
import pibmo.recall.agent.store.DiskListing;
import pibmo.recall.agent.stored.Form;
import pibmo.recall.agent.stored.StoredFiles;

/** Compares one subtree on disk with what its ledger records. Judges it, and writes nothing. */
record Audit(
        Subtree subtree,
        boolean isCopy,
        Optional<Heartbeat> heartbeat,
        Manifest manifest,
        DiskListing listing,
        boolean midRun) {
    /** What file managers leave in any folder that they show. */
    private static final Pattern LITTER =
            Pattern.compile("(?i)\\.DS_Store|\\._.*|Thumbs\\.db|desktop\\.ini|\\.directory|heartbeat\\.json\\.tmp");

    /** The names under which Syncthing, iCloud, rclone and rsync keep a file that they have yet to finish. */
    private static final Pattern UNFINISHED = Pattern.compile(
            "[.~]syncthing[.~](.+)\\.tmp|\\.(.+)\\.icloud|(.+)\\.[0-9a-z]{8}\\.partial|\\.(.+)\\.[0-9A-Za-z]{6}");

    /** What iCloud leaves in the place of an evicted file, before macOS 14. */
    private static final Pattern PLACEHOLDER = Pattern.compile("\\.(.+)\\.icloud");

    private static final Pattern CONFLICT = Pattern.compile("(?i)conflict| \\(\\d+\\)(\\.[^./]*)?$");

    /** Takes the staging folder that a sync of this subtree would have. */
    static Audit begin(Subtree subtree, Optional<Path> localStaging) throws DiskException {
        boolean isCopy = localStaging.isEmpty();
        Optional<Heartbeat> heartbeat = Heartbeat.read(subtree);
        Manifest manifest = Manifest.take(subtree, () -> {});
        DiskListing listing = DiskListing.scan(subtree, isCopy, manifest.storedPaths(), () -> {});
        boolean midRun = localStaging.filter(Files::exists).isPresent()
                || !subtree.claims().isEmpty();
        return new Audit(subtree, isCopy, heartbeat, manifest, listing, midRun);
    }

    static boolean isLitter(String name) {
        return LITTER.matcher(name).matches();
    }

    /** The last line that this ledger is known to have had. */
    long sequenceDue() {
        return heartbeat
                .map(beat -> Math.max(beat.sequence(), manifest.lastSequence()))
                .orElse(Long.MAX_VALUE);
    }

    /** Lines that are gone are a mere gap once every stored file is recorded, and no other copy has them. */
    Optional<Flaw> judgeLedger() {
        Optional<Path> evicted = evictedMonth();
        if (evicted.isPresent()) {
            return Optional.of(new Flaw(
                    evicted.get(),
                    Flaw.Kind.WITHHELD,
                    "its content is only in the cloud. Have the cloud client download it, and run the command again"));
        }
        if (manifest.damagedLines() > 0) {
            return ledgerFlaw(Flaw.Kind.DAMAGED, Formats.count(manifest.damagedLines(), "line") + " no longer sound");
        }
        Flaw.Kind lack = isCopy ? Flaw.Kind.NOT_ARRIVED : Flaw.Kind.MISSING;
        if (heartbeat.isPresent() && sequenceDue() > manifest.lastSequence()) {
            return ledgerFlaw(
                    lack,
                    "it ends at line " + manifest.lastSequence() + ", and the heartbeat speaks of line "
                            + sequenceDue());
        }
        if (manifest.lostLines() > 0) {
            return ledgerFlaw(
                    hasUnrecordedBytes() ? Flaw.Kind.MISSING : Flaw.Kind.GAP,
                    "it lacks " + Formats.count(manifest.lostLines(), "line")
                            + ", lost or held back for a damaged or forgotten file; what they recorded cannot be checked");
        }
        boolean empty =
                manifest.lastSequence() == 0 && (isCopy || !midRun) && (heartbeat.isEmpty() || hasUnrecordedBytes());
        return empty ? ledgerFlaw(lack, "it has no line") : Optional.empty();
    }

    /** A file of the ledger for which only a placeholder is here. */
    private Optional<Path> evictedMonth() {
        return listing.unrecorded().stream()
                .map(DiskListing.Found::place)
                .filter(place -> PLACEHOLDER.matcher(place.name()).matches())
                .flatMap(place -> finished(place).stream())
                .filter(place -> LedgerFile.isName(place.name()))
                .map(subtree::locate)
                .filter(month -> subtree.ledger().equals(month.getParent()) && Files.notExists(month))
                .findFirst();
    }

    boolean hasUnrecordedBytes() {
        return strays().findAny().isPresent()
                || manifest.items().stream()
                        .anyMatch(item -> listing.find(item.stored())
                                .filter(found -> found.holdsAtLeast(item.length() + 1))
                                .isPresent());
    }

    StoredFiles files() {
        return new StoredFiles(subtree, isCopy);
    }

    /** What lies in the file's place, or else its packed form. That is looked for now, since packing waits for no reader. */
    Optional<DiskListing.Found> find(Manifest.Item item) {
        return listing.find(item.stored())
                .or(() -> files().formOf(item.stored()).flatMap(form -> found(form.placeOf(item.stored()))));
    }

    /** Whether the file is there, and not certainly too short. */
    boolean has(Manifest.Item item) {
        return listing.has(item.state()) || files().headerOf(item.stored()).isPresent();
    }

    /** Reads the file. Several threads may call this, each with chunks of its own. */
    Optional<Flaw> judge(Manifest.Item item, Chunks chunks) {
        DiskListing.Found found = find(item).orElse(null);
        if (found == null) {
            return absent(item);
        }
        Path place = subtree.locate(found.place());
        if (!found.stat().isRegular()) {
            return Optional.of(
                    new Flaw(place, Flaw.Kind.DAMAGED, "a " + found.stat().typeName() + " has taken its place"));
        }
        try (FileBytes file = open(item, place)) {
            long size = file.size();
            if (size < item.length()) {
                return Optional.of(cutShort(item, file, size, chunks));
            }
            if (!chunks.startsWith(file, item.content())) {
                return Optional.of(new Flaw(place, Flaw.Kind.DAMAGED, "its bytes do not have the recorded SHA-256"));
            }
            return size == item.length()
                    ? Optional.empty()
                    : Optional.of(new Flaw(
                            place,
                            Flaw.Kind.LONGER,
                            "the recorded bytes are sound, and " + (size - item.length()) + " more follow"
                                    + whyUnrecorded()));
        } catch (DiskException e) {
            return Optional.of(Flaw.of(e));
        }
    }

    /** Whether something is in the file's place that cannot be read for now, and so must not be replaced. */
    boolean isWithheld(Manifest.Item item) {
        return find(item).isPresent()
                && judge(item, new Chunks(offset -> {}))
                        .filter(flaw -> flaw.kind() == Flaw.Kind.WITHHELD)
                        .isPresent();
    }

    /** Where the ledger itself is behind, files that it does not know yet are no news. */
    List<Flaw> judgeTheRest() {
        boolean ledgerBehind = judgeLedger()
                .filter(flaw -> flaw.kind() == Flaw.Kind.NOT_ARRIVED || flaw.kind() == Flaw.Kind.WITHHELD)
                .isPresent();
        List<Flaw> flaws = new ArrayList<>();
        for (DiskException error : listing.outOfReach()) {
            flaws.add(
                    listing.hidesAny(error, manifest.storedPaths())
                            ? Flaw.of(error)
                            : new Flaw(
                                    error.path(), Flaw.Kind.FOREIGN, "no recorded file is in it; " + error.reason()));
        }
        strays().forEach(stray -> {
            if (CONFLICT.matcher(stray.text()).find()) {
                flaws.add(new Flaw(
                        subtree.locate(stray), Flaw.Kind.FOREIGN, "it looks like a sync client's conflict copy"));
            } else if (!ledgerBehind) {
                flaws.add(new Flaw(
                        subtree.locate(stray), Flaw.Kind.FOREIGN, "the ledger does not record it" + whyUnrecorded()));
            }
        });
        return flaws;
    }

    private Optional<DiskListing.Found> found(RelativePath place) {
        try {
            return Optional.of(new DiskListing.Found(place, FileStat.of(subtree.locate(place))));
        } catch (DiskException gone) {
            return Optional.empty();
        }
    }

    /** A file under another name than its own is a plain one. */
    private FileBytes open(Manifest.Item item, Path place) throws DiskException {
        return place.equals(subtree.locate(item.stored())) || place.startsWith(subtree.packed())
                ? files().open(item.stored())
                : OpenFile.read(place);
    }

    private Optional<Flaw> absent(Manifest.Item item) {
        Path place = subtree.locate(item.stored());
        if (listing.outOfReach().stream().anyMatch(error -> place.startsWith(error.path()))) {
            return Optional.empty();
        }
        if (isOnItsWay(item)) {
            return Optional.of(new Flaw(place, Flaw.Kind.NOT_ARRIVED, "its ledger line has come ahead of it"));
        }
        return Optional.of(
                new Flaw(place, Flaw.Kind.MISSING, "the ledger records " + Formats.count(item.length(), "byte")));
    }

    private Flaw cutShort(Manifest.Item item, FileBytes file, long size, Chunks chunks) throws DiskException {
        String detail = "it has " + size + " of its " + Formats.count(item.length(), "byte");
        Optional<Content> earlier =
                item.earlier().stream().filter(state -> state.length() == size).findFirst();
        if (isCopy && earlier.isPresent() && chunks.startsWith(file, earlier.get())) {
            return new Flaw(file.path(), Flaw.Kind.NOT_ARRIVED, detail + ", as it had at an earlier run");
        }
        return new Flaw(
                file.path(),
                earlier.isEmpty() && isOnItsWay(item) ? Flaw.Kind.NOT_ARRIVED : Flaw.Kind.DAMAGED,
                "cut short: " + detail);
    }

    /** The heartbeat is written last. Until one covers a line, the run that wrote it is still being carried here. */
    private boolean isOnItsWay(Manifest.Item item) {
        return isCopy
                && (heartbeat
                                .filter(beat -> beat.run() == null || beat.sequence() >= item.sequence())
                                .isEmpty()
                        || listing.unrecorded().stream()
                                .anyMatch(other -> finished(other.place()).equals(Optional.of(item.stored()))));
    }

    private Stream<RelativePath> strays() {
        return listing.unrecorded().stream()
                .filter(found -> !isLedgerOrHeartbeat(found))
                .map(DiskListing.Found::place)
                .filter(place -> !isLitter(place.name()))
                .filter(place -> Form.packedAt(place)
                        .filter(manifest.storedPaths()::contains)
                        .isEmpty())
                .filter(place ->
                        finished(place).filter(manifest.storedPaths()::contains).isEmpty());
    }

    private boolean isLedgerOrHeartbeat(DiskListing.Found found) {
        Path path = subtree.locate(found.place());
        return found.stat().isRegular()
                && (path.equals(subtree.heartbeat())
                        || (subtree.ledger().equals(path.getParent())
                                && LedgerFile.isName(found.place().name())));
    }

    private static Optional<RelativePath> finished(RelativePath place) {
        Matcher unfinished = UNFINISHED.matcher(place.name());
        return Optional.of(unfinished)
                .filter(Matcher::matches)
                .map(names -> names.replaceFirst("$1$2$3$4"))
                .filter(name -> !name.equals(".") && !name.equals(".."))
                .map(place::withName);
    }

    private String whyUnrecorded() {
        return midRun
                ? "; a run is under way or was interrupted, and the next one settles it"
                : isCopy ? "; its ledger line may still be on the way" : "";
    }

    private Optional<Flaw> ledgerFlaw(Flaw.Kind kind, String detail) {
        return Optional.of(new Flaw(subtree.ledger(), kind, detail));
    }
}
