package pibmo.recall.history.usage;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;
import pibmo.recall.agent.json.JsonObject;
import pibmo.recall.agent.report.Formats;
import pibmo.recall.history.store.ModelRequest;

/** Adds up requests, their tokens and their cost. */
public final class Tally {
    private long requests;
    private long input;
    private long output;
    private long cacheRead;
    private long cacheWrite;
    private double cost;
    private long unpriced;

    void add(ModelRequest request, Optional<Price> price) {
        requests++;
        input += request.input();
        output += request.output();
        cacheRead += request.cacheRead();
        cacheWrite += request.cacheWrite();
        if (price.isPresent()) {
            cost += price.get().of(request);
        } else {
            unpriced++;
        }
    }

    public long requests() {
        return requests;
    }

    /** Its figures for people, in the order of {@link UsageReport#HEADINGS}. */
    public List<String> cells() {
        return Stream.concat(
                        Stream.of(requests, input, output, cacheRead, cacheWrite)
                                .map(Formats::number),
                        Stream.of(costInWords()))
                .toList();
    }

    /** In US dollars, of the requests that have a price. */
    public double cost() {
        return cost;
    }

    public long unpriced() {
        return unpriced;
    }

    /** Nothing if there are requests and none has a price, so that they do not look free. */
    public Optional<BigDecimal> knownCost() {
        return requests > 0 && unpriced == requests
                ? Optional.empty()
                : Optional.of(BigDecimal.valueOf(cost).setScale(6, RoundingMode.HALF_UP));
    }

    /** Such as "$1,024.50", with a plus if some requests have no price. */
    public String costInWords() {
        if (knownCost().isEmpty()) {
            return "unpriced";
        }
        return String.format(Locale.ROOT, "$%,.2f", cost) + (unpriced > 0 ? "+" : "");
    }

    public JsonObject toJson() {
        return new JsonObject()
                .put("requests", requests)
                .put("input", input)
                .put("output", output)
                .put("cache_read", cacheRead)
                .put("cache_write", cacheWrite)
                .put("cost_usd", knownCost().orElse(null))
                .put("unpriced_requests", unpriced);
    }
}
