package pibmo.recall.installer.connect;

import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.locks.LockSupport;
import pibmo.recall.agent.disk.DiskException;
import pibmo.recall.agent.json.JsonException;
import pibmo.recall.clients.api.Connector;
import pibmo.recall.host.Failure;
import pibmo.recall.installer.connect.SettingsFile.State;

/**
 * Changes several settings files while their client may be writing them, and takes the changes back if one fails. A
 * file that changes during its edit is read and edited again.
 */
final class SettingsTransaction {
    private static final Duration LONGEST_PAUSE = Duration.ofMillis(40);

    @FunctionalInterface
    interface Rewrite {
        State of(State before) throws DiskException, JsonException;
    }

    /** @param inverse takes the change out of a file that its client has written since */
    record Change(SettingsFile file, Rewrite rewrite, Rewrite inverse) {}

    /** What a change does to the file as it was last read. */
    record Planned(Change change, State before, State after) {
        Path path() {
            return change.file().path();
        }

        boolean altersText() {
            return !before.text().equals(after.text());
        }
    }

    /** Empty if the client was in the way. */
    @FunctionalInterface
    private interface Attempt {
        Optional<Planned> run() throws DiskException, JsonException;
    }

    private final Connector connector;
    private final Duration patience;
    private final Deque<Planned> written = new ArrayDeque<>();

    /** @param patience how long to keep trying each file */
    SettingsTransaction(Connector connector, Duration patience) {
        this.connector = connector;
        this.patience = patience;
    }

    /** Works a change out without writing. Fails if the file cannot be parsed, or may not be written. */
    Planned plan(Change change) throws DiskException {
        Planned planned = retry(change.file(), () -> read(change));
        if (planned.altersText()) {
            change.file().requireWritable();
        }
        return planned;
    }

    void apply(List<Planned> plans) throws DiskException {
        // The file that may have to be waited for goes first, so that an interrupted wait has changed nothing.
        for (Planned planned : plans.stream()
                .filter(Planned::altersText)
                .sorted(Comparator.comparing(one -> connector.lock(one.path()).isEmpty()))
                .toList()) {
            retry(planned.change().file(), () -> write(planned.change()));
        }
    }

    /** Takes back what was written. If it cannot, it fails with the cause and the files that keep their change. */
    void rollBack(String cause) {
        List<String> kept = new ArrayList<>();
        for (Planned done : List.copyOf(written)) {
            Change change = done.change();
            Rewrite undo = now -> now.text().equals(done.after().text())
                            || now.text().equals(done.before().text())
                    ? done.before()
                    : change.inverse().of(now);
            try {
                retry(change.file(), () -> write(new Change(change.file(), undo, change.rewrite())));
            } catch (DiskException | Failure e) {
                kept.add(done.path().toString());
            }
        }
        if (!kept.isEmpty()) {
            throw new Failure(cause + " The change stays in " + String.join(" and ", kept)
                    + ", where it could not be taken back; running the command again completes it.");
        }
    }

    private static Optional<Planned> read(Change change) throws DiskException, JsonException {
        Optional<State> before = change.file().readAtRest();
        return before.isEmpty()
                ? Optional.empty()
                : Optional.of(new Planned(change, before.get(), change.rewrite().of(before.get())));
    }

    private Optional<Planned> write(Change change) throws DiskException, JsonException {
        Optional<SettingsLock> lock =
                SettingsLock.tryFor(connector.lock(change.file().path()));
        if (lock.isEmpty()) {
            return Optional.empty();
        }
        try (SettingsLock held = lock.get()) {
            Optional<Planned> planned = read(change);
            if (planned.isPresent()) {
                // Noted first, since a write can fail after it has taken effect.
                written.push(planned.get());
                if (!change.file().replace(planned.get().before(), planned.get().after())) {
                    written.pop();
                    return Optional.empty();
                }
            }
            return planned;
        }
    }

    private Planned retry(SettingsFile file, Attempt attempt) throws DiskException {
        long start = System.nanoTime();
        try {
            do {
                Optional<Planned> result = attempt.run();
                if (result.isPresent()) {
                    return result.get();
                }
                // At random, so as not to fall in step with a client that writes at fixed intervals.
                LockSupport.parkNanos(ThreadLocalRandom.current().nextLong(LONGEST_PAUSE.toNanos()));
            } while (System.nanoTime() - start < patience.toNanos());
        } catch (JsonException e) {
            throw file.refusal(e);
        }
        throw new Failure("cannot edit " + file.path() + ": another program kept writing or locking it for "
                + patience.toSeconds() + " s. Close the client, and run the command again.");
    }
}
