package pibmo.recall.history.store;

import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.lucene.document.BinaryDocValuesField;
import org.apache.lucene.document.Field;
import org.apache.lucene.document.FieldType;
import org.apache.lucene.document.NumericDocValuesField;
import org.apache.lucene.document.StringField;
import org.apache.lucene.document.TextField;
import org.apache.lucene.index.DirectoryReader;
import org.apache.lucene.index.IndexWriter;
import org.apache.lucene.index.IndexWriterConfig;
import org.apache.lucene.index.IndexableField;
import org.apache.lucene.index.SerialMergeScheduler;
import org.apache.lucene.index.Term;
import org.apache.lucene.store.Directory;
import org.apache.lucene.util.BytesRef;
import org.apache.lucene.util.IOUtils;
import pibmo.recall.agent.disk.Workers;
import pibmo.recall.history.words.RepeatedLines;
import pibmo.recall.history.words.Spellings;
import pibmo.recall.history.words.Terms;
import pibmo.recall.history.words.WordList;
import pibmo.recall.transcript.Role;

/**
 * Changes the index. Nothing lasts until it is committed. Several threads may use it, and the caller holds the lock. A
 * failure is an {@link UncheckedIOException}.
 */
public final class StoreWriter implements Closeable {
    private static final double BUFFER_MEGABYTES = 96;
    private static final FieldType PRESENCE_ONLY = presenceOnly();

    private final IndexWriter writer;
    private final int threads;
    private DirectoryReader latest;

    private interface Change {
        void make() throws IOException;
    }

    public StoreWriter(Directory folder, int threads) throws IOException {
        this.threads = threads;
        writer = new IndexWriter(
                folder,
                new IndexWriterConfig(Terms.ANALYZER)
                        .setRAMBufferSizeMB(BUFFER_MEGABYTES)
                        .setMergeScheduler(new SerialMergeScheduler())
                        .setCommitOnClose(false));
        try {
            latest = DirectoryReader.open(writer);
        } catch (IOException | RuntimeException e) {
            writer.rollback();
            throw e;
        }
    }

    /** That of the commit which it started from. */
    public IndexState committedState() {
        Map<String, String> data = new HashMap<>();
        writer.getLiveCommitData().forEach(item -> data.put(item.getKey(), item.getValue()));
        return IndexState.from(data).orElse(IndexState.EMPTY);
    }

    /** With all changes so far. It is good until the next one is asked for, and needs no closing. */
    public Store view(IndexState state) {
        // Opening a reader would write each thread's buffer out in turn.
        Workers.forEach(Collections.nCopies(threads, writer), threads, shared -> change(shared::flushNextBuffer));
        change(() -> {
            DirectoryReader newer = DirectoryReader.openIfChanged(latest, writer);
            if (newer != null) {
                latest.close();
                latest = newer;
            }
        });
        return new Store(latest, state);
    }

    public void put(IndexedFile file) {
        change(() -> writer.updateDocument(Tag.FILE.of(file.key()), document(file.tags(), file.bytes())));
    }

    public void put(ConversationRow row) {
        change(() -> writer.updateDocument(Tag.ROW.of(row.key()), document(row.tags(), row.bytes())));
    }

    public void add(Chunk chunk) {
        change(() -> writer.addDocument(document(chunk.tags(), chunk.bytes())));
    }

    public void add(ModelRequest.Batch batch, boolean settled) {
        change(() -> writer.addDocument(document(batch.tags(settled), batch.bytes())));
    }

    /** Takes the text with its secrets masked. Only its terms are kept. */
    @SuppressWarnings("EnumOrdinal") // The index is built anew whenever that order changes.
    public void addText(String client, long conversation, Occurrence turn, String masked) {
        List<IndexableField> fields = new ArrayList<>(List.of(
                new StringField(Tag.FIELD, Tag.CLIENT.of(client).bytes(), Field.Store.NO),
                new StringField(Tag.FIELD, Tag.TEXT_OF.of(conversation).bytes(), Field.Store.NO),
                new NumericDocValuesField(
                        Texts.OWNER, conversation | turn.role().ordinal()),
                new NumericDocValuesField(Texts.KEY, turn.textKey(conversation))));
        if (turn.role().isSpoken()) {
            fields.add(new StringField(Tag.FIELD, Tag.SPOKEN.term().bytes(), Field.Store.NO));
            Spellings terms = new Spellings(masked);
            fields.add(new TextField(Texts.WORDS, terms));
            // Lucene reads the fields in their order, so these are known by then.
            fields.add(new Field(Texts.SPELLINGS, new WordList(terms.changed()), PRESENCE_ONLY));
        } else {
            fields.add(new TextField(
                    Texts.WORDS,
                    turn.role() == Role.TOOL_OUTPUT ? RepeatedLines.dropFrom(masked) : masked,
                    Field.Store.NO));
        }
        change(() -> writer.addDocument(fields));
    }

    public void delete(Term tag) {
        change(() -> writer.deleteDocuments(tag));
    }

    public void deleteTexts(Set<Long> keys) {
        if (!keys.isEmpty()) {
            change(() -> writer.deleteDocuments(NumericDocValuesField.newSlowSetQuery(
                    Texts.KEY, keys.stream().mapToLong(Long::longValue).toArray())));
        }
    }

    public void commit(IndexState state) {
        writer.setLiveCommitData(state.data().entrySet());
        change(writer::commit);
    }

    @Override
    public void close() throws IOException {
        IOUtils.close(latest, writer);
    }

    private static FieldType presenceOnly() {
        FieldType type = new FieldType(StringField.TYPE_NOT_STORED);
        type.setTokenized(true);
        type.freeze();
        return type;
    }

    private static List<IndexableField> document(Collection<Term> tags, byte[] bytes) {
        List<IndexableField> fields = new ArrayList<>();
        tags.forEach(tag -> fields.add(new StringField(Tag.FIELD, tag.bytes(), Field.Store.NO)));
        fields.add(new BinaryDocValuesField(Store.RECORD, new BytesRef(bytes)));
        // Lucene looks a text's length up directly only if every document has one.
        fields.add(new TextField(Texts.WORDS, "", Field.Store.NO));
        return fields;
    }

    private void change(Change change) {
        try {
            change.make();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } catch (IllegalStateException e) {
            // Another thread's failure, such as a full disk, has closed the writer.
            throw writer.getTragicException() instanceof IOException cause ? new UncheckedIOException(cause) : e;
        }
    }
}
