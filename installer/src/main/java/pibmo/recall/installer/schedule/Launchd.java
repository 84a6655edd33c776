package pibmo.recall.installer.schedule;

import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import pibmo.recall.agent.disk.Disk;
import pibmo.recall.agent.disk.DiskException;
import pibmo.recall.agent.ledger.State;
import pibmo.recall.host.Failure;
import pibmo.recall.host.Host;
import pibmo.recall.host.Markup;
import pibmo.recall.host.Programs;

/** Schedules a job as a launchd agent in the user's desktop session on macOS. */
final class Launchd implements Scheduler {
    private static final String LABEL = "com.pibmo.recall";
    private static final String BETWEEN_ELEMENTS = "\n    ";
    private static final Duration PATIENCE = Duration.ofSeconds(5);
    /** launchd gives a job 20 seconds to end before it kills it. */
    private static final Duration UNLOADING = Duration.ofSeconds(40);

    private static final Duration POLL = Duration.ofMillis(200);
    private static final int BOOTSTRAP_ATTEMPTS = 5;
    private static final int NOON = 12;

    private final Programs programs;
    private final Path plist;
    private final String domain;
    private final String service;

    Launchd(Host host) {
        programs = new Programs(host);
        plist = host.requireHome().resolve("Library/LaunchAgents/" + LABEL + ".plist");
        domain = "gui/" + host.kernel().userId();
        service = domain + "/" + LABEL;
    }

    @Override
    public Optional<String> obstacle() {
        Programs.Exit session = print(domain);
        return session.succeeded()
                ? Optional.empty()
                : Optional.of("launchd has no desktop session for this user (" + session.complaint() + ")");
    }

    @Override
    public List<Unit> units(Job job) {
        job.every().requireWholeMinutes("launchd");
        Map<String, String> values = Map.of(
                "COMMAND", spell(job.command()),
                "HOME", spell(List.of(job.home().toString())),
                "CALENDAR", calendar(job.every()).collect(Collectors.joining(BETWEEN_ELEMENTS)));
        return List.of(UnitFiles.fill(plist, values));
    }

    @Override
    public void install(Job job) throws DiskException {
        Unit unit = units(job).get(0);
        boolean changed = !UnitFiles.isOnDisk(unit);
        // A label that was disabled stays so across reinstalls.
        programs.run("launchctl", "enable", service).orFail("Install from a terminal on the Mac's own desktop.");
        if (print(service).succeeded()) {
            if (!changed) {
                return;
            }
            // This ends a run that is under way, which the next one recovers from as from any kill.
            if (!unload()) {
                throw new Failure(stillLoaded() + " Then install again.");
            }
        }
        // Only now, so that a plist on disk is never newer than a job that is still loaded.
        UnitFiles.write(unit);
        Programs.Exit bootstrap = programs.run("launchctl", "bootstrap", domain, plist.toString());
        // Right after a bootout it can fail with error 5.
        for (int attempt = 1; !bootstrap.succeeded() && attempt < BOOTSTRAP_ATTEMPTS; attempt++) {
            LockSupport.parkNanos(Duration.ofMillis(250L * attempt).toNanos());
            bootstrap = programs.run("launchctl", "bootstrap", domain, plist.toString());
        }
        bootstrap.orFail("Allow recall under System Settings > General > Login Items, and install again.");
    }

    @Override
    public Optional<String> uninstall() throws DiskException {
        // The label is the account's, and only the plist shows that the agent is this home's.
        if (!Files.exists(plist)) {
            return Optional.empty();
        }
        boolean gone = unload();
        Disk.delete(plist);
        return gone ? Optional.empty() : Optional.of(stillLoaded());
    }

    @Override
    public Optional<List<String>> startCommand() {
        return Optional.of(List.of("launchctl", "kickstart", service));
    }

    @Override
    public Optional<List<String>> restartCommand() {
        return Optional.of(List.of("launchctl", "kickstart", "-k", service));
    }

    @Override
    public State state() {
        if (!Files.isRegularFile(plist)) {
            return new State.Off(plist + " is missing", Optional.empty());
        }
        if (print(service).succeeded()) {
            return new State.Armed();
        }
        return obstacle()
                .<State>map(
                        reason -> new State.Unsure(reason, "# Log in on the Mac's desktop: the agent runs only then."))
                .orElseGet(() -> new State.Off(
                        LABEL + " is not loaded; it may be switched off under Login Items", Optional.empty()));
    }

    @Override
    public boolean jobHolds(String... words) {
        return UnitFiles.read(plist)
                .replaceAll(">\\s+<", "><")
                .contains(spell(List.of(words)).replace(BETWEEN_ELEMENTS, ""));
    }

    @Override
    public boolean isUnedited(Job job) {
        return units(job).stream().allMatch(UnitFiles::isOnDisk);
    }

    @Override
    public List<String> notes() {
        return List.of("The agent also runs after sleep and at login. Leave it switched on under Login Items.");
    }

    @Override
    public Optional<String> noteOnDestination() {
        return Optional.of(
                "macOS may now ask whether \"java\" may access the destination. That is Recall's scheduled run: allow it.");
    }

    /** Tells whether the job is gone. {@code bootout} can return while it is still being ended. */
    private boolean unload() {
        programs.run("launchctl", "bootout", service);
        long end = System.nanoTime() + UNLOADING.toNanos();
        while (print(service).succeeded()) {
            if (System.nanoTime() - end > 0) {
                return false;
            }
            LockSupport.parkNanos(POLL.toNanos());
        }
        return true;
    }

    private String stillLoaded() {
        return "launchd still has " + LABEL + " after " + UNLOADING.toSeconds() + " seconds. Run \"launchctl bootout "
                + service + "\", or log out and in.";
    }

    /** Only its status counts: the text is not a stable interface. */
    private Programs.Exit print(String target) {
        return programs.run(List.of("launchctl", "print", target), PATIENCE);
    }

    private static Stream<String> calendar(Interval every) {
        Stream<String> times = switch (every.unit()) {
            case SECOND, MINUTE -> every.marks().mapToObj(minute -> field("Minute", minute));
            case HOUR ->
                every.count() == 1
                        ? Stream.of(field("Minute", 0))
                        : every.marks().mapToObj(hour -> field("Hour", hour) + field("Minute", 0));
            case DAY -> Stream.of(field("Hour", NOON) + field("Minute", 0));
        };
        return times.map(time -> "<dict>" + time + "</dict>");
    }

    private static String field(String key, int value) {
        return "<key>" + key + "</key><integer>" + value + "</integer>";
    }

    private static String spell(List<String> words) {
        return words.stream()
                .map(word -> "<string>" + Markup.escape(word) + "</string>")
                .collect(Collectors.joining(BETWEEN_ELEMENTS));
    }
}
