package pibmo.recall.agent.reader;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import pibmo.recall.agent.disk.DiskException;
import pibmo.recall.agent.disk.OpenFile;
import pibmo.recall.agent.ledger.LedgerFile;

/**
 * Says how far a machine's ledger has been read.
 *
 * @param months by their names
 */
public record LedgerPosition(SortedMap<String, Month> months) {
    public static final LedgerPosition START = new LedgerPosition(new TreeMap<>());

    private static final int CHECKED_BYTES = 64;

    /** A month's length, and a checksum of its last bytes, which tells whether it has since grown or been rewritten. */
    public record Month(long length, int checksum) {}

    /** Takes what {@link #text} gave. */
    public static LedgerPosition parse(String text) {
        SortedMap<String, Month> months = new TreeMap<>();
        String[] words = text.split(" ", -1);
        for (int at = 0; at + 2 < words.length; at += 3) {
            months.put(words[at], new Month(Long.parseLong(words[at + 1]), Integer.parseInt(words[at + 2])));
        }
        return new LedgerPosition(months);
    }

    static LedgerPosition atEndOf(List<LedgerFile> files) throws DiskException {
        SortedMap<String, Month> months = new TreeMap<>();
        for (LedgerFile file : files) {
            months.put(file.name(), new Month(file.length(), checksum(file, file.length())));
        }
        return new LedgerPosition(months);
    }

    public String text() {
        StringBuilder text = new StringBuilder();
        months.forEach((name, month) -> text.append(name + " " + month.length() + " " + month.checksum() + " "));
        return text.toString();
    }

    long offsetIn(LedgerFile file) {
        return months.getOrDefault(file.name(), new Month(0, 0)).length();
    }

    /** Goes by lengths alone. It is at least 1 if the ledger is not as it was. */
    long bytesBehind(List<LedgerFile> files) {
        long behind = files.size() < months.size() ? 1 : 0;
        for (LedgerFile file : files) {
            behind += file.length() >= offsetIn(file) ? file.length() - offsetIn(file) : file.length();
        }
        return behind;
    }

    /** Whether all that has changed is that lines were added at the end. A repair adds them in any place. */
    boolean isStartOf(List<LedgerFile> files) throws DiskException {
        if (months.isEmpty() || files.size() < months.size()) {
            return false;
        }
        for (LedgerFile file : files) {
            Month read = months.get(file.name());
            int age = file.name().compareTo(months.lastKey());
            boolean same = read == null
                    ? age > 0
                    : (age < 0 ? file.length() == read.length() : file.length() >= read.length())
                            && checksum(file, read.length()) == read.checksum();
            if (!same) {
                return false;
            }
        }
        return true;
    }

    private static int checksum(LedgerFile file, long end) throws DiskException {
        ByteBuffer last = ByteBuffer.allocate((int) Math.min(CHECKED_BYTES, end));
        try (OpenFile in = OpenFile.read(file.path())) {
            in.fill(last, end - last.capacity());
        }
        return Arrays.hashCode(last.array());
    }
}
