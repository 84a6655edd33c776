package pibmo.recall.installer;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Optional;
import pibmo.recall.agent.disk.Disk;
import pibmo.recall.agent.disk.DiskException;
import pibmo.recall.agent.json.Json;
import pibmo.recall.agent.json.JsonException;
import pibmo.recall.agent.json.JsonObject;
import pibmo.recall.agent.root.Root;
import pibmo.recall.agent.root.RootChoice;
import pibmo.recall.host.Failure;
import pibmo.recall.host.Host;
import pibmo.recall.installer.schedule.Interval;
import pibmo.recall.installer.schedule.Job;
import pibmo.recall.installer.schedule.SchedulerKind;

/**
 * Records what {@code install} set up, so that the next install can keep its options and {@code uninstall} can undo it.
 */
public record Installation(
        Path root,
        Optional<Path> destination,
        Optional<Duration> packAfter,
        Interval every,
        SchedulerKind scheduler,
        Instant installed) {
    /** Nothing if Recall is not installed for this home. */
    public static Optional<Installation> read(Host host) {
        if (host.home().isEmpty() || !Files.exists(file(host))) {
            return Optional.empty();
        }
        try {
            JsonObject json = Json.parse(Disk.readAll(file(host)));
            if (json.number("every_seconds") < 1 || !json.text("root").startsWith("/")) {
                throw json.invalid("root", "or \"every_seconds\" is out of range");
            }
            return Optional.of(new Installation(
                    host.path(json.text("root")),
                    json.has("consolidate") ? Optional.of(host.path(json.text("consolidate"))) : Optional.empty(),
                    json.has("pack_after_seconds")
                            ? Optional.of(Duration.ofSeconds(json.number("pack_after_seconds"))
                                    .abs())
                            : Optional.empty(),
                    Interval.atMost(Duration.ofSeconds(json.number("every_seconds"))),
                    SchedulerKind.named(json.text("scheduler"))
                            .orElseThrow(() -> json.invalid("scheduler", "is unknown")),
                    json.time("installed")));
        } catch (JsonException e) {
            throw new Failure(
                    "cannot read " + file(host) + ": " + e.getMessage() + ". Delete it, and install again with"
                            + " your options.",
                    e);
        } catch (DiskException e) {
            throw e.asFailure();
        }
    }

    /** For callers that can do without it. */
    public static Optional<Installation> readIfSound(Host host) {
        try {
            return read(host);
        } catch (Failure damaged) {
            return Optional.empty();
        }
    }

    /** Not under {@code XDG_CONFIG_HOME}: there is one schedule for a home, whichever shell asks. */
    public static Path file(Host host) {
        return host.requireHome().resolve(".config/pibmo/recall-install.json");
    }

    /** The installed root, if a command has fallen back on another because the pin is lost or untrusted. */
    public Optional<Root> rootMissedBy(RootChoice choice) {
        return Optional.of(new Root(root))
                .filter(installed -> choice.arm() == RootChoice.Arm.DEFAULT && !installed.equals(choice.root()));
    }

    public boolean isScheduled() {
        return scheduler != SchedulerKind.NONE && scheduler != SchedulerKind.AUTO;
    }

    public Job job(Host host) {
        return new Job(InstalledProgram.of(host).launcher(), root, destination, host.requireHome(), every, packAfter);
    }

    void write(Host host) throws DiskException {
        JsonObject json = new JsonObject()
                .put("root", root)
                .put("consolidate", destination.orElse(null))
                .put("pack_after_seconds", packAfter.map(Duration::toSeconds).orElse(null))
                .put("every_seconds", every.length().toSeconds())
                .put("scheduler", scheduler.id())
                .put("installed", installed.truncatedTo(ChronoUnit.SECONDS));
        Disk.createFoldersDurably(Disk.parentOf(file(host)));
        Disk.writeAtomically(file(host), Json.pretty(json).getBytes(UTF_8));
    }
}
