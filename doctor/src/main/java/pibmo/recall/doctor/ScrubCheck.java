package pibmo.recall.doctor;

import java.time.Clock;
import java.util.List;
import pibmo.recall.agent.catalog.Version;
import pibmo.recall.agent.disk.Chunks;
import pibmo.recall.agent.disk.DiskException;
import pibmo.recall.agent.ledger.Ledger;
import pibmo.recall.agent.report.Formats;
import pibmo.recall.agent.root.Subtree;
import pibmo.recall.agent.store.Scrub;
import pibmo.recall.agent.stored.StoredFiles;
import pibmo.recall.doctor.Finding.Verdict;

/** Reports what the scheduled runs have found while hashing the archive. */
final class ScrubCheck {
    private static final String ID = "scrub";

    private ScrubCheck() {}

    /** Hashes the files that were found damaged again, since they may have been repaired. */
    static Finding judge(Subtree subtree, List<Version> versions, Clock clock, Remedies remedies) throws DiskException {
        long unsound = new Ledger(subtree).read(entry -> {}).damagedLines();
        if (unsound > 0) {
            return Finding.fail(
                    ID,
                    Formats.count(unsound, "line")
                            + " damaged in the ledger, which records each stored file and its hash",
                    remedies.sync() + " && " + remedies.recall("verify", "--repair"));
        }
        Scrub scrub = Scrub.read(remedies.root()).orElse(null);
        if (scrub == null) {
            return Finding.ok(ID, "scheduled runs re-read the archive to look for damage, and none has done so yet");
        }
        Chunks chunks = new Chunks(offset -> {});
        List<Version> damaged = versions.stream()
                .filter(version -> scrub.damaged().contains(version.stored())
                        && !StoredFiles.of(subtree).holds(version.stored(), version.content(), chunks))
                .toList();
        if (!damaged.isEmpty()) {
            return Finding.fail(
                    ID,
                    Formats.count(damaged.size(), "stored file") + " found damaged, such as "
                            + damaged.get(0).stored(),
                    remedies.recall("verify", "--repair"));
        }
        boolean overdue = scrub.lastRound()
                .filter(end -> end.plus(Scrub.ROUND.multipliedBy(3)).isBefore(clock.instant()))
                .isPresent();
        String round = scrub.lastRound()
                .map(end -> "they last got through all of it " + Formats.age(end, clock))
                .orElse("they are not through all of it yet");
        return Finding.of(
                ID,
                overdue ? Verdict.WARN : Verdict.OK,
                "scheduled runs re-read the archive, and have found no damage; " + round,
                remedies.recall("verify"));
    }
}
