package pibmo.recall.cli.archive;

import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import pibmo.recall.agent.root.MachineName;
import pibmo.recall.agent.sync.SyncOptions;
import pibmo.recall.cli.command.DurationConverter;
import pibmo.recall.host.Failure;
import pibmo.recall.host.Host;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Declares the options that sync and install share. */
public final class RunOptions {
    @Option(
            names = "--force",
            description = "Accept an archive in a cloud folder or on a remote mount, with its risks.")
    private boolean force;

    @Option(
            names = "--exclude",
            paramLabel = "PATTERN",
            description = "Add an exclusion to the archive's settings before anything is read.")
    private List<String> exclusions = new ArrayList<>();

    @Option(names = "--machine", paramLabel = "NAME", description = "This machine's name in a new archive.")
    private @Nullable String machine;

    @Mixin
    private final WaitOption wait = new WaitOption();

    @Option(
            names = "--consolidate",
            paramLabel = "DIR",
            description =
                    "After the sync, mirror this machine's part of the archive into a folder that machines share.")
    private @Nullable String consolidate;

    @Option(
            names = "--pack-after",
            paramLabel = "TIME",
            converter = DurationConverter.class,
            description = "After the sync, compress the stored files that have not changed for this long, such as 30d.")
    private @Nullable Duration packAfter;

    public Optional<Duration> packAfter() {
        return Optional.ofNullable(packAfter);
    }

    void packAfter(Duration age) {
        packAfter = age;
    }

    public Optional<Path> destination(Host host) {
        return Optional.ofNullable(consolidate).map(host::path);
    }

    void consolidateInto(String typed) {
        consolidate = typed;
    }

    Optional<String> machine() {
        if (machine != null && !MachineName.isValid(machine)) {
            throw new Failure(Failure.Kind.USAGE, "--machine " + MachineName.REQUIREMENT + ".");
        }
        return Optional.ofNullable(machine);
    }

    public SyncOptions forSync(boolean dryRun, boolean rescan, Optional<Duration> schedule) {
        return new SyncOptions(dryRun, rescan, force, schedule, machine(), exclusions, Optional.empty(), wait.value());
    }
}
