package pibmo.recall.history.usage;

import pibmo.recall.history.store.ModelRequest;

/**
 * Holds a model's list prices.
 *
 * @param longAbove the size of a prompt above which all of the request is charged at {@code whenLong}
 */
record Price(Rates usual, long longAbove, Rates whenLong) {
    private static final double MILLION = 1e6;

    /** US dollars for a million tokens of each kind. */
    record Rates(double input, double output, double cacheRead, double cacheWrite, double hourCacheWrite) {}

    double of(ModelRequest request) {
        Rates rates = request.prompt() > longAbove ? whenLong : usual;
        return (request.input() * rates.input
                        + request.output() * rates.output
                        + request.cacheRead() * rates.cacheRead
                        + (request.cacheWrite() - request.hourCacheWrite()) * rates.cacheWrite
                        + request.hourCacheWrite() * rates.hourCacheWrite)
                / MILLION;
    }
}
