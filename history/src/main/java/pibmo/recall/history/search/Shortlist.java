package pibmo.recall.history.search;

import java.util.BitSet;
import java.util.List;
import pibmo.recall.history.store.Matches;

/**
 * Picks the texts that are worth a closer look. Finding out whose a text is costs far more than finding the text, and a
 * common word is in most of what tools print.
 */
final class Shortlist {
    private static final int STEPS = 4096;

    private final Postings postings;
    private final Matches[] byUnit;
    private final Matches phrase;
    private final Weights weights;
    private final BitSet matching = new BitSet();

    Shortlist(Postings postings, Matches[] byUnit, Matches phrase, Weights weights) {
        this.postings = postings;
        this.byUnit = byUnit;
        this.phrase = phrase;
        this.weights = weights;
        for (Matches matches : byUnit) {
            for (int at = 0; at < matches.size(); at++) {
                matching.set(matches.text(at));
            }
        }
    }

    int size() {
        return matching.cardinality();
    }

    /** In the order of their numbers. */
    int[] all() {
        return numbersIn(matching);
    }

    /** Those that are spoken or have the phrase, and so many of the strongest others. Equal ones are all in or all out. */
    int[] best(int count) {
        if (size() <= count) {
            return all();
        }
        BitSet chosen = new BitSet();
        for (Matches sure : List.of(postings.spoken(), phrase)) {
            for (int at = 0; at < sure.size(); at++) {
                chosen.set(sure.text(at));
            }
        }
        chosen.and(matching);
        BitSet others = (BitSet) matching.clone();
        others.andNot(chosen);
        short[] steps = strengths();
        int[] textsByStep = new int[STEPS + 1];
        for (int text = others.nextSetBit(0); text >= 0; text = others.nextSetBit(text + 1)) {
            textsByStep[steps[text]]++;
        }
        int lowest = STEPS + 1;
        for (int taken = 0; lowest > 0 && taken < count; ) {
            taken += textsByStep[--lowest];
        }
        for (int text = others.nextSetBit(0); text >= 0; text = others.nextSetBit(text + 1)) {
            if (steps[text] >= lowest) {
                chosen.set(text);
            }
        }
        return numbersIn(chosen);
    }

    private short[] strengths() {
        short[] steps = new short[postings.texts.limit()];
        for (int unit = 0; unit < byUnit.length; unit++) {
            Matches matches = byUnit[unit];
            double most = weights.shareOf(unit) * STEPS;
            for (int at = 0; at < matches.size(); at++) {
                steps[matches.text(at)] += (short) (most * matches.strength(at));
            }
        }
        return steps;
    }

    private static int[] numbersIn(BitSet texts) {
        int[] numbers = new int[texts.cardinality()];
        for (int text = texts.nextSetBit(0), at = 0; text >= 0; text = texts.nextSetBit(text + 1)) {
            numbers[at++] = text;
        }
        return numbers;
    }
}
