package pibmo.recall.history.search;

import java.util.Optional;
import java.util.stream.Stream;
import pibmo.recall.host.Host;

/** Matches a query against a text that is not in the index, such as a page of the vault. */
public final class TextMatcher {
    /** Without the index nothing tells which words are rare, so a text must simply have most of them. */
    private static final double MOST = 0.66;

    /**
     * How a text matches.
     *
     * @param score higher for more of the words, and for words that stand together
     */
    public record Found(String snippet, int start, double score) {}

    private final Query query;
    private final Query excluded;
    private final Weights weights;

    public TextMatcher(Host host, SearchRequest request) {
        Operators operators = request.syntax() == SearchRequest.Syntax.USUAL
                ? Operators.in(request.text(), host, words -> false)
                : Operators.none(request.text());
        query = Query.of(
                operators.sought(),
                Stream.concat(operators.units().stream(), Unit.allIn(operators.words()).stream())
                        .toList());
        excluded = Query.of(request.text(), operators.excluded());
        weights = weightsOf(query);
    }

    public Optional<Found> in(String text) {
        if (query.units().isEmpty()
                || (!excluded.units().isEmpty()
                        && Match.of(text, excluded, weightsOf(excluded)).units() != 0)) {
            return Optional.empty();
        }
        Match match = Match.of(text, query, weights);
        double share = weights.share(match.units());
        return share >= MOST && (query.required() & ~match.units()) == 0
                ? Optional.of(new Found(match.snippet(text), match.start(), share + weights.share(match.near())))
                : Optional.empty();
    }

    private static Weights weightsOf(Query query) {
        return new Weights(query.units().stream().mapToDouble(Unit::emphasis).toArray());
    }
}
