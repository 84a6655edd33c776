package pibmo.recall.installer.schedule;

import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import pibmo.recall.agent.disk.Disk;
import pibmo.recall.agent.disk.DiskException;
import pibmo.recall.agent.ledger.State;
import pibmo.recall.host.Host;
import pibmo.recall.host.Links;
import pibmo.recall.host.Programs;
import pibmo.recall.host.ShellWord;

/** Schedules a job as a timer and a service of the user's own systemd. */
final class Systemd implements Scheduler {
    private static final String SERVICE = "pibmo-recall.service";
    private static final String TIMER = "pibmo-recall.timer";
    private static final Duration PATIENCE = Duration.ofSeconds(5);
    private static final Pattern PLAIN = Pattern.compile("[A-Za-z0-9_./-]+");
    private static final String REMEDY = "Fix that and install again, or use --scheduler cron.";

    private final Host host;
    private final Programs programs;
    private final Programs.Exit managerEnvironment;

    Systemd(Host host) {
        this.host = host;
        this.programs = new Programs(host);
        this.managerEnvironment = programs.run(systemctl("show-environment"), PATIENCE);
    }

    @Override
    public Optional<String> obstacle() {
        if (!managerEnvironment.succeeded()) {
            return Optional.of(managerEnvironment.complaint());
        }
        return managerVariable("HOME")
                .filter(home -> !Links.same(home, host.requireHome()))
                .map(home -> "this user's systemd serves another home, " + home);
    }

    @Override
    public List<Unit> units(Job job) {
        Map<String, String> values = Map.of(
                "COMMAND", spell(job.command()),
                // A little longer than the run allows itself, so that it can raise the alarm first.
                "TIMEOUT", Job.LONGEST_RUN.plusMinutes(5).toMinutes() + "min",
                "EVERY", job.every().toString(),
                "CALENDAR", calendar(job.every()));
        return List.of(UnitFiles.fill(file(SERVICE), values), UnitFiles.fill(file(TIMER), values));
    }

    @Override
    public void install(Job job) throws DiskException {
        for (Unit unit : units(job)) {
            UnitFiles.write(unit);
        }
        run("daemon-reload").orFail(REMEDY);
        run("reset-failed", SERVICE);
        run("enable", TIMER).orFail(REMEDY);
        run("restart", TIMER).orFail(REMEDY);
    }

    @Override
    public Optional<String> uninstall() throws DiskException {
        boolean reachable = obstacle().isEmpty();
        if (reachable) {
            // These fail only for a unit that is gone already.
            run("disable", "--now", TIMER);

            run("stop", SERVICE);
        }
        for (Path file : List.of(file("timers.target.wants/" + TIMER), file(TIMER), file(SERVICE))) {
            Disk.delete(file);
        }
        Path data = managerVariable("XDG_DATA_HOME")
                .filter(folder -> reachable)
                .orElseGet(() -> host.requireHome().resolve(".local/share"));
        Disk.delete(data.resolve("systemd/timers/stamp-" + TIMER));
        if (reachable) {
            run("daemon-reload");
            run("reset-failed", SERVICE, TIMER);
        }
        return obstacle()
                .map(reason -> "systemd could not be told (" + reason + "). In a login session, run: "
                        + ShellWord.join(systemctl("stop", TIMER)));
    }

    @Override
    public Optional<List<String>> startCommand() {
        return Optional.of(systemctl("start", SERVICE));
    }

    @Override
    public State state() {
        for (String name : List.of(SERVICE, TIMER)) {
            if (!Files.isRegularFile(file(name))) {
                return new State.Off(file(name) + " is missing or masked", Optional.empty());
            }
        }
        Optional<String> obstacle = obstacle();
        if (obstacle.isPresent()) {
            return new State.Unsure(obstacle.get(), "# Run the doctor from a login session of this user.");
        }
        Map<String, String> service = show(SERVICE, "LoadState,ExecStart,Result,DropInPaths");
        Map<String, String> timer = show(TIMER, "LoadState,UnitFileState,ActiveState,SubState,DropInPaths");
        if (!"loaded".equals(service.get("LoadState")) || !"loaded".equals(timer.get("LoadState"))) {
            return new State.Off("systemd cannot load " + SERVICE + " or its timer", Optional.empty());
        }
        if (!"enabled".equals(timer.get("UnitFileState")) || !"active".equals(timer.get("ActiveState"))) {
            return new State.Off(
                    TIMER + " is " + timer.get("UnitFileState") + " and " + timer.get("ActiveState"),
                    Optional.of(ShellWord.join(systemctl("enable", "--now", TIMER))));
        }
        return firing(service, timer);
    }

