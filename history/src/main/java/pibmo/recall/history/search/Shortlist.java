package pibmo.recall.history.search;

import java.util.BitSet;
import java.util.List;
import pibmo.recall.history.store.Texts;
import pibmo.recall.transcript.Role;

/**
 * Picks the texts that are worth a closer look. Finding out whose a text is costs far more than finding the text, and a
 * common word is in most texts.
 */
final class Shortlist {
    private static final int STEPS = 4096;

    /** What each text promises, in steps, and 0 for one that has no unit. */
    private final short[] promises;

    private final BitSet matching = new BitSet();
    private final int[] textsByStep = new int[STEPS + 1];

    /** The roles are looked up only if there are more matches than {@code fewest}, the least that is asked for. */
    Shortlist(Texts texts, Texts.Matches[] byUnit, Texts.Matches phrase, Weights weights, long fewest) {
        promises = new short[texts.limit()];
        for (int unit = 0; unit < byUnit.length; unit++) {
            add(byUnit[unit], weights.shareOf(unit));
        }
        if (matching.cardinality() > fewest) {
            for (Role role : List.of(Role.USER, Role.ASSISTANT, Role.MEMORY)) {
                favour(texts.of(role), Scores.weightOf(role) / Scores.weightOf(Role.TOOL_OUTPUT));
            }
        }
        for (int at = 0; at < phrase.size(); at++) {
            promises[phrase.text(at)] += (short) (STEPS / 2);
        }
        for (int text = matching.nextSetBit(0); text >= 0; text = matching.nextSetBit(text + 1)) {
            textsByStep[promises[text]]++;
        }
    }

    /** The best texts, in the order of their numbers. Equal ones are all in or all out, so there may be more than asked for. */
    int[] best(long count) {
        int lowest = STEPS + 1;
        int size = 0;
        while (lowest > 1 && size < count) {
            size += textsByStep[--lowest];
        }
        int[] best = new int[size];
        for (int text = matching.nextSetBit(0), found = 0; found < size; text = matching.nextSetBit(text + 1)) {
            if (promises[text] >= lowest) {
                best[found++] = text;
            }
        }
        return best;
    }

    /** The units together fill a third of the steps, which leaves room for the role and the phrase. */
    private void add(Texts.Matches matches, double share) {
        for (int at = 0; at < matches.size(); at++) {
            matching.set(matches.text(at));
            promises[matches.text(at)] +=
                    (short) (1 + Scores.ofWords(share, share * matches.strength(at)) * (STEPS / 3.0));
        }
    }

    private void favour(Texts.Matches texts, double factor) {
        for (int at = 0; at < texts.size(); at++) {
            promises[texts.text(at)] = (short) (promises[texts.text(at)] * factor);
        }
    }
}
