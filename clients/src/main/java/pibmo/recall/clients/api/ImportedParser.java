package pibmo.recall.clients.api;

import java.io.IOException;
import java.nio.channels.SeekableByteChannel;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiPredicate;
import java.util.stream.IntStream;
import pibmo.recall.agent.source.Imports;
import pibmo.recall.transcript.Event;
import pibmo.recall.transcript.Mark;
import pibmo.recall.transcript.ParsedRecord;
import pibmo.recall.transcript.Parser;
import pibmo.recall.transcript.Role;
import pibmo.recall.transcript.SessionInfo;
import pibmo.recall.transcript.Text;
import pibmo.recall.transcript.Turn;
import pibmo.recall.transcript.parse.JsonFileParser;
import pibmo.recall.transcript.parse.JsonValue;
import pibmo.recall.transcript.parse.ParseState;

/**
 * Parses an imported conversation, whose file has the rows of every export in the order of their import. The newest
 * export decides, wherever its rows stand. Any new row can change the live branch, so the file is always read whole: once
 * for the tree, and then a message at a time.
 */
public record ImportedParser(String conversation, ImportedRecords records) implements Parser {
    /**
     * One line about a message.
     *
     * @param exported when its conversation was last updated, in the export that had this line
     */
    private record Line(long offset, long exported, Optional<String> parent, long time) {}

    @Override
    public Checkpoint parse(SeekableByteChannel file, Checkpoint from, Sink sink) throws IOException {
        Outline outline = new Outline();
        readLines(file, 0, outline::take);
        MessageTree tree = outline.tree();
        long time = millisecondsOf(outline.summary.created());
        String title = Text.clean(outline.summary.title());
        List<Turn> titles = title.isEmpty()
                ? List.of()
                : List.of(Turn.of(Role.TITLE, "", title).copiedWithin(Turn.ANY_TIME));
        boolean goOn = sink.accept(record(time, title, titles, false));
        for (String id : tree.inOrder()) {
            if (!goOn) {
                break;
            }
            List<Line> lines = outline.linesOf(id);
            time = timeOf(lines) == 0 ? time : timeOf(lines);
            List<Turn> turns = turnsOf(file, id, lines).stream()
                    .map(turn -> turn.withIf(!tree.isLive(id), Mark.REWOUND))
                    .toList();
            // The start of a tree and hidden messages have no time, and often no turn.
            goOn = sink.accept(record(time, "", turns, !turns.isEmpty() || timeOf(lines) != 0));
        }
        return Checkpoint.START;
    }

    @Override
    public boolean readsFromStart() {
        return true;
    }

    private List<Turn> turnsOf(SeekableByteChannel file, String id, List<Line> newestFirst) throws IOException {
        List<Turn> turns = new ArrayList<>();
        for (Line line : newestFirst) {
            readLines(file, line.offset, (offset, value) -> {
                addOlder(records.turns(conversation + "/", id, value.get("row")), turns);
                return false;
            });
        }
        return turns;
    }

    /** Adds what newer exports lack or have cut short. A text that they have replaced counts as rewound. */
    private static void addOlder(List<Turn> older, List<Turn> turns) {
        List<Turn> missing = new ArrayList<>();
        for (Turn turn : older.stream()
                .filter(one -> !one.text().isEmpty() || one.failed())
                .toList()) {
            int at = IntStream.range(0, turns.size())
                    .filter(place -> isSameStep(turns.get(place), turn))
                    .max()
                    .orElse(-1);
            if (at < 0) {
                missing.add(turn);
            } else if (turn.text().contains(turns.get(at).text())) {
                turns.set(at, turn.text().length() > turns.get(at).text().length() ? turn : turns.get(at));
            } else if (!turns.get(at).text().contains(turn.text())
                    && turns.stream().noneMatch(newer -> newer.hash() == turn.hash())) {
                missing.add(turn.with(Mark.REWOUND));
            }
        }
        turns.addAll(0, missing);
    }

    private static boolean isSameStep(Turn one, Turn other) {
        return one.role() == other.role() && one.call() == other.call();
    }

    private ParsedRecord record(long time, String title, List<Turn> turns, boolean substantial) {
        SessionInfo.TitleRank rank = title.isEmpty() ? SessionInfo.TitleRank.NONE : SessionInfo.TitleRank.MADE;
        List<Event> events = new ArrayList<>();
        events.add(new SessionInfo(conversation, "", "", false, "", "", "", time, title, rank, List.of(), 0));
        events.addAll(turns);
        return new ParsedRecord(0, events, substantial, false);
    }

    /** Gives each line and its offset to {@code each}, for as long as that says to go on. */
    private void readLines(SeekableByteChannel file, long from, BiPredicate<Long, JsonValue> each) throws IOException {
        JsonValue[] last = {JsonValue.NOTHING};
        new JsonFileParser(
                        JsonFileParser.Form.LINES,
                        (value, state, turns) -> last[0] = value,
                        () -> new ParseState(conversation, ""))
                .parse(file, Checkpoint.at(from), record -> each.test(record.offset(), last[0]));
    }

    private static long timeOf(List<Line> lines) {
        return lines.stream()
                .mapToLong(Line::time)
                .filter(time -> time != 0)
                .findFirst()
                .orElse(0);
    }

    /** Keeps the fraction of a second, which may be all that orders two messages. */
    private static long millisecondsOf(JsonValue stamp) {
        ParseState state = new ParseState("", "");
        state.timed(stamp);
        return stamp.value() instanceof Number seconds && state.time() > seconds.longValue() && state.time() > 0
                ? Math.round(seconds.doubleValue() * 1000)
                : state.time();
    }

    /** Collects all but the messages' texts. */
    private final class Outline {
        private final Map<String, List<Line>> messages = new LinkedHashMap<>();
        private ImportedRecords.Summary summary = records.summary(JsonValue.NOTHING);
        private long exported;

        /** An import writes a conversation's own row before its messages. */
        boolean take(long offset, JsonValue line) {
            JsonValue row = line.get("row");
            if (line.text("table").equals(Imports.CONVERSATION)) {
                ImportedRecords.Summary found = records.summary(row);
                exported = millisecondsOf(found.updated());
                summary = exported >= millisecondsOf(summary.updated()) ? found : summary;
            } else if (line.text("table").equals(Imports.MESSAGE)
                    && !line.text("key").isEmpty()) {
                messages.computeIfAbsent(line.text("key"), id -> new ArrayList<>(1))
                        .add(new Line(offset, exported, records.parent(row), millisecondsOf(records.time(row))));
            }
            return true;
        }

        /** The newest first. */
        List<Line> linesOf(String id) {
            return messages.getOrDefault(id, List.of()).stream()
                    .sorted(Comparator.comparingLong(Line::exported)
                            .thenComparingLong(Line::offset)
                            .reversed())
                    .toList();
        }

        MessageTree tree() {
            List<MessageTree.Message> all = new ArrayList<>();
            for (String id : messages.keySet()) {
                List<Line> lines = linesOf(id);
                all.add(new MessageTree.Message(
                        id, lines.stream().flatMap(line -> line.parent.stream()).toList(), timeOf(lines)));
            }
            return new MessageTree(all, summary.lastMessage());
        }
    }
}
