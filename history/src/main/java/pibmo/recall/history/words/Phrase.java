package pibmo.recall.history.words;

import java.util.ArrayList;
import java.util.List;

/**
 * Names terms that must follow each other in a text.
 *
 * @param open whether the last may be the start of a longer term
 */
public record Phrase(List<String> terms, boolean open) {
    public static Phrase of(String text) {
        List<String> terms = new ArrayList<>();
        Terms.scan(text, (term, kind, start, end) -> {
            if (kind == Terms.Kind.WORD) {
                terms.add(term);
            }
        });
        return new Phrase(terms, false);
    }

    public String last() {
        return terms.get(terms.size() - 1);
    }

    /** All but the last. */
    public List<String> leading() {
        return terms.subList(0, terms.size() - 1);
    }

    public boolean endsIn(String term) {
        return open ? term.startsWith(last()) : term.equals(last());
    }

    public Phrase withLast(String term, boolean isOpen) {
        List<String> other = new ArrayList<>(leading());
        other.add(term);
        return new Phrase(other, isOpen);
    }
}
