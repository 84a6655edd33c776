package pibmo.recall.history.search;

import pibmo.recall.history.store.TurnLocation;
import pibmo.recall.transcript.Role;

/** Holds every formula of the ranking. A strength is a BM25 score as a share of the most that the query can give. */
final class Scores {
    /** What a tool's turn counts beside a spoken one. What is said explains, and what tools do or print mostly repeats. */
    private static final double TOOL_TURN = 0.6;

    /** What a conversation's best tool turn adds to its best turn. It tells work that was done from a mere mention. */
    private static final double TOOL_WEIGHT = 0.5;

    /** What its whole dialogue counts. That finds a topic whose words are spread over many turns. */
    private static final double DIALOGUE_WEIGHT = 0.7;

    /** More than all else can give, so that the exact phrase comes first. */
    private static final double PHRASE_BONUS = 10;

    /** BM25's usual k1 and b, for the whole dialogue. */
    private static final double SATURATION = 1.2;

    private static final double LENGTH_EFFECT = 0.75;

    /** A conversation that fits a hint outranks one that scores up to this many times as much. */
    private static final double FAVOUR = 2;

    /** The same for a name that may be only the topic. */
    private static final double SLIGHT_FAVOUR = 1.3;

    /** A turn that has this share of the query's weight is evidence by itself. */
    private static final double MOST_OF_QUERY = 0.85;

    /** Beside a word that no text has, only a turn with this share is evidence. */
    private static final double DESPITE_UNKNOWN = 0.7;

    /** Else the matched weight must be this share of that of a word which only one turn has, or it may be chance. */
    private static final double BEYOND_CHANCE = 0.8;

    /** A conversation with less than this share of the query's weight, anywhere in it, is no hit. */
    private static final double LEAST_OF_QUERY = 0.5;

    /** In a smaller archive no word is rare, and chance cannot be told. */
    private static final int FEWEST_TURNS = 20;

    /** More units than this count as met in a tool's turn only if they are as strong as one mention in 200 words is. */
    private static final int FEW_UNITS = 3;

    private static final double DENSE = 0.35;

    /** Once a query has a hit, a conversation with this share of its score is one too. */
    private static final double AS_GOOD = 0.75;

    /** A reply this short mostly announces the next step. */
    private static final int ANNOUNCEMENT = 160;

    /** A prompt that only asks what the query asks yields to the reply that answers. */
    private static final double QUESTION = 0.5;

    private Scores() {}

    /** From 0 to about 2, without the phrase and the hints. */
    static double ofConversation(double bestSpoken, double bestTool, double dialogue) {
        return Math.max(bestSpoken, TOOL_TURN * bestTool) + TOOL_WEIGHT * bestTool + DIALOGUE_WEIGHT * dialogue;
    }

    /** A unit's strength in a dialogue, from the turns that have it and the dialogue's length beside the usual one. */
    static double inDialogue(int turns, double relativeLength) {
        return turns / (turns + SATURATION * (1 - LENGTH_EFFECT + LENGTH_EFFECT * relativeLength));
    }

    static double rank(double score, double favour, boolean hasPhrase) {
        return score * favour + (hasPhrase ? PHRASE_BONUS : 0);
    }

    static double favour(boolean cued) {
        return cued ? FAVOUR : SLIGHT_FAVOUR;
    }

    /** Whether a text has its units for a reason. A long one has many common words by chance. */
    static boolean isByDesign(Role role, int units, double share, double strength) {
        return units <= FEW_UNITS || strength >= DENSE * share || (role.isSpoken() && share > MOST_OF_QUERY);
    }

    /** Takes the greatest share of the query that one turn has. */
    static boolean isEvidence(double share, boolean hasUnknown) {
        return share >= (hasUnknown ? DESPITE_UNKNOWN : MOST_OF_QUERY);
    }

    /** A long description is evidence even if half of it is missing, since more words can only add to what matched. */
    static boolean isBeyondChance(double score, Weights weights, long turns) {
        return weights.total() * score / ofConversation(1, 1, 1)
                >= BEYOND_CHANCE * Math.log((double) Math.max(turns, FEWEST_TURNS));
    }

    /** Takes the share of the query that a conversation has anywhere. */
    static boolean hasEnough(double share) {
        return share >= LEAST_OF_QUERY;
    }

    static boolean isAsGood(double score, double best) {
        return score >= AS_GOOD * best;
    }

    /** How well a text would serve as the hit. Having the words counts for more than having them often. */
    static double ofText(Role role, double share, double strength, boolean hasPhrase, boolean isPasted) {
        double phrase = isPasted ? 2 : 0.5;
        return (0.6 * share + 0.4 * strength + (hasPhrase ? phrase : 0)) * (role.isSpoken() ? 1 : TOOL_TURN);
    }

    /** Corrects {@link #ofText} once the turn is known. */
    static double ofTurn(double ofText, TurnLocation turn) {
        boolean saysLittle =
                turn.role() == Role.TITLE || (turn.role() == Role.ASSISTANT && turn.length() < ANNOUNCEMENT);
        return saysLittle ? 0.85 * ofText : ofText;
    }

    static double ofQuestion(double score) {
        return QUESTION * score;
    }

    /** Corrects {@link #ofTurn} once the text is read. In a long text, words meet by chance. */
    static double ofMatch(double ofTurn, Match match, Weights weights) {
        return ofTurn
                * (0.7 + 0.3 * weights.share(match.near()) / weights.share(match.units()))
                * (match.literal() ? 1.05 : 1);
    }
}
