package pibmo.recall.history.search;

import java.util.List;

/** How much each unit of a query says: the rarer in the archive, the more. Sets of units are bit masks. */
record Weights(List<Double> each) {
    static double of(Query.Unit unit, long turnsWithIt, long turns) {
        return unit.emphasis() * Math.log(1 + (turns + 1) / (turnsWithIt + 1.0));
    }

    long all() {
        return (1L << each.size()) - 1;
    }

    /** From 0 to 1. */
    double share(long units) {
        double found = 0;
        double total = 0;
        for (int unit = 0; unit < each.size(); unit++) {
            total += each.get(unit);
            found += (units >> unit & 1) == 1 ? each.get(unit) : 0;
        }
        return found / total;
    }
}
