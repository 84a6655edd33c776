package pibmo.recall.history.store;

import java.util.ArrayList;
import java.util.List;
import org.apache.lucene.index.Term;
import pibmo.recall.transcript.Text;
import pibmo.recall.transcript.Usage;

/**
 * Holds the tokens of one request to a model, as the index keeps them. See {@link Usage} for the counts.
 *
 * @param key equal for every record of the request
 * @param time in milliseconds since 1970
 */
public record ModelRequest(
        long key,
        long time,
        String model,
        long input,
        long output,
        long cacheRead,
        long cacheWrite,
        long hourCacheWrite) {
    private static final int LONGEST_MODEL = 200;

    /** No request is larger. A count beyond it is damage, and could make a sum overflow. */
    private static final long MOST_TOKENS = 1_000_000_000_000L;

    /** The requests of one chunk. */
    public record Batch(String client, long conversation, long file, List<ModelRequest> requests) {
        List<Term> tags(boolean settled) {
            List<Term> tags =
                    new ArrayList<>(List.of(Tag.CLIENT.of(client), Tag.REQUESTS.term(), Tag.REQUESTS_IN.of(file)));
            if (!settled) {
                tags.add(Tag.TAIL_REQUESTS_IN.of(file));
            }
            return tags;
        }

        byte[] bytes() {
            Output out = new Output().text(client).hash(conversation).hash(file);
            write(out, requests);
            return out.done();
        }

        static Batch from(byte[] bytes) {
            Input in = new Input(bytes);
            return new Batch(in.text(), in.hash(), in.hash(), listFrom(in));
        }
    }

    public static ModelRequest of(String client, Usage usage, long time) {
        return new ModelRequest(
                Text.hash(client, usage.request()),
                time,
                Text.head(Text.clean(usage.model()), LONGEST_MODEL),
                sane(usage.input()),
                sane(usage.output()),
                sane(usage.cacheRead()),
                sane(usage.cacheWrite()),
                Math.min(sane(usage.hourCacheWrite()), sane(usage.cacheWrite())));
    }

    /** Makes one of two records of a request. The counts grow while a reply is written, and a copy may have a later time. */
    public ModelRequest with(ModelRequest other) {
        boolean isFuller = other.output != output
                ? other.output > output
                : other.prompt() != prompt() ? other.prompt() > prompt() : other.model.compareTo(model) > 0;
        ModelRequest full = isFuller ? other : this;
        return new ModelRequest(
                key,
                Math.min(time, other.time),
                full.model,
                full.input,
                full.output,
                full.cacheRead,
                full.cacheWrite,
                full.hourCacheWrite);
    }

    /** All that the model was given. */
    public long prompt() {
        return input + cacheRead + cacheWrite;
    }

    private static long sane(long count) {
        return count < 0 || count > MOST_TOKENS ? 0 : count;
    }

    /** Names each model once, and gives each time as a step from the one before. */
    private static void write(Output out, List<ModelRequest> requests) {
        List<String> models =
                requests.stream().map(ModelRequest::model).distinct().toList();
        out.list(models, Output::text).number(requests.size());
        long before = 0;
        for (ModelRequest request : requests) {
            out.hash(request.key)
                    .number(request.time - before)
                    .number(models.indexOf(request.model))
                    .number(request.input)
                    .number(request.output)
                    .number(request.cacheRead)
                    .number(request.cacheWrite)
                    .number(request.hourCacheWrite);
            before = request.time;
        }
    }

    private static List<ModelRequest> listFrom(Input in) {
        List<String> models = in.list(Input::text);
        List<ModelRequest> requests = new ArrayList<>();
        long time = 0;
        for (int left = in.count(); left > 0; left--) {
            long key = in.hash();
            time += in.number();
            requests.add(new ModelRequest(
                    key,
                    time,
                    models.get(in.count()),
                    in.number(),
                    in.number(),
                    in.number(),
                    in.number(),
                    in.number()));
        }
        return requests;
    }
}
