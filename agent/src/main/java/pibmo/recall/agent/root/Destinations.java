package pibmo.recall.agent.root;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import pibmo.recall.agent.disk.Disk;
import pibmo.recall.agent.disk.DiskException;
import pibmo.recall.agent.json.Json;
import pibmo.recall.agent.json.JsonException;
import pibmo.recall.agent.json.JsonObject;
import pibmo.recall.host.Failure;

/**
 * Records a root's consolidations in {@code destinations.json}. No run takes its destination from here.
 *
 * @param known those that have had a marker, the one used last at the end
 * @param sent the latest runs whose heartbeats this root set out to send
 * @param reach how far the ledger went at the latest of them, which outlives the loss of the local subtree
 * @param lastScheduled kept apart, since a run from a terminal can have rights that the scheduler's lacks
 */
public record Destinations(List<Known> known, List<RunId> sent, Reach reach, Optional<Attempt> lastScheduled) {
    private static final int RUNS_REMEMBERED = 48;

    /**
     * A destination, and how the last attempt went.
     *
     * @param resolved where its links led, since the disk may be named either way
     * @param error empty if it succeeded
     */
    public record Known(Path folder, Path resolved, boolean scheduled, Optional<Instant> lastSuccess, String error) {
        public boolean isAt(Path path) {
            return folder.equals(path) || resolved.equals(path);
        }
    }

    /**
     * A scheduled consolidation.
     *
     * @param error empty if it succeeded
     * @param since the time of the last scheduled success, or of the first attempt if none has succeeded
     */
    public record Attempt(Path folder, Instant time, String error, Instant since) {
        static Attempt after(Optional<Attempt> earlier, Path folder, Instant now, Optional<String> error) {
            return new Attempt(
                    folder,
                    now,
                    error.orElse(""),
                    earlier.filter(old -> error.isPresent()).map(Attempt::since).orElse(now));
        }

        static Attempt fromJson(Root root, JsonObject json) throws JsonException {
            return new Attempt(
                    root.folder().resolve(json.text("folder")),
                    json.time("time"),
                    json.text("error"),
                    json.time("since"));
        }

        JsonObject toJson() {
            return new JsonObject()
                    .put("folder", folder)
                    .put("time", time)
                    .put("error", error)
                    .put("since", since);
        }
    }

    /** A machine's ledger has had this many lines. */
    public record Reach(String machine, long sequence) {}

    /** A damaged file stops the caller: without it, an unmounted disk would pass for a new destination. */
    public static Destinations read(Root root) {
        try {
            Optional<byte[]> bytes = Disk.readSmall(file(root));
            return bytes.isEmpty()
                    ? new Destinations(List.of(), List.of(), new Reach("", 0), Optional.empty())
                    : fromJson(root, Json.parse(bytes.get()));
        } catch (JsonException | InvalidPathException e) {
            throw new Failure(
                    "cannot read " + file(root) + ": " + e.getMessage()
                            + ". Make sure that the destination is mounted, then delete that file.",
                    e);
        } catch (DiskException e) {
            throw e.asFailure();
        }
    }

    /** For readers, which work without it. */
    public static Optional<Known> last(Root root) {
        try {
            return read(root).known().stream().reduce((earlier, later) -> later);
        } catch (Failure damaged) {
            return Optional.empty();
        }
    }

    public static void update(Root root, UnaryOperator<Destinations> edit) throws DiskException {
        try (Lock lock = ConfigFile.lock(root)) {
            Destinations before = read(root);
            Destinations after = edit.apply(before);
            if (!after.equals(before)) {
                Disk.writeAtomically(file(root), Json.pretty(after.toJson()).getBytes(UTF_8));
            }
        }
    }

    /** The last line that a destination may have of a machine's ledger. */
    public static long reachOf(Root root, String machine) {
        try {
            Reach reach = read(root).reach();
            return reach.machine().equals(machine) ? reach.sequence() : 0;
        } catch (Failure damaged) {
            return 0;
        }
    }

    public Optional<Known> at(Path folder) {
        return known.stream().filter(one -> one.isAt(folder)).findFirst();
    }

