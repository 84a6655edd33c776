package pibmo.recall.history.store;

import java.io.Closeable;
import java.io.EOFException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.function.LongPredicate;
import org.apache.lucene.index.BinaryDocValues;
import org.apache.lucene.index.CorruptIndexException;
import org.apache.lucene.index.DirectoryReader;
import org.apache.lucene.index.DocValues;
import org.apache.lucene.index.IndexFormatTooNewException;
import org.apache.lucene.index.IndexFormatTooOldException;
import org.apache.lucene.index.LeafReader;
import org.apache.lucene.index.LeafReaderContext;
import org.apache.lucene.index.PostingsEnum;
import org.apache.lucene.index.Term;
import org.apache.lucene.index.TermsEnum;
import org.apache.lucene.search.DocIdSetIterator;
import org.apache.lucene.store.Directory;
import org.apache.lucene.util.ArrayUtil;
import org.apache.lucene.util.Bits;
import org.apache.lucene.util.BytesRef;
import org.apache.lucene.util.IOSupplier;
import org.apache.lucene.util.StringHelper;
import pibmo.recall.host.Failure;

/** Reads the index as it was at one moment. Several threads may use it. A failure is an {@link UncheckedIOException}. */
public final class Store implements Closeable {
    static final String RECORD = "record";

    private final DirectoryReader reader;
    private final IndexState state;
    private final SummaryCache summaries;
    private final Map<Long, ConversationChunks.RankedFile> files = new ConcurrentHashMap<>();

    Store(DirectoryReader reader, IndexState state) {
        this.reader = reader;
        this.state = state;
        this.summaries = new SummaryCache(reader.directory(), state);
    }

    /** Nothing if there is no index of this version. */
    public static Optional<Store> open(Directory folder) throws IOException {
        if (!DirectoryReader.indexExists(folder)) {
            return Optional.empty();
        }
        DirectoryReader reader;
        try {
            reader = DirectoryReader.open(folder);
        } catch (IllegalArgumentException e) {
            // A later release has written it with a codec that this one lacks.
            return Optional.empty();
        }
        Optional<IndexState> state = IndexState.from(reader.getIndexCommit().getUserData());
        if (state.isEmpty()) {
            reader.close();
            return Optional.empty();
        }
        return Optional.of(new Store(reader, state.get()));
    }

    public IndexState state() {
        return state;
    }

    public SummaryCache summaries() {
        return summaries;
    }

    public Texts texts() {
        return new Texts(reader);
    }

    public List<IndexedFile> files(Term tag) {
        return find(tag, false, IndexedFile::from);
    }

    public ConversationChunks.RankedFile file(long key) {
        return files.computeIfAbsent(key, unknown -> {
            IndexedFile file = files(Tag.FILE.of(key)).get(0);
            return new ConversationChunks.RankedFile(file, file.role());
        });
    }

    /** With only the turns whose hashes are wanted. */
    public List<Chunk> chunks(Term tag, LongPredicate hashes) {
        return find(tag, false, bytes -> Chunk.from(bytes, hashes));
    }

    public List<ModelRequest.Batch> requests() {
        return find(Tag.REQUESTS.term(), false, ModelRequest.Batch::from);
    }

    public List<ConversationRow> rows(Term tag) {
        return find(tag, false, ConversationRow::from);
    }

    public boolean has(Term tag) {
        return !find(tag, false, bytes -> bytes).isEmpty();
    }

    /** Those with a tag that starts so, in no order. */
    public List<ConversationRow> rowsFrom(Term start) {
        return find(start, true, ConversationRow::from);
    }

    public List<ConversationRow> allRows() {
        return rowsFrom(Tag.CHILD_OF.term());
    }

    /** Checks every file of the index against its checksum. */
    public void requireSound() throws IOException {
        for (LeafReaderContext leaf : reader.leaves()) {
            leaf.reader().checkIntegrity();
        }
    }

    /** Lucene reads without checking, so damage can show as any exception. This reports it as damage. */
    public <T> T checking(IOSupplier<T> reading) throws IOException {
        try {
            return reading.get();
        } catch (Failure meant) {
            throw meant;
        } catch (RuntimeException e) {
            requireSound();
            throw e;
        }
    }

    /** Whether a new index would help, unlike with a full disk. */
    public static boolean isDamage(IOException error) {
        return error instanceof CorruptIndexException
                || error instanceof IndexFormatTooOldException
                || error instanceof IndexFormatTooNewException
                || error instanceof EOFException;
    }

    @Override
    public void close() throws IOException {
        reader.close();
    }

    private <T> List<T> find(Term tag, boolean asPrefix, Function<byte[], T> decoder) {
        List<T> found = new ArrayList<>();
        try {
            for (LeafReaderContext leaf : reader.leaves()) {
                int[] documents = documentsWith(leaf.reader(), tag, asPrefix);
                if (documents.length > 0) {
                    BinaryDocValues records = DocValues.getBinary(leaf.reader(), RECORD);
                    for (int document : documents) {
                        records.advanceExact(document);
                        found.add(decoder.apply(BytesRef.deepCopyOf(records.binaryValue()).bytes));
                    }
                }
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return found;
    }

    /** In ascending order, without those that are deleted. */
    private static int[] documentsWith(LeafReader leaf, Term tag, boolean asPrefix) throws IOException {
        TermsEnum terms =
                org.apache.lucene.index.Terms.getTerms(leaf, Tag.FIELD).iterator();
        boolean more =
                asPrefix ? terms.seekCeil(tag.bytes()) != TermsEnum.SeekStatus.END : terms.seekExact(tag.bytes());
        Bits live = leaf.getLiveDocs();
        int[] documents = new int[0];
        int count = 0;
        PostingsEnum postings = null;
        for (; more && StringHelper.startsWith(terms.term(), tag.bytes()); more = asPrefix && terms.next() != null) {
            postings = terms.postings(postings, PostingsEnum.NONE);
            while (postings.nextDoc() != DocIdSetIterator.NO_MORE_DOCS) {
                if (live == null || live.get(postings.docID())) {
                    documents = ArrayUtil.grow(documents, count + 1);
                    documents[count++] = postings.docID();
                }
            }
        }
        Arrays.sort(documents, 0, count);
        return Arrays.copyOf(documents, count);
    }
}
