package pibmo.recall.installer.alarm;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import pibmo.recall.agent.disk.Disk;
import pibmo.recall.agent.disk.DiskException;
import pibmo.recall.agent.disk.RunningHash;
import pibmo.recall.agent.json.Json;
import pibmo.recall.agent.json.JsonException;
import pibmo.recall.agent.json.JsonObject;
import pibmo.recall.agent.root.Root;
import pibmo.recall.host.Host;

/**
 * Keeps the count of one root's scheduled runs that have failed in a row. It is kept outside the root, whose absence
 * may be the trouble, at a place that needs no variable but {@code HOME}.
 *
 * @param notified when the desktop was last told; outlives the streak, so that a flapping fault tells it once a day
 */
public record FailureStreak(int runs, Instant latest, String message, Instant notified) {
    static final FailureStreak NONE = new FailureStreak(0, Instant.EPOCH, "", Instant.EPOCH);

    private static final String PREFIX = "recall-failures-";

    /** Nothing if the last scheduled run did not fail. */
    public static Optional<FailureStreak> read(Host host, Root root) {
        return Optional.of(stored(host, root)).filter(streak -> streak.runs() > 0);
    }

    /** Those of every root, since earlier installs may have had others. */
    public static void eraseAll(Host host) throws DiskException {
        for (Path folder : folders(host).filter(Files::isDirectory).toList()) {
            for (Path file : Disk.list(folder)) {
                if (String.valueOf(file.getFileName()).startsWith(PREFIX)) {
                    Disk.delete(file);
                }
            }
        }
    }

    static FailureStreak stored(Host host, Root root) {
        for (Path file : places(host, root)) {
            try {
                JsonObject json = Json.parse(Disk.readAll(file));
                return new FailureStreak(
                        (int) json.number("runs"), json.time("latest"), json.text("message"), json.time("notified"));
            } catch (DiskException | JsonException e) {
                // Not here, so perhaps at the next place.
            }
        }
        return NONE;
    }

    /** Tells whether it could be saved anywhere. */
    boolean save(Host host, Root root) {
        JsonObject json = new JsonObject()
                .put("runs", runs)
                .put("latest", latest)
                .put("message", message)
                .put("notified", notified);
        List<Path> places = places(host, root);
        for (int i = places.size() - 1; i >= 0; i--) {
            try {
                Disk.createFolders(Disk.parentOf(places.get(i)));
                Disk.writeAtomically(places.get(i), Json.line(json));
                for (Path outdated : places.subList(0, i)) {
                    Disk.delete(outdated);
                }
                return true;
            } catch (DiskException e) {
                // Try the place that is meant for this case.
            }
        }
        return false;
    }

    private static List<Path> places(Host host, Root root) {
        String digits = RunningHash.digits(root.folder().toString().getBytes(UTF_8), 8);
        return folders(host)
                .map(folder -> folder.resolve(PREFIX + digits + ".json"))
                .toList();
    }

    /** First the one in memory, which is used only while the home's disk is too full to take the file. */
    private static Stream<Path> folders(Host host) {
        Optional<Path> inMemory = host.variable("XDG_RUNTIME_DIR").map(host::path);
        return Stream.concat(inMemory.stream(), host.home().map(home -> home.resolve(".local/state/pibmo")).stream());
    }
}
