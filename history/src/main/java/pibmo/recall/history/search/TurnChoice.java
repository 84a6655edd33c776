package pibmo.recall.history.search;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import pibmo.recall.history.index.Scope;
import pibmo.recall.history.index.SearchIndex;
import pibmo.recall.history.store.TurnLocation;
import pibmo.recall.transcript.Role;

/** Reads a conversation's best texts, and chooses the turn that stands for it. */
record TurnChoice(SearchIndex index, Candidates candidates, Scope scope) {
    private static final int TURNS_READ = 2;

    /** A turn that has been read. */
    record Finding(TurnLocation turn, Match match, String text, double score) {}

    /** A text with a turn that has it. */
    record Placed(Candidate.Text text, TurnLocation turn) {
        double score() {
            return Scores.ofTurn(text.score(), turn);
        }
    }

    /** Nothing if none of its texts belongs to a turn within the scope. */
    Optional<Finding> bestOf(Candidate candidate) {
        Finding best = null;
        int read = 0;
        for (Placed placed : place(candidate, 1)) {
            boolean mayBeLiteral = placed.text.hasPhrase() && candidates.query.isPasted();
            if (best == null
                    || (read < TURNS_READ && placed.score() > best.score)
                    || (mayBeLiteral && !best.match.literal())) {
                Finding found = read(placed);
                read++;
                boolean isBetter = best == null || found.score > best.score || (mayBeLiteral && found.match.literal());
                best = found.match.units() != 0 && isBetter ? found : best;
            }
        }
        return Optional.ofNullable(best);
    }

    /** Gives each of a candidate's texts up to so many turns. The best comes first. */
    List<Placed> place(Candidate candidate, int turnsPerText) {
        Map<Long, List<TurnLocation>> turns = index.turnsWith(
                candidate.conversation,
                candidate.texts.stream().mapToLong(Candidate.Text::key).toArray());
        List<Placed> placed = new ArrayList<>();
        for (Candidate.Text text : candidate.texts) {
            turns.getOrDefault(text.key(), List.of()).stream()
                    .filter(scope::admits)
                    .filter(turn -> turn.role() != Role.TITLE
                            || index.topOf(turn.conversation()).turns() > 0)
                    .limit(turnsPerText)
                    .forEach(turn -> placed.add(new Placed(text, turn.preferring(text.key()))));
        }
        placed.sort(Comparator.comparingDouble(Placed::score).reversed());
        return placed;
    }

    Finding read(Placed placed) {
        String text = index.texts(List.of(placed.turn), false).get(placed.turn.id());
        long units = placed.text.units();
        Match match = text == null
                ? new Match(units, units, false, false, 0, 0)
                : Match.of(text, candidates.query, candidates.weights);
        double score = Scores.ofMatch(placed.score(), match, candidates.weights);
        boolean onlyAsks =
                placed.turn.role() == Role.USER && text != null && text.endsWith("?") && !candidates.query.isPasted();
        return new Finding(
                placed.turn,
                match,
                text == null ? SearchIndex.OUT_OF_REACH : text,
                onlyAsks ? Scores.ofQuestion(score) : score);
    }

    Hit hitOf(Finding found) {
        Query query = candidates.query;
        long units = found.match.units();
        if ((units | candidates.unknown) != candidates.weights.all()) {
            units |= candidates
                    .of(found.turn.conversation(), scope::admits)
                    .map(whole -> whole.units)
                    .orElse(0L);
        }
        String snippet = found.match.snippet(found.text);
        return Hit.of(
                index,
                found.turn,
                new Hit.Excerpt(snippet, found.match.start(), query.spellingsIn(snippet)),
                Reasons.what(query, found.match),
                Reasons.rest(query, found.match, units));
    }
}
