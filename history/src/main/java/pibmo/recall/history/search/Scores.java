package pibmo.recall.history.search;

import static pibmo.recall.agent.source.RuleClass.MEMORY;

import pibmo.recall.history.store.TurnLocation;
import pibmo.recall.transcript.Role;

/** Holds every formula of the ranking. An exact phrase outranks all the words, which outranks some of them. */
final class Scores {
    /** The share of a query that the best conversation must have for there to be any answer, and any other to be shown. */
    static final double ENOUGH = 0.56;

    static final double WORTH_SHOWING = 0.3;

    private Scores() {}

    /**
     * What a text promises before it is read.
     *
     * @param share of the query's weight that it has
     * @param strength the same, with each unit counted by its BM25
     */
    static double ofText(Role role, double share, double strength, boolean hasAll, boolean hasPhrase) {
        return ofWords(share, strength) * weightOf(role) + (hasAll ? 0.3 : 0) + (hasPhrase ? 1 : 0);
    }

    /** The part of {@link #ofText} that each unit adds to, from 0 to 1. */
    static double ofWords(double share, double strength) {
        return 0.6 * share + 0.4 * strength;
    }

    /** What a conversation promises before any of it is read. */
    static double ofGroup(double bestText, double share, int matches) {
        return bestText + 0.4 * share + 0.02 * Math.log1p(matches);
    }

    /** From 0 to 1: how much of the query a turn has, and how near together. */
    static double closeness(TurnLocation turn, Match match, Weights weights) {
        double near = weights.share(match.near());
        return Math.max(near, 0.5 * near + 0.5 * weights.share(match.units()) * density(turn));
    }

    static double ofTurn(TurnLocation turn, Match match, Weights weights) {
        double tier = 0;
        if (match.exact()) {
            tier = match.literal() ? 3.05 : 3;
        } else if (match.near() == weights.all()) {
            tier = 1.2;
        } else if (match.units() == weights.all()) {
            tier = 0.4 * density(turn);
        }
        return tier + closeness(turn, match, weights) * weightOf(turn.role()) * (0.7 + 0.3 * density(turn));
    }

    /** Takes the score of its best turn, and the share of the query that it has anywhere. */
    static double ofConversation(double bestTurn, double share, int matches) {
        return bestTurn + 0.5 * share + 0.02 * Math.log1p(matches);
    }

    /** From 0 to 1: whether a conversation answers the query at all. */
    static double evidence(double closeness, double share) {
        return 0.6 * closeness + 0.4 * share;
    }

    /** What the user said outweighs what a tool printed. */
    static double weightOf(Role role) {
        return switch (role) {
            case USER -> 1;
            case ASSISTANT, MEMORY -> 0.92;
            case TOOL_CALL -> 0.82;
            default -> 0.74;
        };
    }

    /** In a long text, words meet by chance. */
    private static double density(TurnLocation turn) {
        int length = turn.length();
        return length < 400 ? 1 : length < 2000 ? 0.9 : length < 10_000 ? 0.8 : 0.7;
    }
}
