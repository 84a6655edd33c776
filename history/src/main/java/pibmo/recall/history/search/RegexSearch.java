package pibmo.recall.history.search;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import pibmo.recall.history.index.Conversation;
import pibmo.recall.history.index.Filter;
import pibmo.recall.history.index.Scope;
import pibmo.recall.history.index.SearchIndex;
import pibmo.recall.history.store.ConversationRow;
import pibmo.recall.history.store.TurnLocation;
import pibmo.recall.host.Failure;
import pibmo.recall.transcript.Text;
import pibmo.recall.transcript.secrets.Secrets;

/** Finds a regular expression by reading the turns, the latest conversation first. It sees only masked text. */
final class RegexSearch {
    private static final int TURNS_AT_ONCE = 500;

    /** A pattern may look at each character of a turn this often. One that needs more is backtracking without end. */
    private static final long LOOKS_PER_CHARACTER = 2000;

    private static final long FEWEST_LOOKS = 10_000_000;

    /** A text that refuses to be looked at for ever. */
    private static final class Rationed implements CharSequence {
        private final String text;
        private long left;

        Rationed(String text) {
            this.text = text;
            left = FEWEST_LOOKS + LOOKS_PER_CHARACTER * Math.min(text.length(), 200_000L);
        }

        @Override
        public char charAt(int at) {
            if (--left < 0) {
                throw tooCostly();
            }
            return text.charAt(at);
        }

        @Override
        public int length() {
            return text.length();
        }

        @Override
        public CharSequence subSequence(int start, int end) {
            return text.subSequence(start, end);
        }

        @Override
        public String toString() {
            return text;
        }
    }

    private final SearchIndex index;
    private final Pattern pattern;

    RegexSearch(SearchIndex index, Pattern pattern) {
        this.index = index;
        this.pattern = pattern;
    }

    static Pattern compile(String typed) {
        try {
            // A leading ".*" changes nothing but the cost, which it squares.
            return Pattern.compile(
                    typed.replaceFirst("^\\.\\*\\??(?=[^+*?{])", ""),
                    Pattern.CASE_INSENSITIVE | Pattern.UNICODE_CASE | Pattern.MULTILINE);
        } catch (PatternSyntaxException e) {
            throw new Failure(
                    Failure.Kind.USAGE,
                    "the query is no regular expression: " + e.getDescription()
                            + ". Put a backslash before a sign that stands for itself, or search without regex.");
        }
    }

    /** One turn of each conversation, or every turn of the one that is named. */
    List<Hit> find(Filter filter, Optional<Conversation> within, int limit) {
        Scope scope = index.scope(filter);
        List<ConversationRow> rows = index.rows(filter).stream()
                .filter(row -> within.isEmpty()
                        ? index.replacementOf(row.key()).isEmpty()
                        : within.get().number() == row.topKey())
                .sorted(Comparator.comparingLong(ConversationRow::last)
                        .reversed()
                        .thenComparingLong(ConversationRow::key))
                .toList();
        List<Hit> hits = new ArrayList<>();
        Set<Long> shown = new HashSet<>();
        for (int at = 0; at < rows.size() && hits.size() < limit; at++) {
            ConversationRow row = rows.get(at);
            if (within.isPresent() || !shown.contains(row.topKey())) {
                List<TurnLocation> turns = index.turns(index.conversation(row.key())).stream()
                        .filter(turn -> turn.role().isSearched() && scope.admits(turn))
                        .sorted(Comparator.comparing(
                                turn -> within.isEmpty() && !turn.role().isSpoken()))
                        .toList();
                List<Hit> found = among(turns, within.isPresent() ? limit - hits.size() : 1);
                found.forEach(hit -> shown.add(row.topKey()));
                hits.addAll(found);
            }
        }
        return hits;
    }

    private List<Hit> among(List<TurnLocation> turns, int wanted) {
        List<Hit> hits = new ArrayList<>();
        for (int from = 0; from < turns.size() && hits.size() < wanted; from += TURNS_AT_ONCE) {
            List<TurnLocation> some = turns.subList(from, Math.min(turns.size(), from + TURNS_AT_ONCE));
            // Masking costs more than matching, so only a text that matches in clear is masked and matched again.
            Map<Long, String> texts = index.texts(some, true);
            for (TurnLocation turn : some) {
                String clear = texts.getOrDefault(turn.id(), "");
                if (hits.size() < wanted && matchIn(clear).isPresent()) {
                    String text = Secrets.mask(clear);
                    matchIn(text).ifPresent(match -> hits.add(hitOf(turn, text, match)));
                }
            }
        }
        return hits;
    }

    private Hit hitOf(TurnLocation turn, String text, Match match) {
        List<String> marks = List.of(Text.head(text.substring(match.start(), match.end()), Match.SNIPPET)
                .split("\\s+", -1));
        return Hit.of(index, turn, new Hit.Excerpt(match.snippet(text), match.start(), marks), "the pattern", "");
    }

    private Optional<Match> matchIn(String text) {
        try {
            Matcher found = pattern.matcher(new Rationed(text));
            return !text.isEmpty() && found.find()
                    ? Optional.of(new Match(1, 1, true, true, found.start(), found.end()))
                    : Optional.empty();
        } catch (StackOverflowError e) {
            throw tooCostly();
        }
    }

    private static Failure tooCostly() {
        return new Failure(
                Failure.Kind.USAGE,
                "the pattern takes too long on a long turn. Avoid a repeated group that can match in many ways, such as"
                        + " (a+)+ or (.|\\n)*, and start the pattern with fixed text.");
    }
}
