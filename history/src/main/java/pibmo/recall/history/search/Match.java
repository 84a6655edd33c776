package pibmo.recall.history.search;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import pibmo.recall.history.words.Phrase;
import pibmo.recall.history.words.Terms;
import pibmo.recall.transcript.Text;

/**
 * Works out how one turn's text matches a query.
 *
 * @param units those that it has
 * @param near the weightiest set that it has within a few lines
 * @param exact whether it has all the query's words in their order, and {@code literal} whether also to the letter
 * @param start where the best part starts, and {@code end} where it ends
 */
record Match(long units, long near, boolean exact, boolean literal, int start, int end) {
    static final int SNIPPET = 200;

    private static final int NEAR = 240;

    private record Occurrence(int unit, int start, int end) {}

    private static final class Words implements Terms.Sink {
        private final Query query;
        private final Set<String> lastTerms = new HashSet<>();
        private final List<String> terms = new ArrayList<>();
        private final List<Integer> starts = new ArrayList<>();
        private final List<Occurrence> found = new ArrayList<>();
        private boolean hasOpen;
        private @Nullable Occurrence phrase;

        Words(Query query) {
            this.query = query;
            lastTerms.add(query.phrase().last());
            for (Unit unit : query.units()) {
                for (Phrase one : unit.phrases()) {
                    lastTerms.add(one.last());
                    hasOpen |= one.open();
                }
            }
        }

        @Override
        public void accept(String term, Terms.Kind kind, int start, int end) {
            if (kind == Terms.Kind.WORD) {
                terms.add(term);
                starts.add(start);
            }
            if (hasOpen || lastTerms.contains(term)) {
                for (int unit = 0; unit < query.units().size(); unit++) {
                    for (Phrase one : query.units().get(unit).phrases()) {
                        int from = startOf(one, term, kind, start);
                        if (from >= 0) {
                            found.add(new Occurrence(unit, from, end));
                        }
                    }
                }
                int from = phrase == null ? startOf(query.phrase(), term, kind, start) : -1;
                phrase = from < 0 ? phrase : new Occurrence(0, from, end);
            }
        }

        /** Where the phrase starts if it ends with this term, and otherwise -1. */
        private int startOf(Phrase wanted, String term, Terms.Kind kind, int start) {
            if (!wanted.endsIn(term)) {
                return -1;
            }
            if (wanted.terms().size() == 1) {
                return start;
            }
            int first = terms.size() - wanted.terms().size();
            return kind == Terms.Kind.WORD
                            && first >= 0
                            && terms.subList(first, terms.size() - 1).equals(wanted.leading())
                    ? starts.get(first)
                    : -1;
        }
    }

    static Match of(String text, Query query, Weights weights) {
        Words words = new Words(query);
        Terms.scan(text, words);
        Match best = closest(words.found, weights);
        boolean alone = query.units().size() == 1 && !query.isPhrase() && best.units != 0;
        if (words.phrase == null && !alone) {
            return best;
        }
        Matcher literal = Pattern.compile(
                        Stream.of(query.text().split("\\s+", -1))
                                .map(Pattern::quote)
                                .collect(Collectors.joining("\\s++")),
                        Pattern.CASE_INSENSITIVE)
                .matcher(text);
        if (literal.find()) {
            return new Match(weights.all(), weights.all(), true, true, literal.start(), literal.end());
        }
        return words.phrase == null
                ? new Match(weights.all(), weights.all(), true, false, best.start, best.end)
                : new Match(weights.all(), weights.all(), true, false, words.phrase.start(), words.phrase.end());
    }

    private static Match closest(List<Occurrence> found, Weights weights) {
        long all = 0;
        Match best = new Match(0, 0, false, false, 0, 0);
        double bestShare = 0;
        for (int last = 0; last < found.size(); last++) {
            all |= 1L << found.get(last).unit();
            long near = 0;
            int start = 0;
            for (int first = last;
                    first >= 0
                            && (first == last
                                    || found.get(last).end() - found.get(first).start() <= NEAR);
                    first--) {
                start = (near >> found.get(first).unit() & 1) == 0
                        ? found.get(first).start()
                        : start;
                near |= 1L << found.get(first).unit();
            }
            double share = near == best.near ? 0 : weights.share(near);
            if (share > bestShare) {
                bestShare = share;
                best = new Match(0, near, false, false, start, found.get(last).end());
            }
        }
        return new Match(all, best.near, false, false, best.start, best.end);
    }

    /** About two lines, centred on the match. */
    String snippet(String text) {
        int margin = Math.max(20, (SNIPPET - (end - start)) / 2);
        int from = Math.max(0, start - margin);
        int to = Math.min(text.length(), Math.min(end, start + NEAR + 60) + margin);
        int firstSpace = text.indexOf(' ', from);
        int lastSpace = text.lastIndexOf(' ', to);
        from = from > 0 && firstSpace >= 0 && firstSpace < start ? firstSpace : from;
        from += from < text.length() && Character.isLowSurrogate(text.charAt(from)) ? 1 : 0;
        to = to < text.length() && lastSpace >= end ? lastSpace : to;
        return (from > 0 ? "…" : "")
                + Text.head(text.substring(from), to - from)
                        .replaceAll("\\s+", " ")
                        .strip()
                + (to < text.length() ? "…" : "");
    }
}
