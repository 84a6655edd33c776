package pibmo.recall.history.store;

import java.io.IOException;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.lucene.codecs.CodecUtil;
import org.apache.lucene.index.SegmentInfos;
import org.apache.lucene.store.ChecksumIndexInput;
import org.apache.lucene.store.Directory;
import org.apache.lucene.store.IOContext;
import org.apache.lucene.store.IndexOutput;
import org.apache.lucene.util.IOUtils;
import pibmo.recall.agent.root.Lock;
import pibmo.recall.host.Failure;
import pibmo.recall.transcript.Text;

/**
 * Keeps a few texts that were worked out about each recent conversation, until that conversation changes. Its file lies
 * among the index's, so whatever clears the index, such as forgetting, clears it too.
 */
public final class SummaryCache {
    private static final String FILE = "summaries";
    private static final int MOST = 500;

    private final Directory documents;
    private final IndexState state;
    private final Map<Long, List<String>> summaries = new LinkedHashMap<>();
    private boolean loaded;
    private boolean changed;

    SummaryCache(Directory documents, IndexState state) {
        this.documents = documents;
        this.state = state;
    }

    /** The kind is a name, which must change whenever the way of working it out does. */
    public synchronized Optional<List<String>> get(String kind, ConversationRow row) {
        load();
        return Optional.ofNullable(summaries.get(keyOf(kind, row)));
    }

    public synchronized void put(String kind, ConversationRow row, List<String> summary) {
        load();
        summaries.put(keyOf(kind, row), summary);
        changed = true;
    }

    /** Writes what is new, unless the index is busy or read-only, or has been rebuilt to forget something meanwhile. */
    public synchronized void saveIn(IndexFolder folder) {
        if (!changed) {
            return;
        }
        byte[] bytes = new Output()
                .list(
                        summaries.entrySet().stream()
                                .skip(Math.max(0, summaries.size() - MOST))
                                .toList(),
                        (out, one) -> out.hash(one.getKey()).list(one.getValue(), Output::text))
                .done();
        try (Lock lock = folder.lock(Duration.ZERO, () -> {})) {
            if (IndexState.from(SegmentInfos.readLatestCommit(documents).getUserData())
                    .filter(latest -> latest.forgotten().equals(state.forgotten()))
                    .isPresent()) {
                IOUtils.deleteFilesIgnoringExceptions(documents, FILE);
                try (IndexOutput out = documents.createOutput(FILE, IOContext.DEFAULT)) {
                    out.writeBytes(bytes, bytes.length);
                    CodecUtil.writeFooter(out);
                }
            }
        } catch (IOException | Failure e) {
            // They are worked out again next time.
        }
    }

    private void load() {
        if (loaded) {
            return;
        }
        loaded = true;
        try (ChecksumIndexInput in = documents.openChecksumInput(FILE, IOContext.READONCE)) {
            byte[] bytes = new byte[(int) Math.max(0, in.length() - CodecUtil.footerLength())];
            in.readBytes(bytes, 0, bytes.length);
            CodecUtil.checkFooter(in);
            new Input(bytes)
                    .list(each -> Map.entry(each.hash(), each.list(Input::text)))
                    .forEach(one -> summaries.put(one.getKey(), one.getValue()));
        } catch (IOException e) {
            // A file that is missing, half written or damaged has nothing.
        }
    }

    private long keyOf(String kind, ConversationRow row) {
        return Text.hash(
                kind,
                List.of(
                                row.key(),
                                row.turns(),
                                row.last(),
                                row.spoken(),
                                row.rewound(),
                                state.parsers().getOrDefault(row.client(), 0))
                        .toString());
    }
}
