package pibmo.recall.history.search;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import pibmo.recall.history.index.Scope;
import pibmo.recall.history.store.Texts;
import pibmo.recall.history.words.Terms;
import pibmo.recall.host.Failure;

/**
 * Parses a typed query into terms. Punctuation is never syntax.
 *
 * @param sequence every word in order, for finding the query as a phrase
 * @param units what counts towards a match: the words that say something
 */
public record Query(String text, List<String> sequence, List<Unit> units) {
    private static final int LONGEST = 10_000;
    private static final int MOST_UNITS = 48;
    private static final int SHORTEST_START = 3;
    private static final Pattern HASH = Pattern.compile("[0-9a-f]{6,}");
    private static final Pattern KANA_ONLY = Pattern.compile(".?[\u3040-\u309f].?");

    /** The words of any English question, and of asking about a conversation. */
    private static final Set<String> FILLERS = Set.of("""
        a about after again all also an and any are as at be been before being but by can could did didn do does doesn doing don for from
        get got had has have he her his how i if in into is isn it its just me my no not of on once one or our out s she should so some t than that the
        their them then there these they this those to too up us use used using very was wasn way we were what when where whether which while who why
        will with would you your ago ask asked chat conversation discuss discussed earlier ever happen happened last remember said session talk talked tell thing time told
        choose chose decide decided figure figured pick picked rid tried try""".split("\\s+"));

    /**
     * A word, or a name whose parts must follow each other.
     *
     * @param wholes the single terms that also match it: "typescript" and "TypeScript" find each other
     * @param prefix whether its one part may be the start of a longer term, as with a hash
     * @param emphasis 1 for a word; more for an identifier, and less for what is only a piece of a word
     */
    public record Unit(String typed, List<String> parts, List<String> wholes, boolean prefix, double emphasis) {
        Texts.Matches findIn(Texts texts, Scope scope) {
            return prefix
                    ? texts.withStart(parts.get(0), scope.texts())
                    : texts.withWords(parts, wholes, scope.texts());
        }

        boolean isCompound() {
            return parts.size() > 1;
        }
    }

    private record Token(String term, Terms.Kind kind, int start, int end) {}

    public static Query of(String text) {
        if (text.length() > LONGEST) {
            throw new Failure(
                    Failure.Kind.USAGE,
                    "the query is longer than " + LONGEST + " characters. Give its most distinctive part.");
        }
        List<Token> tokens = new ArrayList<>();
        Terms.scan(text, (term, kind, start, end) -> tokens.add(new Token(term, kind, start, end)));
        List<Token> words =
                tokens.stream().filter(token -> token.kind() == Terms.Kind.WORD).toList();
        List<Unit> all = new ArrayList<>();
        for (int first = 0, last; first < words.size(); first = last + 1) {
            last = first;
            while (last + 1 < words.size() && areJoined(text, words.get(last), words.get(last + 1))) {
                last++;
            }
            all.addAll(
                    Terms.isUnspaced(text.charAt(words.get(first).start())) && last > first
                            ? pairs(text, words.subList(first, last + 1))
                            : List.of(unit(text, words.subList(first, last + 1))));
        }
        List<Unit> telling = all.stream()
                .filter(unit -> !FILLERS.contains(unit.typed().toLowerCase(Locale.ROOT)))
                .toList();
        Map<List<String>, Unit> distinct = new LinkedHashMap<>();
        (telling.isEmpty() ? all : telling).forEach(unit -> distinct.putIfAbsent(unit.parts(), unit));
        return new Query(
                text.strip(),
                words.stream().map(Token::term).toList(),
                distinct.values().stream().limit(MOST_UNITS).toList());
    }

    /** For a query that is still being typed: its last word may be the start of a longer one. */
    public Optional<Query> unfinished() {
        return units.stream()
                .filter(unit ->
                        text.endsWith(unit.typed()) && unit.typed().length() >= SHORTEST_START && !unit.prefix())
                .findFirst()
                .map(last -> {
                    String start = last.isCompound()
                            ? Terms.fold(last.typed())
                            : last.parts().get(0);
                    Unit open = new Unit(last.typed(), List.of(start), List.of(), true, last.emphasis());
                    return new Query(
                            text,
                            sequence,
                            units.stream()
                                    .map(unit -> unit.equals(last) ? open : unit)
                                    .toList());
                });
    }

    /** The words of a text that count for this query, as they are spelled there. */
    public Set<String> spellingsIn(String found) {
        Predicate<String> wanted = terms();
        Set<String> spellings = new LinkedHashSet<>();
        Terms.scan(found, (term, kind, start, end) -> {
            if (wanted.test(term)) {
                spellings.add(found.substring(start, end));
            }
        });
        return spellings;
    }

    /** Which terms a scan must keep for this query. */
    public Predicate<String> terms() {
        Set<String> terms = units.stream()
                .flatMap(unit -> Stream.concat(unit.parts().stream(), unit.wholes().stream()))
                .collect(Collectors.toSet());
        String[] prefixes = units.stream()
                .filter(Unit::prefix)
                .map(unit -> unit.parts().get(0))
                .toArray(String[]::new);
        return term -> terms.contains(term)
                || (prefixes.length > 0 && Stream.of(prefixes).anyMatch(term::startsWith));
    }

    /** As in camelCase, snake_case, cart.js and SHOP-4821, but not in half-up. */
    private static boolean areJoined(String text, Token one, Token next) {
        String between = text.substring(one.end(), next.start());
        if (Terms.isUnspaced(text.charAt(one.start())) || Terms.isUnspaced(text.charAt(next.start()))) {
            return between.isEmpty()
                    && Terms.isUnspaced(text.charAt(one.start()))
                    && Terms.isUnspaced(text.charAt(next.start()));
        }
        return between.isEmpty()
                || between.equals("_")
                || between.equals(".")
                || (between.equals("-") && hasDigit(one.term() + next.term()));
    }

    /** Where no spaces tell the words, each two characters in a row count as one. */
    private static List<Unit> pairs(String text, List<Token> characters) {
        List<Unit> pairs = new ArrayList<>();
        for (int at = 1; at < characters.size(); at++) {
            String typed = text.substring(
                    characters.get(at - 1).start(), characters.get(at).end());
            pairs.add(new Unit(
                    typed,
                    List.of(characters.get(at - 1).term(), characters.get(at).term()),
                    List.of(),
                    false,
                    KANA_ONLY.matcher(typed).matches() ? 0.1 : 0.5));
        }
        return pairs;
    }

    private static Unit unit(String text, List<Token> parts) {
        int start = parts.get(0).start();
        int end = parts.get(parts.size() - 1).end();
        String typed = text.substring(start, end);
        List<String> wholes = new ArrayList<>();
        if (parts.size() > 1 && !typed.contains(".") && !typed.contains("-")) {
            Terms.scan(Terms.fold(typed), (term, kind, from, to) -> wholes.add(term));
        }
        boolean prefix = parts.size() == 1 && HASH.matcher(parts.get(0).term()).matches();
        boolean isNumber = typed.chars().noneMatch(Character::isLetter) && typed.length() < 4;
        return new Unit(
                typed,
                parts.stream().map(Token::term).toList(),
                wholes,
                prefix,
                isNumber ? 0.5 : parts.size() > 1 || (prefix && hasDigit(typed)) ? 1.5 : 1);
    }

    private static boolean hasDigit(String text) {
        return text.chars().anyMatch(Character::isDigit);
    }
}
