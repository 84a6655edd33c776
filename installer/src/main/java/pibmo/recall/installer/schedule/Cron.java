package pibmo.recall.installer.schedule;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import pibmo.recall.agent.disk.NameBytes;
import pibmo.recall.agent.disk.RunningHash;
import pibmo.recall.agent.ledger.State;
import pibmo.recall.host.Failure;
import pibmo.recall.host.Host;
import pibmo.recall.host.Links;
import pibmo.recall.host.Platform;
import pibmo.recall.host.Programs;

/** Schedules a job as one line in the user's crontab. Every other line is written back byte for byte. */
final class Cron implements Scheduler {
    /** Debian's cron refuses a longer command. */
    private static final int LONGEST_COMMAND = 990;

    private static final Set<String> DAEMONS = Set.of("cron", "crond", "fcron", "cronie");

    /** What "crontab -l" says to a user who has no table. The second wording is BusyBox's. */
    private static final Pattern NO_TABLE =
            Pattern.compile("no crontab for|can't open '[^'/]+': No such file or directory");

    private final Host host;
    private final Programs programs;

    /** The table belongs to the account, so the mark says which home the line is for. */
    private final String mark;

    Cron(Host host) {
        this.host = host;
        programs = new Programs(host);
        byte[] home = Links.resolve(host.requireHome()).toString().getBytes(UTF_8);
        mark = " # pibmo-recall " + RunningHash.digits(home, 8);
    }

    @Override
    public Optional<String> obstacle() {
        try {
            table();
            return Optional.empty();
        } catch (Failure e) {
            return Optional.of(e.getMessage().replaceAll("\\.$", ""));
        }
    }

    @Override
    public List<Unit> units(Job job) {
        job.every().requireWholeMinutes("cron");
        String command = "HOME=" + spell(List.of(job.home().toString())) + " nice /bin/sh " + spell(job.command())
                + " >/dev/null 2>&1" + mark;
        if (command.getBytes(UTF_8).length > LONGEST_COMMAND) {
            throw new Failure(
                    "cron takes at most " + LONGEST_COMMAND + " bytes in a command, and these paths need more."
                            + " Give --root a shorter path, or a link to it.");
        }
        return List.of(new Unit("your crontab", calendar(job.every()) + " " + command + "\n"));
    }

    @Override
    public void install(Job job) {
        replaceOurLine(units(job).get(0).text());
    }

    @Override
    public Optional<String> uninstall() {
        try {
            replaceOurLine("");
            return Optional.empty();
        } catch (Failure e) {
            return Optional.of(e.getMessage() + " If it has a line that ends in \"" + mark.strip()
                    + "\", remove that with crontab -e.");
        }
    }

    @Override
    public Optional<List<String>> startCommand() {
        return Optional.empty();
    }

    @Override
    public State state() {
        Optional<String> obstacle = obstacle();
        if (obstacle.isPresent()) {
            return new State.Off(obstacle.get(), Optional.empty());
        }
        if (activeLine().isEmpty()) {
            return new State.Off("your crontab has no active line for Recall", Optional.empty());
        }
        return daemonRuns()
                ? new State.Armed()
                : new State.Unsure(
                        "no cron daemon can be seen running",
                        "sudo service cron start  # on some systems its name is crond");
    }

    @Override
    public boolean jobHolds(String... words) {
        return activeLine()
                .filter(line -> line.contains(" " + spell(List.of(words)) + " "))
                .isPresent();
    }

    @Override
    public boolean isUnedited(Job job) {
        return table().contains(units(job).get(0).text());
    }

    @Override
    public List<String> notes() {
        return List.of(
                "cron does not make up for a run that it missed during sleep; the next one keeps all that is new.");
    }

    private void replaceOurLine(String line) {
        List<String> before = table();
        List<String> after = new ArrayList<>(before);
        int place = IntStream.range(0, before.size())
                .filter(i -> isOurs(before.get(i)))
                .findFirst()
                .orElse(before.size());
        after.removeIf(this::isOurs);
        if (!line.isEmpty()) {
            after.add(place, line);
        }
        if (!after.equals(before)) {
            Programs.Exit write = programs.feed(NameBytes.encode(String.join("", after)), "crontab", "-")
                    .orFail("Your crontab is as it was.");
            // BusyBox exits 0 after it has complained that it cannot write the table.
            if (!write.errors().isBlank() && table().equals(before)) {
                throw new Failure(write.complaint() + ". Your crontab is as it was.");
            }
        }
    }

    /** Each line with its newline. A table that cannot be read must never pass for an empty one. */
    private List<String> table() {
        Programs.Exit listing = programs.run(List.of("crontab", "-l"), Duration.ofSeconds(5));
        if (!listing.succeeded()) {
            if (NO_TABLE.matcher(listing.errors()).find()) {
                return List.of();
            }
            throw new Failure(listing.complaint() + ", so your crontab was left alone.");
        }
        String text = NameBytes.decode(listing.output().array());
        return text.isEmpty() ? List.of() : List.of((text.endsWith("\n") ? text : text + "\n").split("(?<=\n)"));
    }

    private Optional<String> activeLine() {
        return table().stream()
                .filter(line -> isOurs(line) && !line.strip().startsWith("#"))
                .findFirst();
    }

    private boolean isOurs(String line) {
        return line.stripTrailing().endsWith(mark);
    }

    private boolean daemonRuns() {
        // launchd starts it on demand.
        if (host.platform() == Platform.MACOS) {
            return true;
        }
        return ProcessHandle.allProcesses()
                .map(process -> UnitFiles.read(Path.of("/proc", Long.toString(process.pid()), "comm"))
                        .strip())
                .anyMatch(DAEMONS::contains);
    }

    private static String calendar(Interval every) {
        String step = every.count() == 1 ? "*" : "*/" + every.count();
        return switch (every.unit()) {
            case SECOND, MINUTE -> step + " * * * *";
            case HOUR -> "0 " + step + " * * *";
            // cron makes up for nothing, and a laptop is likelier to be on at noon than at midnight.
            case DAY -> "0 12 * * *";
        };
    }

    /**
     * For the shell, after cron has had its turn. cron cuts a command at a bare percent sign, even in quotes, and
     * crons differ over backslashes, so both are written in a way that all of them pass on.
     */
    private static String spell(List<String> words) {
        return words.stream()
                .map(word -> word.matches("[\\w./-]+")
                        ? word
                        : "'"
                                + word.replace("'", "'\"'\"'")
                                        .replace("\\", "'\"$(printf '\\134')\"'")
                                        .replace("%", "'\\%'")
                                + "'")
                .collect(Collectors.joining(" "));
    }
}
