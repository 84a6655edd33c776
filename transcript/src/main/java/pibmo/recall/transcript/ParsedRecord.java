package pibmo.recall.transcript;

import java.util.ArrayList;
import java.util.List;

/**
 * Holds the events of one record: its {@link SessionInfo}, then each {@link Turn} with its {@link FileChange}s, then any {@link Usage}.
 *
 * @param offset from which a parser gives it again
 * @param substantial whether it should have had a turn, unlike a header or a counter
 * @param settled whether it stays as it is when the file grows, unlike a line that has no end yet
 */
public record ParsedRecord(long offset, List<Event> events, boolean substantial, boolean settled) {
    public SessionInfo session() {
        return (SessionInfo) events.get(0);
    }

    public List<Usage> usage() {
        return events.stream()
                .filter(Usage.class::isInstance)
                .map(Usage.class::cast)
                .toList();
    }

    public List<Turn> turns() {
        List<Turn> turns = new ArrayList<>(events.size());
        for (Event event : events) {
            if (event instanceof Turn turn) {
                turns.add(turn);
            }
        }
        return turns;
    }
}
