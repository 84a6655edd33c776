package pibmo.recall.agent.pack;

import java.time.Duration;
import pibmo.recall.agent.disk.DiskException;
import pibmo.recall.agent.disk.FileBytes;
import pibmo.recall.agent.disk.RelativePath;
import pibmo.recall.agent.forgotten.Forgotten;
import pibmo.recall.agent.ledger.Manifest;
import pibmo.recall.agent.root.Root;
import pibmo.recall.agent.stored.Encoder;
import pibmo.recall.agent.stored.PackHeader;
import pibmo.recall.agent.stored.StoredFiles;
import pibmo.recall.host.Host;

/**
 * Estimates what packing would save, by packing some frames that are spread evenly over the files. It writes nothing.
 *
 * @param files those that would be packed
 * @param bytesOnDisk the room that they take now
 */
public record Saving(long files, long bytesOnDisk, long bytesSaved) {
    private static final int SAMPLES = 40;

    public static Saving of(Host host, Root root, Manifest manifest, StoredFiles stored, Duration age)
            throws DiskException {
        PackPlan plan = PackPlan.of(
                manifest,
                stored,
                Forgotten.in(root),
                host.clock().instant().minus(age),
                new PackLog(root, host.clock()));
        long length = plan.length();
        long files = 0;
        long now = 0;
        long passed = 0;
        int sample = 0;
        double saved = 0;
        for (Versions versions : plan.files()) {
            for (Candidate version : plan.due(versions)) {
                PackHeader header = PackPlan.headerOf(version, versions.baseFor(version));
                long end = passed + version.item().length();
                for (; offsetOf(sample, length) < end; sample++) {
                    saved += shareSaved(stored, version, header, offsetOf(sample, length) - passed) * length / SAMPLES;
                }
                files++;
                now += version.size();
                passed = end;
            }
        }
        return new Saving(files, now, Math.min(now, Math.round(saved)));
    }

    /** The middle of that sample's equal share. */
    private static long offsetOf(int sample, long length) {
        return (long) ((sample + 0.5) * length / SAMPLES);
    }

    private static double shareSaved(StoredFiles stored, Candidate version, PackHeader header, long offset) {
        RelativePath path = version.item().stored();
        try (FileBytes content = stored.open(path);
                FileBytes base = stored.openBase(path, header);
                Encoder encoder = new Encoder(content, header, base)) {
            return Math.max(0, (double) version.size() / version.item().length() - encoder.ratioAt(offset));
        } catch (DiskException unreadable) {
            // Packing would leave it as it is.
            return 0;
        }
    }
}
