package pibmo.recall.history.search;

/** Says how much each unit of a query tells: the rarer in the archive, the more. Sets of units are bit masks. */
final class Weights {
    private final double[] each;
    private final double total;

    Weights(double... each) {
        this.each = each.clone();
        double sum = 0;
        for (double weight : each) {
            sum += weight;
        }
        total = sum;
    }

    static double of(Unit unit, long textsWithIt, long turns) {
        return unit.emphasis() * Math.log(1 + (turns + 1) / (textsWithIt + 1.0));
    }

    /** That of the whole query. A word that is in a share p of the turns weighs about -ln p. */
    double total() {
        return total;
    }

    long all() {
        return (1L << each.length) - 1;
    }

    double shareOf(int unit) {
        return each[unit] / total;
    }

    /** From 0 to 1. */
    double share(long units) {
        double found = 0;
        for (int unit = 0; unit < each.length; unit++) {
            found += (units >> unit & 1) == 1 ? each[unit] : 0;
        }
        return found / total;
    }
}
