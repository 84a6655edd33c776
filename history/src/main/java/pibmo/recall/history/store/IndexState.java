package pibmo.recall.history.store;

import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import pibmo.recall.agent.reader.LedgerPosition;

/**
 * Holds what each commit says about the index as a whole.
 *
 * @param parsers the version of each client's parsers
 * @param ledgers how far each machine's ledger has been followed
 * @param conversations those that are listed
 * @param spoken the length of all dialogue, in characters
 * @param forgotten a digest of what was forgotten when it was built
 */
public record IndexState(
        SortedMap<String, Integer> parsers,
        SortedMap<String, LedgerPosition> ledgers,
        long conversations,
        long turns,
        long spoken,
        String forgotten) {
    public static final IndexState EMPTY = new IndexState(new TreeMap<>(), new TreeMap<>(), 0, 0, 0, "");

    /** Rises with any change to the documents, the terms or the masking, and so has all indexed again. */
    private static final String VERSION = "8";

    private static final String PARSER = "parser ";
    private static final String LEDGER = "ledger ";

    /** Nothing for an index of another version. */
    static Optional<IndexState> from(Map<String, String> data) {
        if (!VERSION.equals(data.get("version"))) {
            return Optional.empty();
        }
        SortedMap<String, Integer> parsers = new TreeMap<>();
        SortedMap<String, LedgerPosition> ledgers = new TreeMap<>();
        for (Map.Entry<String, String> item : data.entrySet()) {
            if (item.getKey().startsWith(PARSER)) {
                parsers.put(item.getKey().substring(PARSER.length()), Integer.valueOf(item.getValue()));
            } else if (item.getKey().startsWith(LEDGER)) {
                ledgers.put(item.getKey().substring(LEDGER.length()), LedgerPosition.parse(item.getValue()));
            }
        }
        return Optional.of(new IndexState(
                parsers,
                ledgers,
                Long.parseLong(data.getOrDefault("conversations", "0")),
                Long.parseLong(data.getOrDefault("turns", "0")),
                Long.parseLong(data.getOrDefault("spoken", "0")),
                data.getOrDefault("forgotten", "")));
    }

    public LedgerPosition positionIn(String machine) {
        return ledgers.getOrDefault(machine, LedgerPosition.START);
    }

    Map<String, String> data() {
        Map<String, String> data = new TreeMap<>(Map.of(
                "version",
                VERSION,
                "conversations",
                Long.toString(conversations),
                "turns",
                Long.toString(turns),
                "spoken",
                Long.toString(spoken),
                "forgotten",
                forgotten));
        parsers.forEach((client, version) -> data.put(PARSER + client, version.toString()));
        ledgers.forEach((machine, position) -> data.put(LEDGER + machine, position.text()));
        return data;
    }
}
