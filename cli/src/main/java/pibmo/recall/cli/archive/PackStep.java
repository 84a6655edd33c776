package pibmo.recall.cli.archive;

import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import pibmo.recall.agent.catalog.Problem;
import pibmo.recall.agent.disk.DiskException;
import pibmo.recall.agent.json.JsonObject;
import pibmo.recall.agent.pack.Footprint;
import pibmo.recall.agent.pack.PackResult;
import pibmo.recall.agent.pack.PackSchedule;
import pibmo.recall.agent.pack.Packing;
import pibmo.recall.agent.pack.Unpacking;
import pibmo.recall.agent.report.Formats;
import pibmo.recall.agent.root.ConfigFile;
import pibmo.recall.agent.root.Root;
import pibmo.recall.agent.sync.SyncOptions;
import pibmo.recall.cli.command.Invocation;
import pibmo.recall.cli.terminal.ProgressListener;
import pibmo.recall.host.Failure;
import pibmo.recall.host.Host;
import pibmo.recall.host.Links;
import pibmo.recall.host.Programs;
import pibmo.recall.installer.Installation;
import pibmo.recall.installer.InstalledProgram;
import pibmo.recall.installer.process.ThisProgram;

/** Packs for {@code pack}, and for {@code sync} once all else is done, and prints the result. */
record PackStep(Invocation invocation, Root root) {
    private static final Duration MOST_BUDGET = Duration.ofMinutes(10);

    PackResult run(Packing.Options options) throws DiskException {
        PackResult result;
        try (ProgressListener listener = new ProgressListener(invocation.terminal(), "Packing")) {
            requireInstalledProgramToFollow();
            result = Packing.run(invocation.host(), root, options, listener);
        }
        invocation.print(
                result.files() == 0 && result.errors().isEmpty()
                        ? "Nothing to pack: " + whyNothing(options.age())
                        : "Packed " + Formats.count(result.files(), "file") + ", which freed "
                                + Formats.size(result.freed()) + ".");
        invocation.print("  " + describe(result.after()));
        if (!result.finished()) {
            invocation.print(
                    result.errors().isEmpty()
                            ? "  More is left to pack, and the next run goes on from here."
                            : "  More is left to pack. If the disk is full, free a few MiB: packing then makes its own room.");
        }
        return result;
    }

    /** Returns the errors, which have been printed. A scheduled run packs only when that is due, and within a time limit. */
    List<Problem> afterSync(Duration age, SyncOptions sync) {
        PackSchedule schedule = new PackSchedule(root, age);
        Instant now = invocation.host().clock().instant();
        if (sync.schedule().isPresent() && !schedule.isDue(now)) {
            return List.of();
        }
        Optional<Duration> budget =
                sync.schedule().map(every -> Collections.min(List.of(MOST_BUDGET, every.dividedBy(4))));
        try {
            PackResult result = run(new Packing.Options(age, Duration.ZERO, budget));
            invocation.document().put("packing", result.addTo(new JsonObject()));
            // A file that cannot be packed is tried again at the next packing, not at every run.
            if (result.finished()) {
                schedule.finished(now);
            }
            return result.errors();
        } catch (DiskException e) {
            return failed(e.asFailure());
        } catch (Failure e) {
            return e.kind() == Failure.Kind.BUSY ? List.of() : failed(e);
        }
    }

    /** The next run tries again, so a failure is only a warning. */
    void detachForgotten() {
        try (ProgressListener listener = new ProgressListener(invocation.terminal(), "Unpacking")) {
            Unpacking.detachForgotten(invocation.host(), root, listener);
        } catch (DiskException | Failure e) {
            invocation
                    .terminal()
                    .warning("packed versions may still need a forgotten file, so remove none yet: " + e.getMessage());
        }
    }

    /** Such as "95.0 MiB in 302 stored files take 15.2 MiB of disk." */
    static String describe(Footprint stored) {
        return Formats.size(stored.bytes()) + " in " + Formats.count(stored.files(), "stored file") + " take "
                + Formats.size(stored.bytesOnDisk()) + " of disk.";
    }

    static String whyNothing(Duration age) {
        return age.isZero()
                ? "every file is packed already, or would not shrink."
                : "no file that would shrink has been unchanged for " + Formats.span(age)
                        + ". With --older-than 0, newer files count too.";
    }

    private List<Problem> failed(Failure failure) {
        String message = "the packing stopped: " + failure.getMessage();
        invocation.terminal().error(message);
        return List.of(new Problem(root.folder().toString(), message));
    }

    /** An older release refuses a packed root, so its schedule would stop keeping conversations. */
    private void requireInstalledProgramToFollow() {
        Host host = invocation.host();
        if (root.isCopy()
                || ConfigFile.read(root).packed()
                || Installation.readIfSound(host)
                        .filter(installed -> Links.same(installed.root(), root.folder()))
                        .isEmpty()) {
            return;
        }
        Path launcher = InstalledProgram.of(host).launcher();
        if (!Links.same(launcher, ThisProgram.launcher())
                && !new Programs(host)
                        .run(launcher.toString(), "sync", "--help")
                        .text()
                        .contains("--pack-after")) {
            throw new Failure(
                    "the installed Recall is older than this one, and would refuse a packed archive. Run \"recall"
                            + " install\" with this one first; nothing was changed.");
        }
    }
}