    public Destinations using(Path folder, Path resolved) {
        Optional<Known> old = at(folder).or(() -> at(resolved));
        // Named by its real path, it stays known by the link too.
        Path name = old.filter(one -> one.resolved().equals(folder))
                .map(Known::folder)
                .orElse(folder);
        return without(resolved)
                .with(new Known(
                        name,
                        resolved,
                        old.filter(Known::scheduled).isPresent(),
                        old.flatMap(Known::lastSuccess),
                        old.map(Known::error).orElse("")));
    }

    /** A folder that never got its marker does not become known: its name may be a slip. */
    public Destinations after(Path folder, boolean scheduled, Instant now, Optional<String> error) {
        Destinations noted = scheduled
                ? new Destinations(
                        known, sent, reach, Optional.of(Attempt.after(lastScheduledAt(folder), folder, now, error)))
                : this;
        return at(folder)
                .map(old -> noted.with(new Known(
                        old.folder(),
                        old.resolved(),
                        scheduled,
                        error.isEmpty() ? Optional.of(now) : old.lastSuccess(),
                        error.orElse(""))))
                .orElse(noted);
    }

    public Optional<Attempt> lastScheduledAt(Path folder) {
        return lastScheduled.filter(attempt -> attempt.folder().equals(folder));
    }

    public Destinations without(Path folder) {
        return new Destinations(known.stream().filter(one -> !one.isAt(folder)).toList(), sent, reach, lastScheduled);
    }

    public Destinations sending(RunId run, Reach ledger) {
        List<RunId> all =
                Stream.concat(sent.stream(), Stream.of(run)).distinct().toList();
        return new Destinations(
                known, all.subList(Math.max(0, all.size() - RUNS_REMEMBERED), all.size()), ledger, lastScheduled);
    }

    /** Whether a run that wrote under this machine's name was not this root's. An older one may be, from a backup. */
    public boolean isRival(RunId run) {
        return !sent.contains(run) && sent.stream().anyMatch(ours -> ours.epochSecond() <= run.epochSecond());
    }

    /** After this, no run up to now counts as a rival. */
    Destinations startingAfter(Instant now) {
        return new Destinations(known, List.of(RunId.make(now.plusSeconds(1))), reach, lastScheduled);
    }

    private Destinations with(Known latest) {
        return new Destinations(
                Stream.concat(without(latest.folder()).known().stream(), Stream.of(latest))
                        .toList(),
                sent,
                reach,
                lastScheduled);
    }

    private static Path file(Root root) {
        return root.folder().resolve("destinations.json");
    }

    private static Destinations fromJson(Root root, JsonObject json) throws JsonException {
        List<Known> known = new ArrayList<>();
        for (JsonObject one : json.objects("destinations")) {
            known.add(new Known(
                    root.folder().resolve(one.text("folder")),
                    root.folder().resolve(one.text("resolved")),
                    one.flag("scheduled", false),
                    one.has("last_success") ? Optional.of(one.time("last_success")) : Optional.empty(),
                    one.text("error")));
        }
        return new Destinations(
                known,
                json.texts("sent").stream()
                        .flatMap(id -> RunId.parse(id).stream())
                        .toList(),
                new Reach(json.text("machine"), json.number("sequence")),
                json.get("last_scheduled") instanceof JsonObject attempt
                        ? Optional.of(Attempt.fromJson(root, attempt))
                        : Optional.empty());
    }

    private JsonObject toJson() {
        List<JsonObject> destinations = known.stream()
                .map(one -> new JsonObject()
                        .put("folder", one.folder())
                        .put("resolved", one.resolved())
                        .put("scheduled", one.scheduled())
                        .put("last_success", one.lastSuccess().orElse(null))
                        .put("error", one.error()))
                .toList();
        return new JsonObject()
                .put("destinations", destinations)
                .put("sent", sent)
                .put("machine", reach.machine())
                .put("sequence", reach.sequence())
                .put("last_scheduled", lastScheduled.map(Attempt::toJson).orElse(null));
    }
}
