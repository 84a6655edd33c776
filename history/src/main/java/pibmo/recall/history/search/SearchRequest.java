package pibmo.recall.history.search;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import pibmo.recall.history.index.Filter;
import pibmo.recall.history.words.Phrase;
import pibmo.recall.host.Failure;

/**
 * Holds what someone asks of a search.
 *
 * @param within the id of the one conversation whose turns are wanted, or empty
 */
public record SearchRequest(String text, Syntax syntax, Filter filter, String within, int limit) {
    private static final int LONGEST = 10_000;

    /** How the text is read. */
    public enum Syntax {
        /** With operators, hints and spelling correction. */
        USUAL,
        /** As words, just as they are typed. */
        LITERAL,
        REGEX;

        public static Syntax of(boolean literal, boolean regex) {
            if (literal && regex) {
                throw new Failure(Failure.Kind.USAGE, "a query is either literal or a regex. Leave one of them out.");
            }
            if (regex) {
                return REGEX;
            }
            return literal ? LITERAL : USUAL;
        }
    }

    public SearchRequest {
        if (text.length() > LONGEST) {
            throw new Failure(
                    Failure.Kind.USAGE,
                    "the query is longer than " + LONGEST + " characters. Give its most distinctive part.");
        }
    }

    /** Which terms a scan must keep, so that it answers as the index would. */
    Predicate<String> terms() {
        if (syntax == Syntax.REGEX) {
            return term -> true;
        }
        Set<String> terms = new HashSet<>(Phrase.of(text).terms());
        List<Phrase> starts = new ArrayList<>();
        for (Unit unit : Unit.allIn(text)) {
            boolean mayBeOpen = text.strip().endsWith(unit.typed()) || text.contains(unit.typed() + "*");
            for (Phrase phrase : (mayBeOpen ? unit.opened() : unit).phrases()) {
                terms.addAll(phrase.terms());
                if (phrase.open()) {
                    starts.add(phrase);
                }
            }
            Spelling.editsOf(unit).forEach(word -> terms.addAll(Phrase.of(word).terms()));
        }
        return term -> terms.contains(term) || starts.stream().anyMatch(start -> start.endsIn(term));
    }
}
