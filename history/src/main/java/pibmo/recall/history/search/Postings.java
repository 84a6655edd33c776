package pibmo.recall.history.search;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;
import pibmo.recall.agent.disk.Workers;
import pibmo.recall.history.store.Matches;
import pibmo.recall.history.store.Texts;
import pibmo.recall.history.words.Phrase;

/** Finds the texts that have a unit, and remembers them, since one search may rank several readings of its query. */
final class Postings {
    final Texts texts;
    private final Map<List<Phrase>, Matches> found = new ConcurrentHashMap<>();
    private @Nullable Matches spoken;

    Postings(Texts texts) {
        this.texts = texts;
    }

    /** Finds a query's units and its phrase side by side, since a common word is in most texts. */
    void prepare(Query query) {
        List<List<Phrase>> wanted = new ArrayList<>(query.isPhrase() ? List.of(List.of(query.phrase())) : List.of());
        query.units().forEach(unit -> wanted.add(unit.phrases()));
        Workers.forEach(
                wanted, Runtime.getRuntime().availableProcessors(), phrases -> found.put(phrases, texts.with(phrases)));
    }

    Matches of(Unit unit) {
        return found.computeIfAbsent(unit.phrases(), texts::with);
    }

    /** The texts that have all of a query's words in their order, if that says more than its units do. */
    Matches phraseOf(Query query) {
        return query.isPhrase() ? found.computeIfAbsent(List.of(query.phrase()), texts::with) : new Matches();
    }

    boolean knows(Unit unit) {
        return of(unit).size() > 0;
    }

    Matches spoken() {
        if (spoken == null) {
            spoken = texts.spoken();
        }
        return spoken;
    }

    /** The keys of the conversations that have any of the units. */
    Set<Long> conversationsWith(List<Unit> units) {
        return keysOf(units, Texts.Cursor::conversation);
    }

    /** The same for the texts. */
    Set<Long> textsWith(List<Unit> units) {
        return keysOf(units, Texts.Cursor::key);
    }

    private Set<Long> keysOf(List<Unit> units, ToLongFunction<Texts.Cursor> key) {
        Set<Long> keys = new HashSet<>();
        for (Unit unit : units) {
            Texts.Cursor cursor = texts.cursor();
            for (int text : of(unit).texts()) {
                cursor.moveTo(text);
                keys.add(key.applyAsLong(cursor));
            }
        }
        return keys;
    }
}
