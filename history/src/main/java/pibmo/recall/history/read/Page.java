package pibmo.recall.history.read;

import java.util.AbstractList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.IntStream;
import pibmo.recall.agent.json.JsonObject;
import pibmo.recall.history.index.SearchIndex;
import pibmo.recall.history.store.TurnLocation;
import pibmo.recall.transcript.Mark;
import pibmo.recall.transcript.Role;
import pibmo.recall.transcript.Text;

/**
 * Holds some turns of a dialogue, within a budget of characters.
 *
 * @param first the place of the first in the dialogue
 */
public record Page(Dialogue dialogue, int first, List<Shown> turns) {
    /** What a turn costs beyond its text. */
    private static final int HEADING = 60;

    private static final int LEAST_SHARE = 80;
    private static final int READ_AT_ONCE = 16;
    private static final int WHOLE_AT_ONCE = 200;

    /**
     * A turn, perhaps only in part.
     *
     * @param skipped the characters before {@code text}, and {@code cut} those after it
     */
    public record Shown(Dialogue.Entry entry, String text, int skipped, int cut) {
        public TurnLocation turn() {
            return entry.turn();
        }

        public String ref() {
            return entry.ref();
        }

        public JsonObject toJson() {
            TurnLocation turn = turn();
            return new JsonObject()
                    .put("ref", ref())
                    .put("role", turn.role().id())
                    .put("time", turn.time())
                    .put("tool", turn.tool().isEmpty() ? null : turn.tool())
                    .put("subagent", turn.agent().isEmpty() ? null : turn.agent())
                    .put("failed", turn.failed())
                    .put("refused", turn.has(Mark.REFUSED))
                    .put("rewound", turn.has(Mark.REWOUND))
                    .put("call_ref", entry.call().isEmpty() ? null : entry.call())
                    .put("text", text)
                    .put("skipped_chars", skipped)
                    .put("cut_chars", cut);
        }
    }

    /**
     * How much to show.
     *
     * @param offset the characters to skip in the turn that is the focus
     */
    public record Limits(int characters, int offset, boolean reveal) {}

    /** Grows from the focus towards both ends of a range of the dialogue, until the budget is spent. */
    public static Page of(
            SearchIndex index, Dialogue dialogue, int from, int focus, int to, boolean favourFocus, Limits limits) {
        List<Integer> order = IntStream.range(from, to)
                .boxed()
                .sorted(Comparator.comparingInt(at -> Math.abs(at - focus)))
                .toList();
        SortedMap<Integer, Shown> shown = new TreeMap<>();
        Map<Long, String> texts = Map.of();
        int left = limits.characters();
        for (int count = 0; count < order.size() && (count == 0 || left > HEADING + LEAST_SHARE); count++) {
            if (count % READ_AT_ONCE == 0) {
                texts = index.texts(
                        order.stream()
                                .skip(count)
                                .limit(READ_AT_ONCE)
                                .map(at -> dialogue.entries().get(at).turn())
                                .toList(),
                        limits.reveal());
            }
            Dialogue.Entry entry = dialogue.entries().get(order.get(count));
            String text = texts.getOrDefault(entry.turn().id(), SearchIndex.OUT_OF_REACH);
            boolean isFavoured = count == 0 && favourFocus;
            int skipped = Text.head(text, isFavoured ? limits.offset() : 0).length();
            int share = order.size() == 1
                    ? left
                    : isFavoured
                            ? left * 2 / 3
                            : limits.characters() / (isSpeech(entry.turn().role()) ? 4 : 16);
            // A cut that saves less than its own notice is none.
            int most = text.length() - skipped <= share + LEAST_SHARE
                    ? left
                    : Math.min(left, Math.max(share, LEAST_SHARE));
            String part = Text.head(text.substring(skipped), most);
            shown.put(order.get(count), new Shown(entry, part, skipped, text.length() - skipped - part.length()));
            left -= part.length() + HEADING;
        }
        return new Page(dialogue, shown.isEmpty() ? 0 : shown.firstKey(), List.copyOf(shown.values()));
    }

    /** Every turn whole. The list reads them a few at a time, as it is gone through. */
    public static List<Shown> whole(SearchIndex index, Dialogue dialogue, boolean reveal) {
        return new AbstractList<>() {
            private Map<Long, String> texts = Map.of();
            private int batch = -1;

            @Override
            public Shown get(int at) {
                if (batch != at / WHOLE_AT_ONCE) {
                    batch = at / WHOLE_AT_ONCE;
                    List<Dialogue.Entry> entries = dialogue.entries()
                            .subList(batch * WHOLE_AT_ONCE, Math.min((batch + 1) * WHOLE_AT_ONCE, size()));
                    texts = index.texts(
                            entries.stream().map(Dialogue.Entry::turn).toList(), reveal);
                }
                Dialogue.Entry entry = dialogue.entries().get(at);
                return new Shown(entry, texts.getOrDefault(entry.turn().id(), SearchIndex.OUT_OF_REACH), 0, 0);
            }

            @Override
            public int size() {
                return dialogue.entries().size();
            }
        };
    }

    public int after() {
        return dialogue.entries().size() - first - turns.size();
    }

    /** The ref of the turn just before the page. */
    public Optional<String> previous() {
        return first > 0 ? Optional.of(dialogue.entries().get(first - 1).ref()) : Optional.empty();
    }

    public Optional<String> next() {
        return after() > 0
                ? Optional.of(dialogue.entries().get(first + turns.size()).ref())
                : Optional.empty();
    }

    private static boolean isSpeech(Role role) {
        return role == Role.USER || role == Role.ASSISTANT || role == Role.MEMORY;
    }
}
