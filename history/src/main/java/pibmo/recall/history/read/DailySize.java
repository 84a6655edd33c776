package pibmo.recall.history.read;

import java.time.LocalDate;
import java.time.ZoneId;
import java.util.HashMap;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import pibmo.recall.agent.disk.DiskException;
import pibmo.recall.agent.disk.RelativePath;
import pibmo.recall.agent.ledger.State;
import pibmo.recall.agent.reader.ArchiveReader;

/** Works out how many bytes the archive held at the end of each day on which it grew, by every machine's ledger. */
public record DailySize(NavigableMap<LocalDate, Long> totals) {

    public static DailySize of(ArchiveReader archive, ZoneId zone) throws DiskException {
        NavigableMap<LocalDate, Long> totals = new TreeMap<>();
        for (String machine : archive.machines()) {
            Map<RelativePath, Long> lengths = new HashMap<>();
            archive.entries(machine, entry -> {
                if (entry.change().state() instanceof State.Stored stored) {
                    long added = stored.content().length() - lengths.getOrDefault(stored.path(), 0L);
                    if (added > 0) {
                        lengths.put(stored.path(), stored.content().length());
                        totals.merge(LocalDate.ofInstant(entry.time(), zone), added, Long::sum);
                    }
                }
            });
        }
        long sum = 0;
        for (Map.Entry<LocalDate, Long> day : totals.entrySet()) {
            sum += day.getValue();
            day.setValue(sum);
        }
        return new DailySize(totals);
    }

    public long on(LocalDate day) {
        return Optional.ofNullable(totals.floorEntry(day))
                .map(Map.Entry::getValue)
                .orElse(0L);
    }
}
