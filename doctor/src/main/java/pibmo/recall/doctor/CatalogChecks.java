package pibmo.recall.doctor;

import java.io.IOException;
import java.nio.file.Files;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import pibmo.recall.agent.catalog.Catalog;
import pibmo.recall.agent.catalog.Count;
import pibmo.recall.agent.catalog.Growth;
import pibmo.recall.agent.catalog.Problem;
import pibmo.recall.agent.catalog.Run;
import pibmo.recall.agent.catalog.Version;
import pibmo.recall.agent.disk.DiskException;
import pibmo.recall.agent.forgotten.Forgotten;
import pibmo.recall.agent.ledger.FileId;
import pibmo.recall.agent.reader.ArchiveReader;
import pibmo.recall.agent.report.Formats;
import pibmo.recall.agent.root.Root;
import pibmo.recall.agent.root.Subtree;
import pibmo.recall.agent.stored.StoredFiles;

/** Checks the runs and the archive's growth, as the database records them. */
record CatalogChecks(Root root, Subtree subtree, Catalog catalog, Duration interval, Clock clock, Remedies remedies) {
    private static final long MIB = 1024 * 1024;
    private static final long LEAST_FREE = 64 * MIB;
    private static final long LOW_FREE = 1024 * MIB;
    private static final long LEAST_DAYS = 2;
    private static final long LOW_DAYS = 30;
    private static final long TEN_YEARS = 3653;
    private static final int NAMED = 3;

    List<Finding> run() throws DiskException {
        long free;
        try {
            free = Files.getFileStore(root.folder()).getUsableSpace();
        } catch (IOException e) {
            throw new DiskException("measure the free space at", root.folder(), e);
        }
        Forgotten forgotten = new ArchiveReader(root, warning -> {}).forgotten();
        List<Version> versions = new ArrayList<>();
        List<Version> removed = new ArrayList<>();
        for (Version version : catalog.allVersions()) {
            boolean isRemoved = forgotten.releases(version.file(), version.stored())
                    && StoredFiles.of(subtree).isMissing(version.stored());
            (isRemoved ? removed : versions).add(version);
        }
        // The loss of a file that had other text too may have been an accident.
        removed.removeIf(version -> forgotten.covers(version.file()));
        return List.of(
                lastRun(),
                waiting(),
                StoredFilesCheck.judge(subtree, versions, removed, remedies),
                ScrubCheck.judge(subtree, versions, clock, remedies),
                freeSpace(remedies, free, catalog.bytesPerDay()),
                growth(),
                database());
    }

    static Finding freeSpace(Remedies remedies, long free, long bytesPerDay) {
        long days = bytesPerDay > 0 ? free / bytesPerDay : Long.MAX_VALUE;
        String outlook = bytesPerDay > 0
                ? (days > TEN_YEARS ? "more than ten years" : "about " + Formats.count(days, "day")) + " at the recent "
                        + Formats.size(bytesPerDay) + " a day"
                : "and too little recent growth for a forecast";
        String message = Formats.size(free) + " free, " + outlook;
        String remedy =
                remedies.recall("pack") + "  # \"recall du\" shows what takes the room. If packing is not enough, free "
                        + Formats.size(Math.max(LOW_FREE, bytesPerDay * LOW_DAYS) - free)
                        + " on that disk, or exclude what grows most";
        if (free < LEAST_FREE || days < LEAST_DAYS) {
            return Finding.fail("free_space", message, remedy);
        }
        return free < LOW_FREE || days < LOW_DAYS
                ? Finding.warn("free_space", message, remedy)
                : Finding.ok("free_space", message);
    }

    private Finding lastRun() {
        Run run = catalog.latestRuns(1).stream().findFirst().orElse(null);
        if (run == null || run.errors().isEmpty()) {
            return Finding.ok("last_run", run == null ? "no run is on record" : "no errors: " + Formats.counts(run));
        }
        String errors = run.errors().stream().limit(NAMED).map(Problem::message).collect(Collectors.joining(" "));
        long count = Math.max(run.count(Count.FAILED), run.errors().size());
        return Finding.fail(
                "last_run", "the last run had " + Formats.count(count, "error") + ": " + errors, remedies.sync());
    }

    private Finding waiting() {
        List<FileId> files = catalog.waitingSince(clock.instant().minus(interval.multipliedBy(2)));
        if (files.isEmpty()) {
            return Finding.ok("waiting", "no file is overdue to be kept");
        }
        String names = files.stream().limit(NAMED).map(FileId::toString).collect(Collectors.joining(", "));
        return Finding.fail(
                "waiting",
                Formats.count(files.size(), "file") + " could not be kept for more than "
                        + Formats.span(interval.multipliedBy(2)) + ": " + names,
                remedies.sync() + "  # while the client is idle; it names any other cause");
    }

    private Finding growth() {
        String files = catalog.fastestGrowing(NAMED).stream()
                .map(growth -> growth.file() + " (" + Formats.size(growth.bytes()) + ")")
                .collect(Collectors.joining(", "));
        String window = " in the last " + Formats.span(Growth.WINDOW);
        return Finding.ok(
                "growth", files.isEmpty() ? "no file has grown" + window : "grew most" + window + ": " + files);
    }

    private Finding database() {
        return catalog.damage()
                .map(damage -> Finding.warn(
                        "database",
                        root.database() + " " + damage + "; the next sync rebuilds it, and nothing archived is lost",
                        remedies.sync()))
                .orElseGet(() -> Finding.ok("database", "Recall's list of files, pibmo.db, is sound"));
    }
}
