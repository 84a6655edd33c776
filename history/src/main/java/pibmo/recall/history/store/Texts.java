package pibmo.recall.history.store;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import org.apache.lucene.index.DirectoryReader;
import org.apache.lucene.index.DocValues;
import org.apache.lucene.index.LeafReaderContext;
import org.apache.lucene.index.NumericDocValues;
import org.apache.lucene.index.Term;
import org.apache.lucene.search.BooleanClause;
import org.apache.lucene.search.BooleanQuery;
import org.apache.lucene.search.CollectionStatistics;
import org.apache.lucene.search.ConstantScoreQuery;
import org.apache.lucene.search.DocIdSetIterator;
import org.apache.lucene.search.Explanation;
import org.apache.lucene.search.IndexSearcher;
import org.apache.lucene.search.PhraseQuery;
import org.apache.lucene.search.PrefixQuery;
import org.apache.lucene.search.ScoreMode;
import org.apache.lucene.search.Scorer;
import org.apache.lucene.search.TermQuery;
import org.apache.lucene.search.TermStatistics;
import org.apache.lucene.search.Weight;
import org.apache.lucene.search.similarities.BM25Similarity;
import org.apache.lucene.util.Bits;
import pibmo.recall.transcript.Role;

/** Finds the texts that have given terms. A text is one wording of a turn, once for its conversation. */
public final class Texts {
    static final String WORDS = "words";
    static final String OWNER = "owner";
    static final String KEY = "key";

    private static final Role[] ROLES = Role.values();

    /** The texts that match, in the order of their numbers, each with a strength from 0 to 1. */
    public static final class Matches {
        private int[] texts = new int[0];
        private float[] strengths = new float[0];
        private int size;

        public int size() {
            return size;
        }

        public int text(int at) {
            return texts[at];
        }

        /** Negative for a text that does not match. */
        public int placeOf(int text) {
            return Arrays.binarySearch(texts, 0, size, text);
        }

        public float strength(int at) {
            return strengths[at];
        }

        public boolean hasAnyOf(Matches few) {
            for (int at = 0; at < few.size; at++) {
                if (placeOf(few.texts[at]) >= 0) {
                    return true;
                }
            }
            return false;
        }

        private void add(int text, float strength) {
            if (size == texts.length) {
                texts = Arrays.copyOf(texts, 2 * size + 64);
                strengths = Arrays.copyOf(strengths, texts.length);
            }
            texts[size] = text;
            strengths[size++] = Math.min(1, strength);
        }
    }

    /** Tells whose a text is. It only moves to higher numbers. */
    public final class Cursor {
        private final Iterator<LeafReaderContext> leaves = reader.leaves().iterator();
        private NumericDocValues owners = DocValues.emptyNumeric();
        private NumericDocValues keys = DocValues.emptyNumeric();
        private int base;
        private int end;
        private int place;
        private long owner;

        public void moveTo(int text) {
            try {
                while (text >= end) {
                    LeafReaderContext leaf = leaves.next();
                    base = leaf.docBase;
                    end = base + leaf.reader().maxDoc();
                    owners = DocValues.getNumeric(leaf.reader(), OWNER);
                    keys = DocValues.getNumeric(leaf.reader(), KEY);
                }
                place = text - base;
                owners.advanceExact(place);
                owner = owners.longValue();
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }

        public long conversation() {
            return owner & ~ConversationRow.ROLE_BITS;
        }

        public Role role() {
            return ROLES[(int) (owner & ConversationRow.ROLE_BITS)];
        }

        /** See {@link Occurrence#textKey}. */
        public long key() {
            try {
                keys.advanceExact(place);
                return keys.longValue();
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
    }

    /**
     * BM25 without its statistics. Lucene's count deleted texts until a merge, so scores would depend on the order of
     * indexing. A search weighs each word by the texts that it really finds.
     */
    private static final class FixedBm25 extends BM25Similarity {
        private static final float USUAL_WORDS = 120;

        @Override
        public Explanation idfExplain(CollectionStatistics all, TermStatistics term) {
            return Explanation.match(1f, "");
        }

        @Override
        public Explanation idfExplain(CollectionStatistics all, TermStatistics[] terms) {
            return Explanation.match(1f, "");
        }

        @Override
        protected float avgFieldLength(CollectionStatistics all) {
            return USUAL_WORDS;
        }
    }

    private final DirectoryReader reader;
    private final IndexSearcher searcher;

    Texts(DirectoryReader reader) {
        this.reader = reader;
        searcher = new IndexSearcher(reader);
        searcher.setSimilarity(new FixedBm25());
        searcher.setQueryCache(null);
    }

    public Cursor cursor() {
        return new Cursor();
    }

    /** Every text's number is below this. */
    public int limit() {
        return reader.maxDoc();
    }

    public Matches of(long conversation) {
        return matching(new ConstantScoreQuery(new TermQuery(Tag.TEXT_OF.of(conversation))), Optional.empty());
    }

    public Matches of(Role role) {
        return matching(new ConstantScoreQuery(new TermQuery(Tag.ROLE.of(role.name()))), Optional.empty());
    }

    /** Those that have the words one after the other, or one of the other terms. */
    public Matches withWords(List<String> words, List<String> others, Optional<Predicate<Cursor>> admitted) {
        if (words.size() == 1 && others.isEmpty()) {
            return matching(new TermQuery(new Term(WORDS, words.get(0))), admitted);
        }
        BooleanQuery.Builder any = new BooleanQuery.Builder()
                .add(new PhraseQuery(WORDS, words.toArray(new String[0])), BooleanClause.Occur.SHOULD);
        for (String other : others) {
            any.add(new TermQuery(new Term(WORDS, other)), BooleanClause.Occur.SHOULD);
        }
        return matching(any.build(), admitted);
    }

    /** Those that have a term which starts so. */
    public Matches withStart(String start, Optional<Predicate<Cursor>> admitted) {
        return matching(new PrefixQuery(new Term(WORDS, start)), admitted);
    }

    private Matches matching(org.apache.lucene.search.Query query, Optional<Predicate<Cursor>> admitted) {
        Matches matches = new Matches();
        try {
            Weight weight = searcher.createWeight(searcher.rewrite(query), ScoreMode.COMPLETE, 1);
            Cursor cursor = new Cursor();
            for (LeafReaderContext leaf : reader.leaves()) {
                Scorer scorer = weight.scorer(leaf);
                if (scorer != null) {
                    collect(leaf, scorer, cursor, admitted, matches);
                }
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return matches;
    }

    private static void collect(
            LeafReaderContext leaf, Scorer scorer, Cursor cursor, Optional<Predicate<Cursor>> admitted, Matches matches)
            throws IOException {
        Bits live = leaf.reader().getLiveDocs();
        DocIdSetIterator texts = scorer.iterator();
        for (int text = texts.nextDoc(); text != DocIdSetIterator.NO_MORE_DOCS; text = texts.nextDoc()) {
            if (live != null && !live.get(text)) {
                continue;
            }
            if (admitted.isPresent()) {
                cursor.moveTo(leaf.docBase + text);
            }
            if (admitted.isEmpty() || admitted.get().test(cursor)) {
                matches.add(leaf.docBase + text, scorer.score());
            }
        }
    }
}
