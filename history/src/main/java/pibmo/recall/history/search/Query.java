package pibmo.recall.history.search;

import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import pibmo.recall.history.words.Phrase;
import pibmo.recall.history.words.Terms;

/**
 * Holds what a search looks for.
 *
 * @param text the words as they were typed, for finding them as a phrase
 * @param units what counts towards a match: the words that say something
 */
record Query(String text, Phrase phrase, List<Unit> units) {
    /** A set of them must fit into the bits of a long. */
    private static final int MOST_UNITS = 48;

    private static final Pattern CODE = Pattern.compile("[:\"`(){}\\[\\]<>=/]|(?<!\\w)['-]");

    /** Nothing in the text is syntax. */
    static Query literal(String text) {
        return of(text, Unit.allIn(text));
    }

    static Query of(String text, List<Unit> all) {
        List<Unit> telling =
                all.stream().filter(unit -> unit.required() || !unit.isFiller()).toList();
        Map<List<Phrase>, Unit> distinct = new LinkedHashMap<>();
        (telling.isEmpty() ? all : telling).forEach(unit -> distinct.putIfAbsent(unit.phrases(), unit));
        return new Query(
                text.strip(),
                Phrase.of(text),
                distinct.values().stream().limit(MOST_UNITS).toList());
    }

    /** With one unit as another, also in the phrase. */
    Query replacing(Unit typed, Unit used) {
        int at = text.lastIndexOf(typed.typed());
        String changed =
                at < 0 || used.phrases().size() > 1 || used.phrases().get(0).open()
                        ? text
                        : text.substring(0, at)
                                + used.typed()
                                + text.substring(at + typed.typed().length());
        return of(
                changed,
                units.stream().map(unit -> unit.equals(typed) ? used : unit).toList());
    }

    /** Whether having the phrase says more than having the one unit. */
    boolean isPhrase() {
        return !units.isEmpty()
                && phrase.terms().size() > units.get(0).phrases().get(0).terms().size();
    }

    /** Whether it has the punctuation of code or of an error, and so is most likely wanted to the letter. */
    boolean isPasted() {
        return CODE.matcher(text).find();
    }

    /** As a bit mask. */
    long required() {
        long required = 0;
        for (int unit = 0; unit < units.size(); unit++) {
            required |= units.get(unit).required() ? 1L << unit : 0;
        }
        return required;
    }

    /** Some units, as they were typed. */
    List<String> typed(long some) {
        return IntStream.range(0, units.size())
                .filter(unit -> (some >> unit & 1) == 1)
                .mapToObj(unit -> units.get(unit).typed())
                .toList();
    }

    /** The words of a text that count for this query, as they are spelled there. */
    List<String> spellingsIn(String found) {
        Set<String> spellings = new LinkedHashSet<>();
        Terms.scan(found, (term, kind, start, end) -> {
            for (Unit unit : units) {
                if (unit.phrases().stream()
                        .anyMatch(one -> one.endsIn(term) || one.terms().contains(term))) {
                    spellings.add(found.substring(start, end));
                }
            }
        });
        return List.copyOf(spellings);
    }
}
