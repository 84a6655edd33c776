package pibmo.recall.cli.command;

import java.time.Duration;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.TypeConversionException;

/** Gives picocli an option's length of time. */
public final class DurationConverter implements ITypeConverter<Duration> {
    @Override
    public Duration convert(String typed) {
        return Durations.parse(typed)
                .orElseThrow(() -> new TypeConversionException(
                        "'" + typed + "' is not a length of time such as 90s, 15m, 1h or 30d"));
    }
}
