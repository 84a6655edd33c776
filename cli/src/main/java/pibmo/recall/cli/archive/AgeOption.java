package pibmo.recall.cli.archive;

import java.time.Duration;
import pibmo.recall.agent.pack.Packing;
import pibmo.recall.cli.command.DurationConverter;
import picocli.CommandLine.Option;

/** Declares the age from which files are packed. */
final class AgeOption {
    @Option(
            names = "--older-than",
            paramLabel = "TIME",
            converter = DurationConverter.class,
            description = "How long a file must have been unchanged to be packed. Default: 30d. With 0, any file.")
    private Duration age = Packing.USUAL_AGE;

    Duration value() {
        return age;
    }
}
