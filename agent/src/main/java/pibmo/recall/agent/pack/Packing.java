package pibmo.recall.agent.pack;

import java.nio.file.Files;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import pibmo.recall.agent.disk.Chunks;
import pibmo.recall.agent.disk.DiskException;
import pibmo.recall.agent.forgotten.Forgotten;
import pibmo.recall.agent.ledger.Manifest;
import pibmo.recall.agent.root.Marker;
import pibmo.recall.agent.root.Root;
import pibmo.recall.agent.stored.Form;
import pibmo.recall.agent.sync.Listener;
import pibmo.recall.host.Failure;
import pibmo.recall.host.Host;

/** Runs {@code recall pack} once. One file's failure stops no other. */
public final class Packing {
    public static final Duration USUAL_AGE = Duration.ofDays(30);

    /** After that many files that find no room, larger ones will find none either. */
    private static final int MOST_DISK_ERRORS = 3;

    /**
     * What a run is asked.
     *
     * @param age how long a file must have been unchanged
     * @param patience how long to wait for another packing
     * @param budget the time after which no further file is begun
     */
    public record Options(Duration age, Duration patience, Optional<Duration> budget) {}

    private final PackRun run;
    private final Options options;
    private final Listener listener;
    private final Chunks chunks = new Chunks(offset -> {});
    private final Map<Candidate, Boolean> sound = new HashMap<>();
    private final long startNanos = System.nanoTime();
    private long done;
    private int diskErrors;

    private Packing(PackRun run, Options options, Listener listener) {
        this.run = run;
        this.options = options;
        this.listener = listener;
    }

    public static PackResult run(Host host, Root root, Options options, Listener listener) throws DiskException {
        if (isShared(root)) {
            throw new Failure(
                    root.folder() + " is a destination or a copy of one, which stays plain so that every machine"
                            + " can read it. Pack a machine's own archive instead; nothing was changed.");
        }
        try (PackRun run = new PackRun(host, root, options.patience(), listener)) {
            return new Packing(run, options, listener).pack();
        }
    }

    /** Whether other machines, which may have an older release, read this root. */
    public static boolean isShared(Root root) {
        return root.isCopy() || Files.exists(Marker.file(root));
    }

    private PackResult pack() throws DiskException {
        Manifest manifest = run.begin();
        Forgotten forgotten = Forgotten.in(run.root());
        Unpacking.detach(run, manifest, forgotten::releases);
        Instant now = run.host().clock().instant();
        PackPlan plan = PackPlan.of(
                manifest,
                run.files(),
                forgotten,
                now.minus(options.age()),
                new PackLog(run.root(), run.host().clock()));
        listener.planned(plan.length());
        PackBatch batch = new PackBatch(run, plan.log());
        boolean finished = true;
        for (Versions versions : plan.files()) {
            finished = finished && pack(versions, plan.due(versions), batch);
        }
        batch.commit();
        return run.result(manifest, finished);
    }

    /** Tells whether the run goes on. */
    private boolean pack(Versions versions, List<Candidate> due, PackBatch batch) throws DiskException {
        for (Candidate version : due) {
            if (diskErrors == MOST_DISK_ERRORS || isOutOfTime()) {
                return false;
            }
            if (batch.isFullBefore(version)) {
                batch.commit();
            }
            Optional<Candidate> base = versions.baseFor(version).filter(this::isSound);
            try {
                if (base.isPresent() || version.is(Form.PLAIN)) {
                    batch.add(version, base, offset -> listener.reached(done + offset));
                }
            } catch (DiskException e) {
                diskErrors += e.isDiskTrouble() ? 1 : 0;
                run.fail(version.item(), "packed", e);
            }
            done += version.item().length();
        }
        return true;
    }

    /** The first file is always begun, so that every run makes progress. */
    private boolean isOutOfTime() {
        return done > 0
                && options.budget()
                        .filter(budget -> System.nanoTime() - startNanos > budget.toNanos())
                        .isPresent();
    }

    private boolean isSound(Candidate base) {
        return sound.computeIfAbsent(
                base,
                unknown -> run.files().holds(base.item().stored(), base.item().content(), chunks));
    }
}
