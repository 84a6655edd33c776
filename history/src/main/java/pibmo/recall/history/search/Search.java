package pibmo.recall.history.search;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import pibmo.recall.agent.disk.RelativePath;
import pibmo.recall.agent.disk.Workers;
import pibmo.recall.clients.Clients;
import pibmo.recall.history.index.Conversation;
import pibmo.recall.history.index.Filter;
import pibmo.recall.history.index.Scope;
import pibmo.recall.history.index.SearchIndex;
import pibmo.recall.history.store.TurnLocation;
import pibmo.recall.transcript.Role;
import pibmo.recall.transcript.parse.JsonFileParser;
import pibmo.recall.transcript.secrets.Secrets;

/** Runs one search: finds candidates, reads the best turns of the best, scores those, and explains each hit. */
public final class Search {
    private static final int TURNS_READ = 2;

    /** A conversation, by the best of its turns that were read. */
    private record Finding(TurnLocation turn, Match match, String text, long units, double evidence, double score)
            implements Comparable<Finding> {
        /** The best first, and of equal ones the latest. */
        @Override
        public int compareTo(Finding other) {
            return score == other.score ? other.turn.time().compareTo(turn.time()) : Double.compare(other.score, score);
        }
    }

    private final SearchIndex index;
    private final Query query;
    private final Scope scope;
    private final Candidates candidates;
    private final Weights weights;

    private Search(SearchIndex index, Query query, Scope scope, long turns) {
        this.index = index;
        this.query = query;
        this.scope = scope;
        this.candidates = new Candidates(index.words(), query, scope, turns);
        this.weights = candidates.weights;
    }

    /** Has another thread load the code that reads and masks turns, while this one opens the index. */
    public static void loadAhead() {
        Workers.start(() -> {
            Secrets.mask("connect with the usual password");
            JsonFileParser.loadAhead();
            Clients.ALL.forEach(client -> client.classify(new RelativePath("a.jsonl")));
        });
    }

    public static Results run(SearchIndex index, Query query, Filter filter, int limit) {
        SearchIndex.Size size = index.size(filter);
        if (query.units().isEmpty()) {
            return new Results(List.of(), size, index.wasScanned(), List.of());
        }
        Search search = new Search(index, query, index.scope(filter), size.turns());
        Reasons reasons = new Reasons(query, search.weights);
        return new Results(
                search.hits(reasons, limit), size, index.wasScanned(), reasons.typed(search.candidates.unknown));
    }

    private List<Hit> hits(Reasons reasons, int limit) {
        List<Finding> findings = new ArrayList<>();
        boolean answers = false;
        long wanted = (long) limit + Math.max(6, limit / 2);
        for (Iterator<Candidates.Group> groups = candidates.groups(wanted).iterator();
                groups.hasNext() && findings.size() < wanted; ) {
            Optional<Finding> found = read(groups.next());
            if (found.isPresent()) {
                findings.add(found.get());
                answers |= found.get().evidence >= Scores.ENOUGH;
            }
        }
        Collections.sort(findings);
        Map<Long, Hit> hits = new LinkedHashMap<>();
        for (Finding one : findings) {
            if (answers && one.evidence >= Scores.WORTH_SHOWING && hits.size() < limit) {
                Conversation top = index.topOf(one.turn.conversation());
                hits.computeIfAbsent(top.number(), number -> hitOf(one, top, reasons));
            }
        }
        return List.copyOf(hits.values());
    }

    /** A title leads to its conversation's first turn. */
    private Hit hitOf(Finding found, Conversation top, Reasons reasons) {
        boolean byTitle = found.turn.role() == Role.TITLE;
        TurnLocation turn = byTitle ? openingOf(top) : found.turn;
        return new Hit(
                top,
                turn,
                index.conversation(turn.conversation()).ref(turn),
                found.match.snippet(found.text),
                byTitle ? 0 : found.match.start(),
                reasons.why(found.turn, found.match, found.units, top, index.isRewound(found.turn)),
                index.pathOf(turn));
    }

    private TurnLocation openingOf(Conversation conversation) {
        List<TurnLocation> turns = index.turns(conversation);
        return turns.stream()
                .filter(turn -> turn.role().isSearched())
                .findFirst()
                .orElse(turns.get(0));
    }

    /** Only a turn's text shows how near together its words are. */
    private Optional<Finding> read(Candidates.Group group) {
        long[] keys = new long[group.texts.size()];
        Arrays.setAll(keys, at -> group.texts.get(at).key());
        Map<Long, List<TurnLocation>> turns = index.turnsWith(group.conversation, keys);
        long units = candidates.unitsOf(group);
        Finding best = null;
        int read = 0;
        for (Candidates.Text candidate : group.texts) {
            Optional<TurnLocation> turn = turns.getOrDefault(candidate.key(), List.of()).stream()
                    .filter(scope::admits)
                    .filter(one -> one.role() != Role.TITLE
                            || index.topOf(one.conversation()).turns() > 0)
                    .findFirst();
            if (turn.isPresent() && read++ < TURNS_READ && (best == null || !best.match.exact())) {
                Finding found = read(turn.get().preferring(candidate.key()), candidate, group, units);
                best = found.match.units() != 0 && (best == null || found.score > best.score) ? found : best;
            }
        }
        return Optional.ofNullable(best);
    }

    private Finding read(TurnLocation turn, Candidates.Text candidate, Candidates.Group group, long elsewhere) {
        String text = index.texts(List.of(turn), false).get(turn.id());
        Match match = text == null
                ? new Match(candidate.units(), candidate.units(), false, false, 0, 0)
                : Match.of(text, query, weights);
        long units = elsewhere | match.units();
        return new Finding(
                turn,
                match,
                text == null ? SearchIndex.OUT_OF_REACH : text,
                units,
                Scores.evidence(Scores.closeness(turn, match, weights), weights.share(units)),
                Scores.ofConversation(Scores.ofTurn(turn, match, weights), weights.share(units), group.matches));
    }
}
