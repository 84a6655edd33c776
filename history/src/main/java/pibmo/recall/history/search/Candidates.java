package pibmo.recall.history.search;

import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;
import pibmo.recall.history.index.Scope;
import pibmo.recall.history.store.Matches;
import pibmo.recall.history.store.Texts;
import pibmo.recall.transcript.Role;

/** Finds the conversations that have some of a query, from the postings alone. */
final class Candidates {
    private static final int TEXTS_PER_CONVERSATION = 4;

    /** How many of the tools' texts are looked at for each conversation that is wanted, and at the least. */
    private static final int TEXTS_PER_WANTED = 128;

    private static final int FEWEST_TEXTS = 8000;

    final Query query;
    final Weights weights;

    /** The units that are in no text at all. */
    final long unknown;

    private final Postings postings;
    private final Matches[] byUnit;
    private final Matches phrase;
    private final boolean isPasted;

    /** Takes the number of turns in the archive. */
    Candidates(Postings postings, Query query, long turns) {
        this.postings = postings;
        this.query = query;
        byUnit = new Matches[query.units().size()];
        double[] each = new double[byUnit.length];
        long absent = 0;
        for (int unit = 0; unit < byUnit.length; unit++) {
            byUnit[unit] = postings.of(query.units().get(unit));
            each[unit] = Weights.of(query.units().get(unit), byUnit[unit].size(), turns);
            absent |= byUnit[unit].size() == 0 ? 1L << unit : 0;
        }
        weights = new Weights(each);
        unknown = absent;
        phrase = postings.phraseOf(query);
        isPasted = query.isPasted();
    }

    /** At least so many, if there are. In no order. */
    Collection<Candidate> within(Scope scope, int wanted) {
        Shortlist shortlist = new Shortlist(postings, byUnit, phrase, weights);
        if (scope.admitsAll()) {
            int[] best = shortlist.best(Math.max(FEWEST_TEXTS, wanted * TEXTS_PER_WANTED));
            Collection<Candidate> found = gather(best, text -> true, TEXTS_PER_CONVERSATION);
            // Otherwise a few long conversations have filled the list.
            if (found.size() >= wanted || best.length == shortlist.size()) {
                return found;
            }
        }
        return gather(shortlist.all(), scope::admits, TEXTS_PER_CONVERSATION);
    }

    /** From all of one conversation's texts that are admitted, also those that were not on the shortlist. */
    Optional<Candidate> of(long conversation, Predicate<Texts.Cursor> admitted) {
        return of(conversation, admitted, TEXTS_PER_CONVERSATION);
    }

    Optional<Candidate> of(long conversation, Predicate<Texts.Cursor> admitted, int mostTexts) {
        return gather(postings.texts.of(conversation).texts(), admitted, mostTexts).stream()
                .findFirst();
    }

    private Collection<Candidate> gather(int[] chosen, Predicate<Texts.Cursor> admitted, int mostTexts) {
        Map<Long, Candidate> found = new HashMap<>();
        Matches.Walk[] walks = Stream.of(byUnit).map(Matches::walk).toArray(Matches.Walk[]::new);
        Matches.Walk phrases = phrase.walk();
        Texts.Cursor cursor = postings.texts.cursor();
        Candidate owner = null;
        for (int text : chosen) {
            cursor.moveTo(text);
            if (admitted.test(cursor)) {
                // A conversation's texts mostly follow each other.
                if (owner == null || owner.conversation != cursor.conversation()) {
                    owner = found.computeIfAbsent(
                            cursor.conversation(), key -> new Candidate(key, walks.length, mostTexts));
                }
                add(owner, cursor, text, walks, phrases.strengthOf(text) > 0);
            }
        }
        found.values().removeIf(candidate -> candidate.units == 0);
        return found.values();
    }

    private void add(Candidate owner, Texts.Cursor cursor, int text, Matches.Walk[] walks, boolean hasPhrase) {
        long units = 0;
        double share = 0;
        double strength = 0;
        for (int unit = 0; unit < walks.length; unit++) {
            float ofUnit = walks[unit].strengthOf(text);
            if (ofUnit > 0) {
                units |= 1L << unit;
                share += weights.shareOf(unit);
                strength += weights.shareOf(unit) * ofUnit;
            }
        }
        if (units != 0) {
            Role role = cursor.role();
            owner.count(role, units, share, strength, hasPhrase);
            double score = Scores.ofText(role, share, strength, hasPhrase, isPasted);
            if (owner.mayTake(score)) {
                owner.take(new Candidate.Text(owner.conversation, cursor.key(), units, share, hasPhrase, score));
            }
        }
    }
}
