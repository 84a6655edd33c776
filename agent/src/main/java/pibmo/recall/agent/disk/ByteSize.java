package pibmo.recall.agent.disk;

import java.util.List;
import java.util.Locale;

/** Writes a number of bytes for people, as in "1.2 GiB". */
public final class ByteSize {
    private static final List<String> UNITS = List.of("KiB", "MiB", "GiB", "TiB");

    private ByteSize() {}

    public static String format(long bytes) {
        if (bytes < 1024) {
            return bytes + " B";
        }
        int unit = 0;
        double amount = bytes / 1024.0;
        for (; amount >= 1023.95 && unit < UNITS.size() - 1; unit++) {
            amount /= 1024;
        }
        return String.format(Locale.ROOT, "%.1f %s", amount, UNITS.get(unit));
    }
}
