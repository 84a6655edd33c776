package pibmo.recall.agent.report;

import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import pibmo.recall.agent.disk.DiskException;
import pibmo.recall.agent.forgotten.Forgotten;
import pibmo.recall.agent.json.JsonObject;
import pibmo.recall.agent.ledger.Manifest;
import pibmo.recall.agent.root.Config;
import pibmo.recall.agent.root.ConfigFile;
import pibmo.recall.agent.root.Heartbeat;
import pibmo.recall.agent.root.Marker;
import pibmo.recall.agent.root.Root;
import pibmo.recall.agent.root.RootChoice;
import pibmo.recall.agent.root.Subtree;
import pibmo.recall.agent.store.DiskListing;
import pibmo.recall.host.Deadline;
import pibmo.recall.host.Failure;
import pibmo.recall.host.Host;

/**
 * Summarises what a root holds, as far as a quick look shows. One that is absent or hangs costs a few seconds and no
 * error.
 *
 * @param trouble why it could not be looked at
 * @param nextStep what to do about the trouble, if the system refused to read something that is there
 * @param lag of this machine's copy there
 * @param incomplete the machines whose heartbeat has come ahead of their ledger or files, if that was looked at
 */
public record Overview(
        Path folder,
        Optional<String> trouble,
        Optional<String> nextStep,
        List<Machine> machines,
        Optional<Lag> lag,
        Set<String> incomplete) {
    private static final Duration SILENCE = Duration.ofSeconds(5);

    /** This machine's local root, with its settings. */
    public record Local(Root root, Config config) {
        /** The one that commands without {@code --root} use, if there is one. */
        public static Optional<Local> of(Host host) {
            try {
                Root root = RootChoice.resolve(host, Optional.empty(), RootChoice.Purpose.READ)
                        .root();
                return Optional.of(new Local(root, ConfigFile.read(root)));
            } catch (Failure none) {
                return Optional.empty();
            }
        }

        public Subtree subtree() {
            return root.subtree(config.machine());
        }
    }

    /** How closely to compare this machine's copy with the local subtree. */
    public enum Depth {
        HEARTBEATS,
        LEDGER,
        FILES,
        FILES_OF_EVERY_MACHINE
    }

    public static Overview of(Path folder, Optional<Local> local, Depth depth) {
        AtomicLong steps = new AtomicLong();
        return Deadline.whileMoving(
                        SILENCE, steps::get, () -> look(new Root(folder), local, depth, steps::incrementAndGet))
                .orElseGet(() -> unavailable(folder, folder + " does not answer"));
    }

    public JsonObject toJson(Clock clock) {
        return new JsonObject()
                .put("folder", folder)
                .put("reachable", trouble.isEmpty())
                .put("trouble", trouble.orElse(null))
                .put("behind_changes", lag.map(Lag::changes).orElse(null))
                .put("behind_bytes", lag.map(Lag::bytes).orElse(null))
                .put(
                        "behind_seconds",
                        lag.map(known -> known.since()
                                        .map(time -> Duration.between(time, clock.instant())
                                                .toSeconds())
                                        .orElse(0L))
                                .orElse(null))
                .put(
                        "machines",
                        machines.stream().map(machine -> machine.toJson(clock)).toList());
    }

    private static Overview look(Root root, Optional<Local> local, Depth depth, Runnable step) {
        try {
            boolean marked = Marker.isIn(root);
            List<Machine> machines = Machine.in(
                    root,
                    name -> local.filter(known -> known.config().isRetired(name))
                            .isPresent());
            if (depth != Depth.HEARTBEATS && machines.isEmpty() && !marked) {
                return unavailable(root.folder(), Marker.absence(root));
            }
            Forgotten forgotten = depth == Depth.HEARTBEATS
                    ? Forgotten.NOTHING
                    : Forgotten.in(
                            Stream.concat(Stream.of(root), local.map(Local::root).stream())
                                    .toList(),
                            List.of());
            Optional<Lag> lag = Optional.empty();
            if (local.isPresent() && depth != Depth.HEARTBEATS) {
                lag = Optional.of(Lag.of(
                        local.get().subtree(),
                        root.subtree(local.get().config().machine()),
                        forgotten,
                        depth != Depth.LEDGER,
                        step));
            }
            Set<String> incomplete = machines.stream()
                    .filter(machine -> depth == Depth.FILES_OF_EVERY_MACHINE
                            && !isComplete(root.subtree(machine.name()), machine, forgotten, step))
                    .map(Machine::name)
                    .collect(Collectors.toSet());
            return new Overview(root.folder(), Optional.empty(), Optional.empty(), machines, lag, incomplete);
        } catch (DiskException e) {
            return unavailable(
                    root.folder(),
                    String.valueOf(e.getMessage()),
                    e.isAbsence() ? Optional.empty() : Optional.of(e.nextStep()));
        } catch (Failure e) {
            return unavailable(root.folder(), String.valueOf(e.getMessage()));
        }
    }

    private static boolean isComplete(Subtree subtree, Machine machine, Forgotten forgotten, Runnable step) {
        try {
            subtree.refuseLinks();
            Manifest manifest = Manifest.take(subtree, step);
            DiskListing listing = DiskListing.scan(subtree, true, manifest.storedPaths(), step);
            return manifest.lastSequence()
                            >= machine.heartbeat().map(Heartbeat::sequence).orElse(0L)
                    && manifest.items().stream()
                            .allMatch(item -> forgotten.releases(item) || listing.has(item.state()));
        } catch (DiskException | Failure e) {
            return false;
        }
    }

    private static Overview unavailable(Path folder, String trouble) {
        return unavailable(folder, trouble, Optional.empty());
    }

    private static Overview unavailable(Path folder, String trouble, Optional<String> nextStep) {
        return new Overview(folder, Optional.of(trouble), nextStep, List.of(), Optional.empty(), Set.of());
    }
}
