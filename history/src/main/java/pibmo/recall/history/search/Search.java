package pibmo.recall.history.search;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import pibmo.recall.agent.disk.RelativePath;
import pibmo.recall.agent.disk.Workers;
import pibmo.recall.clients.Clients;
import pibmo.recall.history.index.Filter;
import pibmo.recall.history.index.Index;
import pibmo.recall.history.index.Scope;
import pibmo.recall.history.index.SearchIndex;
import pibmo.recall.host.Host;
import pibmo.recall.transcript.parse.JsonFileParser;
import pibmo.recall.transcript.secrets.Secrets;

/** Runs one search. It reads the query as it was typed, and tries other readings only where that finds too little. */
public final class Search {
    /** A start of an id that is shorter than this may well be a number or a word, and yields to those. */
    private static final int SURE_ID = 8;

    private static final int SHORTEST_ID = 4;

    private final SearchIndex index;
    private final SearchRequest request;
    private final Operators operators;
    private final Hints hints;
    private final Postings postings;
    private final Finder finder;
    private final List<QueryReading.Correction> corrected = new ArrayList<>();
    private Query query;

    private Search(Host host, SearchIndex index, SearchRequest request) {
        boolean usual = request.syntax() == SearchRequest.Syntax.USUAL;
        this.index = index;
        this.request = request;
        postings = new Postings(index.words());
        operators = usual ? Operators.in(request.text(), host, this::isText) : Operators.none(request.text());
        hints = usual ? Hints.in(operators.words(), host, index) : Hints.none(operators.words());
        finder = new Finder(
                index,
                postings,
                request.filter().with(operators.filter()),
                Optional.of(request.within()).filter(id -> !id.isBlank()).map(index::topOf),
                request.limit());
        List<Unit> units = new ArrayList<>(operators.units());
        Unit.allIn(hints.rest()).stream()
                .filter(unit -> !hints.names(unit.typed()) || postings.knows(unit))
                .forEach(units::add);
        query = Query.of(operators.sought(), units);
    }

    /** Has another thread load the code that reads queries and turns, while this one opens the index. */
    public static void loadAhead(Host host) {
        Workers.start(() -> {
            Query sample = Query.of(
                    "a test", Operators.in("\"a test\"", host, words -> false).units());
            TimeHint.in(sample.text(), host.clock());
            Secrets.mask("connect with the usual password");
            JsonFileParser.loadAhead();
            Clients.ALL.forEach(client -> client.classify(new RelativePath("a.jsonl")));
        });
    }

    /** Scans the archive if the index is not ready. */
    public static Results run(Index index, SearchRequest request) {
        Index.Work<Results> search = ready -> run(index.host(), ready, request);
        if (request.syntax() == SearchRequest.Syntax.REGEX) {
            // A faulty pattern is refused before any wait for the index.
            RegexSearch.compile(request.text());
            return index.read(search);
        }
        return index.search(request::terms, search);
    }

    public static Results run(Host host, SearchIndex index, SearchRequest request) {
        Search search = new Search(host, index, request);
        return request.syntax() == SearchRequest.Syntax.REGEX ? search.byPattern() : search.byWords();
    }

    private Results byPattern() {
        RegexSearch search = new RegexSearch(index, RegexSearch.compile(request.text()));
        List<Hit> hits = search.find(finder.filter(), finder.within(), request.limit());
        return results(new HitGroups(hits, List.of()), QueryReading.AS_TYPED, 0);
    }

    private Results byWords() {
        boolean onlyFilters = (hints.any() || operators.any())
                && query.units().stream().allMatch(unit -> unit.isFiller() && !unit.required());
        List<Hit> first = new ArrayList<>(named(SURE_ID));
        if (operators.any() || onlyFilters) {
            first.addAll(finder.with(request.filter()).findAsItIs(request.text()));
        }
        HitGroups found = onlyFilters ? latest() : ranked(first.isEmpty());
        boolean wordsFailed = found.hits().isEmpty();
        if (wordsFailed) {
            first.addAll(named(SHORTEST_ID));
        }
        boolean byWords = !onlyFilters && (first.isEmpty() || !wordsFailed);
        return results(
                found.after(first, this::identityOf, request.limit()),
                reading(byWords),
                byWords && wordsFailed ? hidden() : 0);
    }

    private Object identityOf(Hit hit) {
        return finder.within().isPresent() ? hit.ref() : hit.conversation().number();
    }

