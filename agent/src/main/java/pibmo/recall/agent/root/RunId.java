package pibmo.recall.agent.root;

import java.time.Instant;
import java.util.HexFormat;
import java.util.Optional;
import java.util.Random;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Tells one run from every other, also from those of a clone of its machine. */
public record RunId(long epochSecond, int random) {
    private static final Pattern TEXT = Pattern.compile("(\\d{1,12})-([0-9a-f]{8})");

    public static RunId make(Instant now) {
        return new RunId(now.getEpochSecond(), new Random().nextInt());
    }

    public static Optional<RunId> parse(String text) {
        Matcher parts = TEXT.matcher(text);
        return parts.matches()
                ? Optional.of(new RunId(Long.parseLong(parts.group(1)), HexFormat.fromHexDigits(parts.group(2))))
                : Optional.empty();
    }

    @Override
    public String toString() {
        return epochSecond + "-" + HexFormat.of().toHexDigits(random);
    }
}
