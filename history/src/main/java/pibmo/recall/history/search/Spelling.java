package pibmo.recall.history.search;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import pibmo.recall.history.store.Matches;
import pibmo.recall.history.words.Terms;

/** Guesses what was meant by a misspelt or half-typed word. A word with a digit is never changed. */
record Spelling(Postings postings) {
    /** Most short words are one edit from another. */
    private static final int SHORTEST_FOR_ONE_EDIT = 5;

    private static final int SHORTEST_FOR_TWO_EDITS = 9;
    private static final int SHORTEST_START = 2;

    /** A shorter start is found by chance in the encoded data that tools print. */
    private static final int SHORTEST_START_IN_TOOLS = 5;

    /** Neither an identifier nor an abbreviation. */
    private static final Pattern PLAIN = Pattern.compile("[\\p{Lu}\\p{Ll}]\\p{Ll}{3,40}");

    /** For a word that no text has: the likeliest known word, or for the last one perhaps the words that start so. */
    Optional<Unit> correct(Query query, Unit unknown) {
        return Stream.concat(complete(query, unknown).stream(), nearest(unknown).stream())
                .max(Comparator.comparingInt((Unit guess) -> textsWithOthers(query, guess))
                        .thenComparingInt(guess -> postings.of(guess).size()));
    }

    /** Nothing unless it ends the query, and longer words start with it. */
    Optional<Unit> complete(Query query, Unit last) {
        if (!query.text().endsWith(last.typed())
                || last.required()
                || last.hasDigit()
                || last.typed().length() < SHORTEST_START) {
            return Optional.empty();
        }
        Unit start = last.opened().asRequired();
        Matches found = postings.of(start);
        return found.size() > postings.of(last).size()
                        && (last.typed().length() >= SHORTEST_START_IN_TOOLS || found.sharedWith(postings.spoken()) > 0)
                ? Optional.of(start)
                : Optional.empty();
    }

    /** Every text that is one edit from a plain word, which a scan must keep. */
    static List<String> editsOf(Unit unit) {
        List<String> edits = new ArrayList<>();
        String word = PLAIN.matcher(unit.typed()).matches() ? Terms.fold(unit.typed()) : "";
        for (int at = 1; at <= word.length(); at++) {
            String head = word.substring(0, at);
            String after = word.substring(Math.min(at + 1, word.length()));
            edits.add(head + after);
            if (!after.isEmpty()) {
                edits.add(head + after.charAt(0) + word.charAt(at) + after.substring(1));
            }
            for (char letter = 'a'; letter <= 'z'; letter++) {
                edits.add(head + letter + after);
                edits.add(head + letter + word.substring(at));
            }
        }
        return edits;
    }

    private List<Unit> nearest(Unit unknown) {
        if (unknown.required() || !PLAIN.matcher(unknown.typed()).matches()) {
            return List.of();
        }
        String word = Terms.fold(unknown.typed());
        List<Unit> near = spokenNear(word, 1);
        return near.isEmpty() && word.length() >= SHORTEST_FOR_TWO_EDITS ? spokenNear(word, 2) : near;
    }

    /** Tools print too much that only looks like a word. A whole spelling comes before a stem. */
    private List<Unit> spokenNear(String word, int edits) {
        return postings.texts.wordsNear(word, edits).stream()
                .filter(known -> Math.max(known.length(), word.length()) >= SHORTEST_FOR_ONE_EDIT
                        && PLAIN.matcher(known).matches())
                .sorted(Comparator.comparingInt(String::length).reversed())
                .flatMap(known -> Unit.whole(known).stream())
                .filter(guess -> postings.of(guess).sharedWith(postings.spoken()) > 0)
                .map(guess -> guess.isFiller() ? guess : guess.asRequired())
                .toList();
    }

    /** How often a guess stands beside the query's rarest known word, which tells "formula" from "formal". */
    private int textsWithOthers(Query query, Unit guess) {
        return query.units().stream()
                .map(postings::of)
                .filter(matches -> matches.size() > 0)
                .min(Comparator.comparingInt(Matches::size))
                .map(rarest -> rarest.sharedWith(postings.of(guess)))
                .orElse(0);
    }
}