    /** Unknown words are no news where something other than the words gave the answer. */
    private QueryReading reading(boolean byWords) {
        return new QueryReading(
                corrected,
                byWords ? unknownUnits().stream().map(Unit::typed).toList() : List.of(),
                operators.excluded().stream().map(Unit::typed).toList(),
                hints.filter(),
                byWords && query.units().isEmpty());
    }

    /** The hits that the filters and exclusions keep out. */
    private int hidden() {
        return finder.filter().equals(Filter.NONE) && operators.excluded().isEmpty()
                ? 0
                : finder.with(Filter.NONE).find(query, hints, List.of()).hits().size();
    }

    private HitGroups ranked(boolean mayGuess) {
        postings.prepare(query);
        Spelling spelling = new Spelling(postings);
        boolean guesses = mayGuess && request.syntax() == SearchRequest.Syntax.USUAL;
        if (guesses) {
            for (Unit unknown : unknownUnits()) {
                spelling.correct(query, unknown).ifPresent(used -> use(unknown, used));
            }
        }
        HitGroups found = finder.find(query, hints, operators.excluded());
        if (guesses && found.hits().isEmpty() && !query.units().isEmpty()) {
            found = withLastWordOpen(spelling).orElse(found);
        }
        return guesses && found.isEmpty() ? byPartsOfNames() : found;
    }

    /** What has been typed of a word may be a word itself, as "conf" is. */
    private Optional<HitGroups> withLastWordOpen(Spelling spelling) {
        List<Unit> typed = Unit.allIn(query.text());
        Unit last = typed.get(typed.size() - 1);
        Optional<Unit> start = query.units().contains(last) ? spelling.complete(query, last) : Optional.empty();
        Optional<HitGroups> found = start.map(
                        open -> finder.find(query.replacing(last, open), hints, operators.excluded()))
                .filter(longer -> !longer.hits().isEmpty());
        found.ifPresent(longer -> use(last, start.orElseThrow()));
        return found;
    }

    /** A name that is remembered wrongly still leads to weak matches, by its parts. */
    private HitGroups byPartsOfNames() {
        List<Unit> parts = unknownUnits().stream()
                .filter(Unit::isName)
                .flatMap(name -> name.parts().stream())
                .toList();
        HitGroups found = finder.find(
                Query.of(
                        query.text(),
                        Stream.concat(query.units().stream(), parts.stream()).toList()),
                hints,
                operators.excluded());
        return new HitGroups(
                List.of(),
                Stream.concat(found.hits().stream(), found.closest().stream()).toList());
    }

    /** For a query such as "what did I do last week", which has nothing but its filters. */
    private HitGroups latest() {
        Set<Long> excluded = postings.conversationsWith(operators.excluded());
        return new HitGroups(
                index.conversations(hints.filter().with(finder.filter()), request.limit() + excluded.size()).stream()
                        .filter(one -> !excluded.contains(one.number())
                                && finder.within().isEmpty())
                        .limit(request.limit())
                        .map(one -> Hit.of(
                                index, new SearchIndex.Target(one, Optional.empty()), "it is within the filters"))
                        .toList(),
                List.of());
    }

    /** The conversations whose ids start with the query, or the turn whose ref it is. */
    private List<Hit> named(int shortest) {
        String text = request.text().strip();
        if (text.length() < shortest || text.contains(" ") || finder.within().isPresent()) {
            return List.of();
        }
        Scope scope = index.scope(finder.filter());
        return index.named(text, request.limit()).stream()
                .filter(target -> scope.admits(target.conversation().number()))
                .map(target -> Hit.of(index, target, target.turn().isPresent() ? "its ref" : "its id"))
                .toList();
    }

    /** An agent's earlier search with the same operator does not make it text. */
    private boolean isText(String words) {
        return new Finder(index, postings, Filter.NONE, Optional.empty(), 2)
                .findAsItIs(words).stream()
                        .anyMatch(hit -> !hit.turn().tool().contains("recall")
                                && !hit.snippet().contains("recall search"));
    }

    private void use(Unit typed, Unit used) {
        corrected.add(new QueryReading.Correction(typed.typed(), used.typed()));
        query = query.replacing(typed, used);
    }

    private List<Unit> unknownUnits() {
        return query.units().stream().filter(unit -> !postings.knows(unit)).toList();
    }

    private Results results(HitGroups findings, QueryReading reading, int hidden) {
        Filter filter = finder.filter();
        return new Results(
                findings,
                reading,
                new Results.Searched(
                        index.size(filter),
                        index.wasScanned(),
                        filter,
                        finder.within().isPresent(),
                        hidden));
    }
}
