package pibmo.recall.history.index;

import java.util.Comparator;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import pibmo.recall.history.files.ConversationName;
import pibmo.recall.history.store.ConversationRow;
import pibmo.recall.history.store.TurnLocation;
import pibmo.recall.history.store.TurnMerger;
import pibmo.recall.host.Failure;

/** Finds the conversation or the turn that a user has named. */
final class Lookup {
    private static final Pattern REF = Pattern.compile("(.+):([0-9a-fA-F]{8})");

    private Lookup() {}

    static boolean isRef(String typed) {
        return REF.matcher(typed.strip()).matches() && !typed.contains("/");
    }

    static SearchIndex.Target find(SearchIndex index, String typed, Consumer<String> warn) {
        Matcher ref = REF.matcher(typed.strip());
        ConversationName name = ConversationName.of(ref.matches() ? ref.group(1) : typed);
        List<ConversationRow> fitting = index.rowsNamed(name);
        if (ref.matches()) {
            Optional<SearchIndex.Target> turn = turnAmong(index, fitting, HexFormat.fromHexDigits(ref.group(2)));
            if (turn.isPresent()) {
                return turn.get();
            }
        }
        List<ConversationRow> found = name.among(fitting, ConversationRow::client, ConversationRow::id);
        if (found.isEmpty() || (ref.matches() && found.size() > 1)) {
            throw new Failure(
                    Failure.Kind.NOT_FOUND,
                    "the archive has no " + (ref.matches() ? "turn " : "conversation whose id starts with ") + typed
                            + ". \"recall search\" and \"recall list\" give refs and ids.");
        }
        if (found.size() > 1) {
            throw ConversationName.ambiguity(typed, found, ConversationRow::client, ConversationRow::id);
        }
        if (ref.matches()) {
            warn.accept("the conversation has no turn " + typed.strip()
                    + ", so it is opened at its start. \"recall search\" finds the turn by its words.");
        }
        return new SearchIndex.Target(index.conversation(found.get(0).key()), Optional.empty());
    }

    static List<SearchIndex.Target> all(SearchIndex index, String typed, int limit) {
        Matcher ref = REF.matcher(typed);
        List<ConversationRow> fitting = index.rowsNamed(ConversationName.of(ref.matches() ? ref.group(1) : typed));
        Optional<SearchIndex.Target> turn =
                ref.matches() ? turnAmong(index, fitting, HexFormat.fromHexDigits(ref.group(2))) : Optional.empty();
        return turn.map(List::of)
                .orElseGet(() -> fitting.stream()
                        .limit(limit)
                        .map(row -> new SearchIndex.Target(index.conversation(row.key()), Optional.empty()))
                        .toList());
    }

    private static Optional<SearchIndex.Target> turnAmong(SearchIndex index, List<ConversationRow> rows, int ref) {
        Optional<SearchIndex.Target> former = Optional.empty();
        for (ConversationRow row : rows) {
            List<TurnLocation> turns = index.turns(row.key(), hash -> true);
            for (TurnLocation turn : turns) {
                if (turn.ref() == ref) {
                    return Optional.of(new SearchIndex.Target(index.conversation(row.key()), Optional.of(turn)));
                }
            }
            former = former.or(() -> byFormerRef(row.id(), turns, ref)
                    .map(turn -> new SearchIndex.Target(index.conversation(row.key()), Optional.of(turn))));
        }
        return former;
    }

    /** The first release counted a subagent's messages on from its parent's equal ones, file by file. */
    private static Optional<TurnLocation> byFormerRef(String session, List<TurnLocation> turns, int ref) {
        Map<Long, Integer> said = new HashMap<>();
        return turns.stream()
                .sorted(Comparator.comparing(TurnLocation::agent))
                .filter(turn -> Long.hashCode(
                                TurnMerger.idOf(session, turn.hash(), said.merge(turn.hash(), 1, Integer::sum) - 1))
                        == ref)
                .findFirst();
    }
}
