package pibmo.recall.history.search;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import pibmo.recall.transcript.Role;

/** Sums up what the postings say about one conversation. */
final class Candidate {
    /**
     * One wording of a turn.
     *
     * @param share of the query's weight that it has
     * @param score how well it would serve as the hit
     */
    record Text(long conversation, long key, long units, double share, boolean hasPhrase, double score)
            implements Comparable<Text> {
        /** The best first. A tie goes by the keys, since the order of the texts is that of indexing. */
        @Override
        public int compareTo(Text other) {
            return score == other.score ? Long.compare(key, other.key) : Double.compare(other.score, score);
        }
    }

    final long conversation;

    /** Its best texts, the best first. */
    final List<Text> texts = new ArrayList<>();

    /** Those that it has anywhere. */
    long units;

    /** The greatest share of the query that one of its texts has, and not by chance. */
    double bestShare;

    boolean hasPhrase;

    private final int mostTexts;
    private final int[] spokenTurns;
    private double bestSpoken;
    private double bestTool;

    Candidate(long conversation, int unitCount, int mostTexts) {
        this.conversation = conversation;
        this.mostTexts = mostTexts;
        spokenTurns = new int[unitCount];
    }

    void count(Role role, long unitsOfText, double share, double strength, boolean phrase) {
        units |= unitsOfText;
        bestShare = Scores.isByDesign(role, Long.bitCount(unitsOfText), share, strength)
                ? Math.max(bestShare, share)
                : bestShare;
        hasPhrase |= phrase;
        if (!role.isSpoken()) {
            bestTool = Math.max(bestTool, strength);
            return;
        }
        bestSpoken = Math.max(bestSpoken, strength);
        for (long rest = unitsOfText; rest != 0; rest &= rest - 1) {
            spokenTurns[Long.numberOfTrailingZeros(rest)]++;
        }
    }

    boolean mayTake(double score) {
        return texts.size() < mostTexts || score >= texts.get(texts.size() - 1).score;
    }

    void take(Text text) {
        int place = Collections.binarySearch(texts, text);
        texts.add(place < 0 ? -place - 1 : place, text);
        if (texts.size() > mostTexts) {
            texts.remove(mostTexts);
        }
    }

    /** Takes the length of its dialogue beside the usual one. */
    double score(Weights weights, double relativeLength) {
        double dialogue = 0;
        for (int unit = 0; unit < spokenTurns.length; unit++) {
            dialogue += weights.shareOf(unit) * Scores.inDialogue(spokenTurns[unit], relativeLength);
        }
        return Scores.ofConversation(bestSpoken, bestTool, dialogue);
    }
}
