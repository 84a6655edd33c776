package pibmo.recall.memory.evidence;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import pibmo.recall.history.index.SearchIndex;
import pibmo.recall.history.store.Texts;
import pibmo.recall.history.words.Phrase;

/** Finds the texts that have a phrase, from the postings alone. */
public final class Mentions {
    private Mentions() {}

    /** The keys of those texts, by the keys of their conversations. */
    public static Map<Long, List<Long>> of(SearchIndex index, String words) {
        return of(index, Phrase.of(words));
    }

    /** The same for a word that may go on, such as the start of a hash. */
    public static Map<Long, List<Long>> startingWith(SearchIndex index, String start) {
        return of(index, new Phrase(List.of(start), true));
    }

    private static Map<Long, List<Long>> of(SearchIndex index, Phrase phrase) {
        Map<Long, List<Long>> found = new HashMap<>();
        if (phrase.terms().isEmpty()) {
            return found;
        }
        Texts.Cursor cursor = index.words().cursor();
        for (int text : index.words().with(List.of(phrase)).texts()) {
            cursor.moveTo(text);
            if (cursor.role().isSearched()) {
                found.computeIfAbsent(cursor.conversation(), key -> new ArrayList<>())
                        .add(cursor.key());
            }
        }
        return found;
    }
}