    /** Judges the units as systemd has them, with any drop-ins of the user's. */
    private static State firing(Map<String, String> service, Map<String, String> timer) {
        boolean hasDropIns =
                !(service.getOrDefault("DropInPaths", "") + timer.getOrDefault("DropInPaths", "")).isEmpty();
        Optional<String> revert = Optional.of(ShellWord.join(systemctl("revert", SERVICE, TIMER)) + " && "
                        + ShellWord.join(systemctl("restart", TIMER)))
                .filter(command -> hasDropIns);
        if ("elapsed".equals(timer.get("SubState"))) {
            return new State.Off(TIMER + " will never fire again", revert);
        }
        if (!service.getOrDefault("ExecStart", "").contains(" --scheduled ")) {
            return new State.Off(SERVICE + " no longer runs a scheduled sync", revert);
        }
        String result = service.getOrDefault("Result", "success");
        return result.equals("success")
                ? new State.Armed()
                : new State.Unsure(
                        "the last run of " + SERVICE + " failed (" + result + ")",
                        ShellWord.join(systemctl("start", SERVICE)) + "  # its output: journalctl --user -u "
                                + SERVICE);
    }

    @Override
    public boolean jobHolds(String... words) {
        return UnitFiles.read(file(SERVICE))
                .lines()
                .anyMatch(line ->
                        line.startsWith("ExecStart=") && (line + " ").contains(" " + spell(List.of(words)) + " "));
    }

    @Override
    public boolean isUnedited(Job job) {
        return units(job).stream().allMatch(UnitFiles::isOnDisk);
    }

    @Override
    public List<String> notes() {
        boolean lingers = host.variable("USER")
                .filter(user -> Files.exists(Path.of("/var/lib/systemd/linger", user)))
                .isPresent();
        return lingers
                ? List.of()
                : List.of(
                        "The timer runs while you are logged in, and catches up at the next login.",
                        "If agents also work here while you are logged out, run: loginctl enable-linger");
    }

    private static String calendar(Interval every) {
        return switch (every.unit()) {
            case SECOND -> "*:*:0/" + every.count();
            case MINUTE -> "*:0/" + every.count();
            case HOUR -> every.count() == 1 ? "hourly" : "0/" + every.count() + ":00";
            case DAY -> "daily";
        };
    }

    /** Quotes alone would leave {@code %h}, {@code ${HOME}} and {@code \t} to be expanded. */
    private static String spell(List<String> words) {
        return words.stream()
                .map(word -> PLAIN.matcher(word).matches()
                        ? word
                        : "\"" + word.replaceAll("[\\\\\"]", "\\\\$0").replaceAll("[%$]", "$0$0") + "\"")
                .collect(Collectors.joining(" "));
    }

    /** The manager looks where its own environment says, which need not be what the shell's says. */
    private Path file(String name) {
        Path config = obstacle().isEmpty()
                ? managerVariable("XDG_CONFIG_HOME")
                        .orElseGet(() -> host.requireHome().resolve(".config"))
                : host.configHome().orElseGet(host::requireHome);
        return config.resolve("systemd/user").resolve(name);
    }

    private Optional<Path> managerVariable(String name) {
        return Optional.ofNullable(assignments(managerEnvironment).get(name))
                .map(value -> value.startsWith("$'")
                        ? value.substring(2, value.length() - 1).replaceAll("\\\\(.)", "$1")
                        : value)
                .filter(value -> value.startsWith("/"))
                .map(host::path);
    }

    private Map<String, String> show(String unit, String properties) {
        return assignments(programs.run(systemctl("show", "--property=" + properties, unit), PATIENCE));
    }

    private static Map<String, String> assignments(Programs.Exit exit) {
        return exit.text()
                .lines()
                .map(line -> line.split("=", 2))
                .filter(pair -> pair.length == 2)
                .collect(Collectors.toMap(pair -> pair[0], pair -> pair[1], (first, last) -> last));
    }

    private Programs.Exit run(String... arguments) {
        return programs.run(systemctl(arguments).toArray(String[]::new));
    }

    private static List<String> systemctl(String... arguments) {
        return Stream.concat(Stream.of("systemctl", "--user"), Stream.of(arguments))
                .toList();
    }
}
