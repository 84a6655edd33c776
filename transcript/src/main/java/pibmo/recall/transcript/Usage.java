package pibmo.recall.transcript;

/**
 * Counts the tokens of one request to a model.
 *
 * @param request equal for every record of that request, in any file
 * @param model empty if the client does not say
 * @param input without what came from or went to the cache
 * @param output with the reasoning
 */
public record Usage(String request, String model, long input, long output, long cacheRead, long cacheWrite)
        implements Event {
    public boolean isEmpty() {
        return input == 0 && output == 0 && cacheRead == 0 && cacheWrite == 0;
    }
}
