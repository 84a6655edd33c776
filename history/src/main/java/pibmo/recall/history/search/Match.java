package pibmo.recall.history.search;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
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
    private static final int NEAR = 240;

    private record Occurrence(int unit, int start, int end) {}

    private static final class Words implements Terms.Sink {
        private final Query query;
        private final Set<String> lastParts = new HashSet<>();
        private final boolean hasPrefix;
        private final List<String> terms = new ArrayList<>();
        private final List<Integer> starts = new ArrayList<>();
        private final List<Occurrence> found = new ArrayList<>();
        private @Nullable Occurrence phrase;

        Words(Query query) {
            this.query = query;
            for (Query.Unit unit : query.units()) {
                lastParts.addAll(unit.wholes());
                lastParts.add(unit.parts().get(unit.parts().size() - 1));
            }
            lastParts.add(query.sequence().get(query.sequence().size() - 1));
            hasPrefix = query.units().stream().anyMatch(Query.Unit::prefix);
        }

        @Override
        public void accept(String term, Terms.Kind kind, int start, int end) {
            if (kind == Terms.Kind.WORD) {
                terms.add(term);
                starts.add(start);
            }
            if (hasPrefix || lastParts.contains(term)) {
                for (int number = 0; number < query.units().size(); number++) {
                    note(number, term, kind, start, end);
                }
                if (phrase == null && kind == Terms.Kind.WORD && endsWith(query.sequence())) {
                    phrase = new Occurrence(
                            0, starts.get(starts.size() - query.sequence().size()), end);
                }
            }
        }

        private void note(int number, String term, Terms.Kind kind, int start, int end) {
            Query.Unit unit = query.units().get(number);
            if (unit.wholes().contains(term)
                    || (!unit.isCompound()
                            && (unit.prefix()
                                    ? term.startsWith(unit.parts().get(0))
                                    : term.equals(unit.parts().get(0))))) {
                found.add(new Occurrence(number, start, end));
            } else if (unit.isCompound() && kind == Terms.Kind.WORD && endsWith(unit.parts())) {
                found.add(new Occurrence(
                        number, starts.get(starts.size() - unit.parts().size()), end));
            }
        }

        private boolean endsWith(List<String> wanted) {
            return terms.size() >= wanted.size()
                    && terms.subList(terms.size() - wanted.size(), terms.size()).equals(wanted);
        }
    }

    static Match of(String text, Query query, Weights weights) {
        Words words = new Words(query);
        Terms.scan(text, words);
        Match best = closest(words.found, weights);
        int literal = text.indexOf(query.text());
        boolean alone = query.units().size() == 1
                && query.sequence().size() == query.units().get(0).parts().size()
                && best.units != 0;
        if (words.phrase == null && !alone) {
            return best;
        }
        int start = literal >= 0 ? literal : words.phrase != null ? words.phrase.start() : best.start;
        int end = literal >= 0 ? literal + query.text().length() : words.phrase != null ? words.phrase.end() : best.end;
        return new Match(weights.all(), weights.all(), true, literal >= 0, start, end);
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
        int margin = Math.max(20, (200 - (end - start)) / 2);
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
