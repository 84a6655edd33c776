package pibmo.recall.history.search;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import pibmo.recall.history.index.Scope;
import pibmo.recall.history.store.Texts;

/** Finds what the postings alone say: which texts and conversations have which units, and which have the phrase. */
final class Candidates {
    private static final int TEXTS_PER_CONVERSATION = 3;

    /** How many texts are looked at for each conversation that is wanted. */
    private static final int TEXTS_PER_WANTED = 128;

    /** Looking at so many costs too little to save. */
    private static final int FEWEST_TEXTS = 16_000;

    /** A conversation, with its most promising texts first. */
    static final class Group {
        final long conversation;
        final List<Text> texts = new ArrayList<>(TEXTS_PER_CONVERSATION + 1);
        long units;

        /** The texts that have most of the query. */
        int matches;

        private double promise;

        private Group(long conversation) {
            this.conversation = conversation;
        }

        private boolean mayTake(double score) {
            return texts.size() < TEXTS_PER_CONVERSATION || score >= texts.get(texts.size() - 1).score;
        }

        /** A tie goes by the keys, since the order of the texts is that of indexing. */
        private void take(Text text) {
            int place = texts.size();
            while (place > 0
                    && (text.score > texts.get(place - 1).score
                            || (text.score == texts.get(place - 1).score && text.key < texts.get(place - 1).key))) {
                place--;
            }
            texts.add(place, text);
            if (texts.size() > TEXTS_PER_CONVERSATION) {
                texts.remove(TEXTS_PER_CONVERSATION);
            }
        }
    }

    /** One wording of a turn. */
    record Text(long key, long units, double score) {}

    final Weights weights;

    /** The units that are in no text at all. */
    final long unknown;

    private final Texts texts;
    private final Texts.Matches[] byUnit;
    private final Texts.Matches phrase;

    Candidates(Texts texts, Query query, Scope scope, long turns) {
        this.texts = texts;
        byUnit = new Texts.Matches[query.units().size()];
        double[] each = new double[byUnit.length];
        long absent = 0;
        for (int number = 0; number < byUnit.length; number++) {
            Query.Unit unit = query.units().get(number);
            byUnit[number] = unit.findIn(texts, scope);
            each[number] = Weights.of(unit, byUnit[number].size(), turns);
            absent |= byUnit[number].size() == 0 ? 1L << number : 0;
        }
        weights = new Weights(each);
        unknown = absent;
        boolean hasPhrase = unknown == 0
                && query.sequence().size() > query.units().get(0).parts().size();
        phrase = hasPhrase ? texts.withWords(query.sequence(), List.of(), scope.texts()) : new Texts.Matches();
    }

    /** The most promising first: at least so many, if there are. */
    List<Group> groups(long wanted) {
        List<Group> groups = gather(wanted);
        for (Group group : groups) {
            group.promise = Scores.ofGroup(group.texts.get(0).score, weights.share(group.units), group.matches);
        }
        groups.sort((one, other) -> one.promise == other.promise
                ? Long.compare(one.conversation, other.conversation)
                : Double.compare(other.promise, one.promise));
        return groups;
    }

    /** The units that a conversation has anywhere, also in texts that were not on the shortlist. */
    long unitsOf(Group group) {
        long units = group.units;
        if ((units | unknown) != weights.all()) {
            Texts.Matches own = texts.of(group.conversation);
            for (int unit = 0; unit < byUnit.length; unit++) {
                units |= byUnit[unit].hasAnyOf(own) ? 1L << unit : 0;
            }
        }
        return units;
    }

    private List<Group> gather(long wanted) {
        long count = Math.max(FEWEST_TEXTS, wanted * TEXTS_PER_WANTED);
        Shortlist shortlist = new Shortlist(texts, byUnit, phrase, weights, count);
        while (true) {
            int[] best = shortlist.best(count);
            List<Group> groups = gather(best);
            if (groups.size() >= wanted || best.length < count) {
                return groups;
            }
            // A few long conversations have filled the list.
            count *= 8;
        }
    }

    private List<Group> gather(int[] chosen) {
        Map<Long, Group> groups = new HashMap<>();
        Texts.Cursor cursor = texts.cursor();
        for (int text : chosen) {
            long units = 0;
            double share = 0;
            double strength = 0;
            for (int unit = 0; unit < byUnit.length; unit++) {
                int place = byUnit[unit].placeOf(text);
                if (place >= 0) {
                    units |= 1L << unit;
                    share += weights.shareOf(unit);
                    strength += weights.shareOf(unit) * byUnit[unit].strength(place);
                }
            }
            cursor.moveTo(text);
            Group group = groups.computeIfAbsent(cursor.conversation(), Group::new);
            double score =
                    Scores.ofText(cursor.role(), share, strength, units == weights.all(), phrase.placeOf(text) >= 0);
            group.units |= units;
            group.matches += share > 0.6 ? 1 : 0;
            if (group.mayTake(score)) {
                group.take(new Text(cursor.key(), units, score));
            }
        }
        return new ArrayList<>(groups.values());
    }
}
