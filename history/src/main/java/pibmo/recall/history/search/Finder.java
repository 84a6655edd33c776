package pibmo.recall.history.search;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import pibmo.recall.history.index.Conversation;
import pibmo.recall.history.index.Filter;
import pibmo.recall.history.index.SearchIndex;
import pibmo.recall.transcript.Role;

/**
 * Answers one reading of a query: with conversations, or with the turns of one.
 *
 * @param within the one conversation whose turns are wanted
 */
record Finder(SearchIndex index, Postings postings, Filter filter, Optional<Conversation> within, int limit) {
    /** Inside one conversation, a turn with this share of the query's weight is a hit. */
    private static final double SHARE_OF_TURN = 0.6;

    Finder with(Filter other) {
        return new Finder(index, postings, other, within, limit);
    }

    HitGroups find(Query query, Hints hints, List<Unit> excluded) {
        return find(query, hints, excluded, false);
    }

    /** Only what has a text to the letter. */
    List<Hit> findAsItIs(String text) {
        Query query = Query.literal(text);
        return query.isPhrase() && postings.phraseOf(query).size() == 0
                ? List.of()
                : find(query, Hints.none(text), List.of(), true).hits();
    }

    private HitGroups find(Query query, Hints hints, List<Unit> excluded, boolean onlyLiteral) {
        if (query.units().stream().noneMatch(postings::knows)) {
            return HitGroups.NONE;
        }
        Candidates candidates =
                new Candidates(postings, query, index.size(Filter.NONE).turns());
        TurnChoice choice = new TurnChoice(index, candidates, index.scope(filter));
        List<TurnChoice.Finding> hits = new ArrayList<>();
        List<TurnChoice.Finding> closest = new ArrayList<>();
        if (within.isPresent()) {
            turnsOf(within.get(), choice, excluded, hits, closest);
        } else {
            Ranking ranking =
                    new Ranking(index, candidates, choice.scope(), hints, postings.conversationsWith(excluded));
            conversations(ranking.best(limit), choice, hits, closest);
        }
        if (query.isPasted() || onlyLiteral) {
            hits.sort(Comparator.comparing(found -> !found.match().literal()));
        }
        return onlyLiteral
                ? new HitGroups(
                        hits.stream()
                                .filter(found -> found.match().literal())
                                .limit(limit)
                                .map(choice::hitOf)
                                .toList(),
                        List.of())
                : new HitGroups(
                        hits.stream().limit(limit).map(choice::hitOf).toList(),
                        closest.stream().map(choice::hitOf).toList());
    }

    private void conversations(
            List<Ranking.Ranked> ranking,
            TurnChoice choice,
            List<TurnChoice.Finding> hits,
            List<TurnChoice.Finding> closest) {
        Set<Long> shown = new HashSet<>();
        boolean isPasted = choice.candidates().query.isPasted();
        for (Ranking.Ranked ranked : ranking) {
            // Only its text tells whether a phrase is there to the letter, so more of those are read.
            boolean mayGoFirst = isPasted
                    && ranked.candidate().hasPhrase
                    && hits.stream().filter(found -> found.match().literal()).count() < limit;
            boolean hasRoom = ranked.isHit()
                    ? hits.size() < limit || mayGoFirst
                    : closest.size() < HitGroups.roomAfter(hits.size(), limit);
            if (!hasRoom) {
                return;
            }
            long top = index.row(ranked.candidate().conversation).topKey();
            if (!shown.contains(top)) {
                choice.bestOf(ranked.candidate()).ifPresent(found -> {
                    shown.add(top);
                    (ranked.isHit() ? hits : closest).add(found);
                });
            }
        }
    }

    private void turnsOf(
            Conversation top,
            TurnChoice choice,
            List<Unit> excluded,
            List<TurnChoice.Finding> hits,
            List<TurnChoice.Finding> closest) {
        Candidates candidates = choice.candidates();
        Set<Long> unwanted = postings.textsWith(excluded);
        List<TurnChoice.Placed> placed = Stream.concat(Stream.of(top), index.childrenOf(top).stream())
                .flatMap(part -> candidates
                        .of(
                                part.number(),
                                text -> choice.scope().admits(text)
                                        && text.role() != Role.TITLE
                                        && !unwanted.contains(text.key()),
                                2 * limit)
                        .stream())
                .flatMap(candidate -> choice.place(candidate, limit).stream())
                .sorted(Comparator.comparingDouble(TurnChoice.Placed::score).reversed())
                .toList();
        Map<Boolean, List<TurnChoice.Placed>> byEvidence = placed.stream()
                .collect(Collectors.partitioningBy(
                        one -> (candidates.query.required() & ~one.text().units()) == 0
                                && (candidates.unknown == 0
                                        ? one.text().share() >= SHARE_OF_TURN
                                        : Scores.isEvidence(one.text().share(), true))));
        byEvidence.getOrDefault(true, List.of()).stream()
                .limit(limit)
                .map(choice::read)
                .forEach(hits::add);
        byEvidence.getOrDefault(false, List.of()).stream()
                .limit(HitGroups.roomAfter(hits.size(), limit))
                .map(choice::read)
                .forEach(closest::add);
    }
}
