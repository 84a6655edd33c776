package pibmo.recall.history.search;

import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import pibmo.recall.history.index.Conversation;
import pibmo.recall.history.index.Filter;
import pibmo.recall.history.index.Scope;
import pibmo.recall.history.index.SearchIndex;
import pibmo.recall.history.store.ConversationRow;

/** Puts the candidates in order, and only then judges which of them have enough evidence to be hits. */
record Ranking(SearchIndex index, Candidates candidates, Scope scope, Hints hints, Set<Long> excluded) {
    /** A conversation's length is looked up only for the best of them: at least these, and three times the number wanted. */
    private static final int FEWEST_WEIGHED = 30;

    /** A candidate in its place. */
    record Ranked(Candidate candidate, boolean isHit) {}

    /** The time decides between equal ones, the latest first. */
    private record Scored(Candidate candidate, double score, double rank, long time) implements Comparable<Scored> {
        @Override
        public int compareTo(Scored other) {
            int order = Double.compare(other.rank, rank);
            order = order != 0 ? order : Long.compare(other.time, time);
            return order != 0 ? order : Long.compare(candidate.conversation, other.candidate.conversation);
        }
    }

    /** The hits, and then the others. */
    List<Ranked> best(int wanted) {
        int weighed = Math.max(FEWEST_WEIGHED, 3 * wanted);
        if (hints.any()) {
            // Reads all rows at once, rather than one for each candidate.
            index.rows(Filter.NONE);
        }
        List<Scored> scored = candidates.within(scope, wanted).stream()
                .filter(candidate -> !excluded.contains(candidate.conversation))
                .map(candidate -> scored(candidate, 1, 0))
                .sorted()
                .map(Scored::candidate)
                .filter(candidate -> !isExcludedByRelative(candidate.conversation))
                .limit(weighed)
                .filter(candidate -> index.replacementOf(candidate.conversation).isEmpty())
                .flatMap(candidate -> weighed(candidate).stream())
                .sorted()
                .toList();
        double best = scored.stream()
                .filter(this::hasEvidence)
                .mapToDouble(Scored::score)
                .max()
                .orElse(Double.MAX_VALUE);
        // Whatever ranks above a hit is one too, so that judging never undoes the order.
        double lowest = scored.stream()
                .filter(one -> hasEvidence(one) || (mayBeHit(one.candidate) && Scores.isAsGood(one.score, best)))
                .mapToDouble(Scored::rank)
                .min()
                .orElse(Double.MAX_VALUE);
        return scored.stream()
                .map(one ->
                        new Ranked(one.candidate, hasEvidence(one) || (mayBeHit(one.candidate) && one.rank >= lowest)))
                .sorted(Comparator.comparing(ranked -> !ranked.isHit))
                .toList();
    }

    /** What a conversation only repeats from another counts for that one. */
    private Optional<Scored> weighed(Candidate candidate) {
        ConversationRow row = index.row(candidate.conversation);
        Optional<Candidate> own = Optional.of(candidate);
        if (!row.links().copied().equals(ConversationRow.Copied.NONE)) {
            Set<Long> keys = index.textsOf(row.key(), turn -> true);
            own = candidates.of(row.key(), text -> scope.admits(text) && keys.contains(text.key()));
        }
        return own.map(found -> scored(found, row.spoken() / index.usualSpoken(), row.last()));
    }

    private Scored scored(Candidate candidate, double relativeLength, long time) {
        double score = candidate.score(candidates.weights, relativeLength);
        double favour = hints.any() ? hints.favour(index, index.row(candidate.conversation)) : 1;
        return new Scored(candidate, score, Scores.rank(score, favour, candidate.hasPhrase), time);
    }

    private boolean hasEvidence(Scored one) {
        Candidate candidate = one.candidate;
        return candidate.hasPhrase
                || (hasRequired(candidate) && Scores.isEvidence(candidate.bestShare, candidates.unknown != 0))
                || (mayBeHit(candidate)
                        && Scores.isBeyondChance(
                                one.score,
                                candidates.weights,
                                index.size(Filter.NONE).turns()));
    }

    private boolean mayBeHit(Candidate candidate) {
        return candidates.unknown == 0
                && hasRequired(candidate)
                && Scores.hasEnough(candidates.weights.share(candidate.units));
    }

    private boolean hasRequired(Candidate candidate) {
        return (candidates.query.required() & ~candidate.units) == 0;
    }

    private boolean isExcludedByRelative(long conversation) {
        if (excluded.isEmpty()) {
            return false;
        }
        Conversation top = index.topOf(conversation);
        return excluded.contains(top.number())
                || index.childrenOf(top).stream().anyMatch(child -> excluded.contains(child.number()));
    }
}
