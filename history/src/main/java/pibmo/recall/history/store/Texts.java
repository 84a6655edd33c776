package pibmo.recall.history.store;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.apache.lucene.index.DirectoryReader;
import org.apache.lucene.index.DocValues;
import org.apache.lucene.index.LeafReaderContext;
import org.apache.lucene.index.MultiTerms;
import org.apache.lucene.index.NumericDocValues;
import org.apache.lucene.index.Term;
import org.apache.lucene.index.Terms;
import org.apache.lucene.index.TermsEnum;
import org.apache.lucene.search.BooleanClause;
import org.apache.lucene.search.BooleanQuery;
import org.apache.lucene.search.BoostQuery;
import org.apache.lucene.search.CollectionStatistics;
import org.apache.lucene.search.ConstantScoreQuery;
import org.apache.lucene.search.DocIdSetIterator;
import org.apache.lucene.search.Explanation;
import org.apache.lucene.search.FuzzyTermsEnum;
import org.apache.lucene.search.IndexSearcher;
import org.apache.lucene.search.MultiPhraseQuery;
import org.apache.lucene.search.PhraseQuery;
import org.apache.lucene.search.PrefixQuery;
import org.apache.lucene.search.Query;
import org.apache.lucene.search.ScoreMode;
import org.apache.lucene.search.Scorer;
import org.apache.lucene.search.TermQuery;
import org.apache.lucene.search.TermStatistics;
import org.apache.lucene.search.Weight;
import org.apache.lucene.search.similarities.BM25Similarity;
import org.apache.lucene.util.Bits;
import org.apache.lucene.util.BytesRef;
import org.apache.lucene.util.StringHelper;
import pibmo.recall.history.words.Phrase;
import pibmo.recall.host.Failure;
import pibmo.recall.transcript.Role;

/** Finds the texts that have given terms. A text is one wording of a turn, once for its conversation. */
public final class Texts {
    static final String WORDS = "words";
    static final String SPELLINGS = "spellings";
    static final String OWNER = "owner";
    static final String KEY = "key";

    private static final Role[] ROLES = Role.values();

    /** What one mention in a text of the usual length scores. Lucene gives a word's start no score of its own. */
    private static final float START_STRENGTH = 0.45f;

    private static final int MOST_ENDINGS = 256;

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
        return tagged(Tag.TEXT_OF.of(conversation));
    }

    /** Those that are part of a dialogue. */
    public Matches spoken() {
        return tagged(Tag.SPOKEN.term());
    }

    /** Those that have any of the phrases. */
    public Matches with(List<Phrase> phrases) {
        if (phrases.size() == 1) {
            return matching(queryFor(phrases.get(0)));
        }
        if (phrases.size() > IndexSearcher.getMaxClauseCount()) {
            throw new Failure(
                    Failure.Kind.USAGE, "the query has too many choices with OR. Give a few hundred at the most.");
        }
        BooleanQuery.Builder any = new BooleanQuery.Builder();
        phrases.forEach(phrase -> any.add(queryFor(phrase), BooleanClause.Occur.SHOULD));
        return matching(any.build());
    }

    /** The terms and spellings that have this word's first letter, and are at most so many edits from it. */
    public List<String> wordsNear(String word, int edits) {
        List<String> near = new ArrayList<>();
        try {
            for (String field : List.of(WORDS, SPELLINGS)) {
                Terms all = MultiTerms.getTerms(reader, field);
                TermsEnum found =
                        all == null ? TermsEnum.EMPTY : new FuzzyTermsEnum(all, new Term(field, word), edits, 1, true);
                for (BytesRef next = found.next(); next != null; next = found.next()) {
                    // A deleted text's terms stay until a merge.
                    if (tagged(new Term(field, next)).size() > 0) {
                        near.add(next.utf8ToString());
                    }
                }
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return near;
    }

    private Query queryFor(Phrase phrase) {
        Term last = new Term(WORDS, phrase.last());
        if (phrase.terms().size() == 1) {
            return phrase.open() ? new BoostQuery(new PrefixQuery(last), START_STRENGTH) : new TermQuery(last);
        }
        if (!phrase.open()) {
            return new PhraseQuery(WORDS, phrase.terms().toArray(new String[0]));
        }
        MultiPhraseQuery.Builder words = new MultiPhraseQuery.Builder();
        phrase.leading().forEach(term -> words.add(new Term(WORDS, term)));
        return words.add(termsStartingWith(last)).build();
    }

    /** The start itself is always the first. */
    private Term[] termsStartingWith(Term start) {
        Set<Term> found = new LinkedHashSet<>(List.of(start));
        try {
            Terms all = MultiTerms.getTerms(reader, WORDS);
            TermsEnum terms = all == null ? TermsEnum.EMPTY : all.iterator();
            BytesRef next = terms.seekCeil(start.bytes()) == TermsEnum.SeekStatus.END ? null : terms.term();
            while (next != null && StringHelper.startsWith(next, start.bytes()) && found.size() < MOST_ENDINGS) {
                found.add(new Term(WORDS, next));
                next = terms.next();
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return found.toArray(new Term[0]);
    }

    private Matches tagged(Term tag) {
        return matching(new ConstantScoreQuery(new TermQuery(tag)));
    }

    private Matches matching(Query query) {
        Matches matches = new Matches();
        try {
            Weight weight = searcher.createWeight(searcher.rewrite(query), ScoreMode.COMPLETE, 1);
            for (LeafReaderContext leaf : reader.leaves()) {
                Scorer scorer = weight.scorer(leaf);
                if (scorer != null) {
                    collect(leaf, scorer, matches);
                }
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return matches;
    }

    private static void collect(LeafReaderContext leaf, Scorer scorer, Matches matches) throws IOException {
        Bits live = leaf.reader().getLiveDocs();
        DocIdSetIterator texts = scorer.iterator();
        for (int text = texts.nextDoc(); text != DocIdSetIterator.NO_MORE_DOCS; text = texts.nextDoc()) {
            if (live == null || live.get(text)) {
                matches.add(leaf.docBase + text, scorer.score());
            }
        }
    }
}
