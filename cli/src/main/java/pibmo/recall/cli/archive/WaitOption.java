package pibmo.recall.cli.archive;

import java.time.Duration;
import pibmo.recall.cli.command.DurationConverter;
import picocli.CommandLine.Option;

/** Declares how long a command that writes waits for another. */
final class WaitOption {
    @Option(
            names = "--wait",
            paramLabel = "TIME",
            converter = DurationConverter.class,
            description = "How long to wait for another run. Default: 30s.")
    private Duration patience = Duration.ofSeconds(30);

    Duration value() {
        return patience;
    }
}
