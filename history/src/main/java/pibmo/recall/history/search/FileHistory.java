package pibmo.recall.history.search;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;
import pibmo.recall.agent.json.JsonObject;
import pibmo.recall.history.index.Conversation;
import pibmo.recall.history.index.Filter;
import pibmo.recall.history.index.Scope;
import pibmo.recall.history.index.SearchIndex;
import pibmo.recall.history.index.ToolUse;
import pibmo.recall.history.store.Chunk;
import pibmo.recall.history.store.Matches;
import pibmo.recall.history.store.Texts;
import pibmo.recall.history.store.TurnLocation;
import pibmo.recall.history.words.Phrase;
import pibmo.recall.host.Host;
import pibmo.recall.transcript.Role;

/** Finds the conversations that edited, read or mentioned a file. */
public final class FileHistory {
    private static final int LOOKS_PER_CONVERSATION = 200;

    /** The strongest comes first. */
    public enum How {
        EDITED,
        READ,
        MENTIONED
    }

    /** A conversation's strongest dealing with the file. */
    public record Dealing(Conversation conversation, How how, TurnLocation turn, String ref, String path) {
        public JsonObject toJson() {
            return conversation
                    .toJson()
                    .put("how", how.name().toLowerCase(Locale.ROOT))
                    .put("time", turn.time())
                    .put("ref", ref)
                    .put("path", path);
        }
    }

    private FileHistory() {}

    /** What to look for when a person names a file: its full path, or its last names. */
    public static String suffixOf(Host host, String typed) {
        boolean isFull = typed.isEmpty() || typed.startsWith("/") || typed.startsWith("~") || typed.startsWith("../");
        return isFull ? host.path(typed).toString() : typed.replaceFirst("^\\./", "");
    }

    /** Takes a path, or its last names. The oldest comes first. */
    public static List<Dealing> of(SearchIndex index, String suffix, Filter filter) {
        Scope scope = index.scope(filter);
        Map<Long, Dealing> dealings = new TreeMap<>();
        for (ToolUse.Touch touch : index.toolUse().touchesOf(suffix)) {
            if (scope.admits(touch.turn())) {
                note(index, dealings, touch.turn(), touch.edited() ? How.EDITED : How.READ, touch.path());
            }
        }
        textsWithWordsOf(index, suffix.startsWith("/") ? Chunk.lastNameOf(suffix) : suffix, scope)
                .forEach((conversation, keys) -> {
                    Conversation top = index.topOf(conversation);
                    if (!dealings.containsKey(top.number())) {
                        index
                                .turnsWith(
                                        conversation,
                                        keys.stream().mapToLong(Long::longValue).toArray())
                                .values()
                                .stream()
                                .flatMap(List::stream)
                                .filter(turn -> turn.role() != Role.TITLE && scope.admits(turn))
                                .sorted(Comparator.comparing(TurnLocation::time).thenComparingLong(TurnLocation::id))
                                .limit(LOOKS_PER_CONVERSATION)
                                .filter(turn -> mentions(
                                        index.texts(List.of(turn), false).getOrDefault(turn.id(), ""),
                                        suffix,
                                        top.cwd()))
                                .findFirst()
                                .ifPresent(turn -> note(index, dealings, turn, How.MENTIONED, suffix));
                    }
                });
        return dealings.values().stream()
                .sorted(Comparator.comparing(dealing -> dealing.turn().time()))
                .toList();
    }

    /** The keys of the texts that have a name's words in a row, by their conversations. */
    private static Map<Long, List<Long>> textsWithWordsOf(SearchIndex index, String name, Scope scope) {
        Texts texts = index.words();
        Phrase words = Phrase.of(name);
        Matches matches = words.terms().isEmpty() ? new Matches() : texts.with(List.of(words));
        Texts.Cursor cursor = texts.cursor();
        Map<Long, List<Long>> keys = new TreeMap<>();
        for (int at = 0; at < matches.size(); at++) {
            cursor.moveTo(matches.text(at));
            if (scope.admits(cursor)) {
                keys.computeIfAbsent(cursor.conversation(), conversation -> new ArrayList<>())
                        .add(cursor.key());
            }
        }
        return keys;
    }

    /** A conversation names the files of its own folder from there. */
    private static boolean mentions(String text, String suffix, String cwd) {
        String name = !cwd.isEmpty() && suffix.startsWith(cwd + "/") ? suffix.substring(cwd.length() + 1) : suffix;
        return Pattern.compile("(?<![\\w.-])" + Pattern.quote(name) + "(?![\\w-]|\\.\\w)")
                .matcher(text)
                .find();
    }

    private static void note(SearchIndex index, Map<Long, Dealing> dealings, TurnLocation turn, How how, String path) {
        Conversation top = index.topOf(turn.conversation());
        Dealing dealing = new Dealing(
                top, how, turn, index.conversation(turn.conversation()).ref(turn), path);
        dealings.merge(
                top.number(), dealing, (earlier, later) -> later.how().compareTo(earlier.how()) < 0 ? later : earlier);
    }
}
