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

    private final Map<Long, Group> groups = new HashMap<>();

    Candidates(Texts texts, Query query, Scope scope, long turns) {
        Texts.Matches[] byUnit = new Texts.Matches[query.units().size()];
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
        gather(
                texts.cursor(),
                byUnit,
                hasPhrase ? texts.withWords(query.sequence(), List.of(), scope.texts()) : new Texts.Matches());
    }

    /** The most promising first. */
    List<Group> groups() {
        List<Group> all = new ArrayList<>(groups.values());
        for (Group group : all) {
            group.promise = Scores.ofGroup(group.texts.get(0).score, weights.share(group.units), group.matches);
        }
        all.sort((one, other) -> one.promise == other.promise
                ? Long.compare(one.conversation, other.conversation)
                : Double.compare(other.promise, one.promise));
        return all;
    }

    /** Walks all the lists together, text by text. */
    private void gather(Texts.Cursor cursor, Texts.Matches[] byUnit, Texts.Matches phrase) {
        int[] places = new int[byUnit.length];
        int phrasePlace = 0;
        Group group = null;
        for (int text = next(byUnit, places); text != Integer.MAX_VALUE; text = next(byUnit, places)) {
            long units = 0;
            double share = 0;
            double strength = 0;
            for (int unit = 0; unit < byUnit.length; unit++) {
                if (byUnit[unit].text(places[unit]) == text) {
                    units |= 1L << unit;
                    share += weights.shareOf(unit);
                    strength += weights.shareOf(unit) * byUnit[unit].strength(places[unit]++);
                }
            }
            while (phrase.text(phrasePlace) < text) {
                phrasePlace++;
            }
            cursor.moveTo(text);
            if (group == null || group.conversation != cursor.conversation()) {
                group = groups.computeIfAbsent(cursor.conversation(), Group::new);
            }
            double score = Scores.ofText(
                    cursor.role(), share, strength, units == weights.all(), phrase.text(phrasePlace) == text);
            group.units |= units;
            group.matches += share > 0.6 ? 1 : 0;
            if (group.mayTake(score)) {
                group.take(new Text(cursor.key(), units, score));
            }
        }
    }

    private static int next(Texts.Matches[] byUnit, int[] places) {
        int lowest = Integer.MAX_VALUE;
        for (int unit = 0; unit < byUnit.length; unit++) {
            lowest = Math.min(lowest, byUnit[unit].text(places[unit]));
        }
        return lowest;
    }
}
