package pibmo.recall.transcript;

/**
 * Counts the tokens of one request to a model.
 *
 * @param request equal for every record of that request, in any file
 * @param model empty if the client does not say
 * @param input without what came from or went to the cache
 * @param output with the reasoning
 * @param hourCacheWrite the part of {@code cacheWrite} that is kept for an hour, which costs more
 */
public record Usage(
        String request, String model, long input, long output, long cacheRead, long cacheWrite, long hourCacheWrite)
        implements Event {
    public Usage(String request, String model, long input, long output, long cacheRead, long cacheWrite) {
        this(request, model, input, output, cacheRead, cacheWrite, 0);
    }

    public boolean isEmpty() {
        return input == 0 && output == 0 && cacheRead == 0 && cacheWrite == 0;
    }
}
