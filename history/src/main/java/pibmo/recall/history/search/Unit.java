package pibmo.recall.history.search;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import pibmo.recall.history.words.Phrase;
import pibmo.recall.history.words.Terms;

/**
 * Names one thing that a query asks for: a word, a name, a quoted phrase or a choice between some of those.
 *
 * @param phrases a text has the unit if it has any of them
 * @param emphasis 1 for a word; more for an identifier, and less for what is only a piece of a word
 * @param required whether a conversation without it is no hit
 */
record Unit(String typed, List<Phrase> phrases, double emphasis, boolean required) {
    private static final double NAME_EMPHASIS = 1.5;
    private static final double PIECE_EMPHASIS = 0.5;
    private static final double KANA_EMPHASIS = 0.1;
    private static final Pattern HASH = Pattern.compile("[0-9a-f]{6,}");
    private static final Pattern KANA_ONLY = Pattern.compile(".?[\u3040-\u309f].?");

    /** A stem can be shorter than what has been typed of its word, so these finish the word in every likely way. */
    private static final List<String> ENDINGS =
            List.of(("ing ings ingly ed edly es ies ied ations ational izations izers "
                            + "ators ities ability ibility ments ements ness ences ances encies ancies ives ively able ible ally "
                            + "ously fully ical ants ently isms ates izes ers")
                    .split(" "));

    /** The words of any English question, and of asking about a conversation. */
    private static final Set<String> FILLERS = Set.of("""
        a about after again all also an and any are as at be been before being but by can could did didn do does doesn doing don for from
        get got had has have he her his how i if in into is isn it its just me my no not of on once one or our out s she should so some t than that the
        their them then there these they this those to too up us use used using very was wasn way we were what when where whether which while who why
        will with would you your ago ask asked chat conversation discuss discussed earlier ever happen happened last remember said session talk talked tell thing time told
        choose chose decide decided figure figured pick picked rid tried try rather instead versus vs whose whom might anything something somewhere
        ll ve re d m couldn wouldn shouldn won aren haven""".split("\\s+"));

    private record Token(String term, int start, int end) {}

    /** Punctuation only separates them. */
    static List<Unit> allIn(String text) {
        List<Token> words = new ArrayList<>();
        Terms.scan(text, (term, kind, start, end) -> {
            if (kind == Terms.Kind.WORD) {
                words.add(new Token(term, start, end));
            }
        });
        List<Unit> all = new ArrayList<>();
        for (int first = 0, last; first < words.size(); first = last + 1) {
            last = first;
            while (last + 1 < words.size() && areJoined(text, words.get(last), words.get(last + 1))) {
                last++;
            }
            all.addAll(
                    Terms.isUnspaced(text.charAt(words.get(first).start())) && last > first
                            ? pairs(text, words.subList(first, last + 1))
                            : List.of(of(text, words.subList(first, last + 1))));
        }
        return all;
    }

    /** All the words of a text in a row. Nothing if it has none. */
    static Optional<Unit> whole(String text) {
        List<Unit> units = allIn(text);
        return units.size() > 1
                ? Optional.of(new Unit(text, List.of(Phrase.of(text)), NAME_EMPHASIS, false))
                : units.stream().findFirst();
    }

    boolean isFiller() {
        return FILLERS.contains(typed.toLowerCase(Locale.ROOT));
    }

    /** Whether it is an identifier, a hash or several words, rather than one plain word. */
    boolean isName() {
        return emphasis > 1;
    }

    boolean hasDigit() {
        return hasDigit(typed);
    }

    /** The words that a name is made of. */
    List<Unit> parts() {
        StringBuilder words = new StringBuilder();
        Terms.scan(
                typed,
                (term, kind, start, end) ->
                        words.append(kind == Terms.Kind.WORD ? typed.substring(start, end) + " " : ""));
        return allIn(words.toString());
    }

    Unit asRequired() {
        return new Unit(typed, phrases, emphasis, true);
    }

    Unit or(Unit other) {
        return new Unit(
                typed + " OR " + other.typed,
                Stream.concat(phrases.stream(), other.phrases.stream()).toList(),
                Math.max(emphasis, other.emphasis),
                true);
    }

    /** With its last word taken as the start of a longer one. */
    Unit opened() {
        int[] lastStart = {0};
        Terms.scan(typed, (term, kind, start, end) -> lastStart[0] = start);
        String start = Terms.fold(typed.substring(lastStart[0]));
        Phrase closed = phrases.get(0);
        Set<Phrase> opened = new LinkedHashSet<>(phrases);
        opened.add(closed.withLast(start, true));
        StringBuilder finished = new StringBuilder();
        for (String ending : ENDINGS) {
            // What has been typed must already reach into the ending, or the stem would be no shorter.
            for (int typedOfIt = 0; typedOfIt < ending.length(); typedOfIt++) {
                if (start.endsWith(ending.substring(0, typedOfIt)) && (typedOfIt > 0 || endsInDoubleLetter(start))) {
                    finished.append(start)
                            .append(ending, typedOfIt, ending.length())
                            .append(' ');
                }
            }
        }
        Phrase.of(finished.toString()).terms().stream()
                .filter(stem -> !stem.startsWith(start))
                .forEach(stem -> opened.add(closed.withLast(stem, false)));
        opened.removeIf(phrase -> !phrase.open()
                && phrase.leading().equals(closed.leading())
                && phrase.last().startsWith(start));
        return new Unit(typed + "*", List.copyOf(opened), emphasis, required);
    }

    /** As the start of "running" does. */
    private static boolean endsInDoubleLetter(String start) {
        return start.length() > 1 && start.charAt(start.length() - 1) == start.charAt(start.length() - 2);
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
                    List.of(new Phrase(
                            List.of(
                                    characters.get(at - 1).term(),
                                    characters.get(at).term()),
                            false)),
                    KANA_ONLY.matcher(typed).matches() ? KANA_EMPHASIS : PIECE_EMPHASIS,
                    false));
        }
        return pairs;
    }

    private static Unit of(String text, List<Token> parts) {
        String typed =
                text.substring(parts.get(0).start(), parts.get(parts.size() - 1).end());
        boolean isHash = parts.size() == 1 && HASH.matcher(parts.get(0).term()).matches();
        List<Phrase> phrases = new ArrayList<>(
                List.of(new Phrase(parts.stream().map(Token::term).toList(), isHash)));
        if (parts.size() > 1 && !typed.contains(".") && !typed.contains("-")) {
            // So that "TypeScript" finds "typescript". A much shorter stem would also find other names.
            String whole = Terms.fold(typed);
            Phrase.of(whole).terms().stream()
                    .filter(stem -> stem.length() >= whole.length() - 1)
                    .forEach(stem -> phrases.add(new Phrase(List.of(stem), false)));
        }
        if (typed.length() < 4 && typed.chars().noneMatch(Character::isLetter)) {
            return new Unit(typed, phrases, PIECE_EMPHASIS, false);
        }
        return new Unit(typed, phrases, parts.size() > 1 || (isHash && hasDigit(typed)) ? NAME_EMPHASIS : 1, false);
    }

    private static boolean hasDigit(String text) {
        return text.chars().anyMatch(Character::isDigit);
    }
}
