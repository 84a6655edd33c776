package pibmo.recall.history.search;

import java.sql.SQLException;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.LongPredicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import pibmo.recall.agent.json.JsonObject;
import pibmo.recall.history.index.Conversation;
import pibmo.recall.history.index.Filter;
import pibmo.recall.history.index.Library;
import pibmo.recall.history.index.Place;
import pibmo.recall.history.index.TurnId;
import pibmo.recall.host.Host;

/** The conversations that edited, read or mentioned a file. */
public final class FileHistory {
    private static final int MOST_MENTIONS = 20_000;
    private static final int LOOKS_PER_CONVERSATION = 200;

    /** The strongest comes first. */
    public enum How {
        EDITED,
        READ,
        MENTIONED
    }

    /** A conversation's strongest dealing with the file. */
    public record Dealing(Conversation conversation, How how, Place turn, String ref, String path) {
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
    public static List<Dealing> of(Library library, String suffix, Filter filter) throws SQLException {
        LongPredicate admitted = library.admitted(filter);
        Map<Long, Dealing> dealings = new HashMap<>();
        for (Library.Touch touch : library.touchesOf(suffix)) {
            if (admitted.test(touch.turn())) {
                note(
                        library,
                        dealings,
                        library.turn(touch.turn()),
                        touch.edited() ? How.EDITED : How.READ,
                        touch.path());
            }
        }
        String name = suffix.substring(suffix.lastIndexOf('/') + 1);
        String match = Query.of(suffix.startsWith("/") ? name : suffix).units().stream()
                .map(Query.Unit::match)
                .collect(Collectors.joining(" AND "));
        long[] ids = match.isEmpty() ? new long[0] : library.postings(match, admitted, MOST_MENTIONS);
        Arrays.sort(ids);
        Map<Long, Integer> looks = new HashMap<>();
        dealings.keySet().forEach(known -> looks.put(known, LOOKS_PER_CONVERSATION));
        for (long id : ids) {
            if (looks.merge(TurnId.conversation(id), 1, Integer::sum) <= LOOKS_PER_CONVERSATION) {
                Conversation top = library.topOf(TurnId.conversation(id));
                Place turn = library.turn(id);
                if (!dealings.containsKey(top.number())
                        && mentions(library.texts(List.of(turn), false).getOrDefault(id, ""), suffix, top.cwd())) {
                    note(library, dealings, turn, How.MENTIONED, suffix);
                    looks.put(turn.conversation(), LOOKS_PER_CONVERSATION);
                }
            }
        }
        return dealings.values().stream()
                .sorted(Comparator.comparing(dealing -> dealing.turn().time()))
                .toList();
    }

    /** A conversation names the files of its own folder from there. */
    private static boolean mentions(String text, String suffix, String cwd) {
        String name = !cwd.isEmpty() && suffix.startsWith(cwd + "/") ? suffix.substring(cwd.length() + 1) : suffix;
        return Pattern.compile("(?<![\\w.-])" + Pattern.quote(name) + "(?![\\w-]|\\.\\w)")
                .matcher(text)
                .find();
    }

    private static void note(Library library, Map<Long, Dealing> dealings, Place turn, How how, String path)
            throws SQLException {
        Conversation top = library.topOf(turn.conversation());
        Dealing dealing = new Dealing(
                top, how, turn, library.conversation(turn.conversation()).ref(turn), path);
        dealings.merge(
                top.number(), dealing, (earlier, later) -> later.how().compareTo(earlier.how()) < 0 ? later : earlier);
    }
}
