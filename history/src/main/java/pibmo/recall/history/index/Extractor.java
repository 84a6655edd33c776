package pibmo.recall.history.index;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.NoSuchFileException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;
import pibmo.recall.agent.disk.RunningHash;
import pibmo.recall.agent.disk.Workers;
import pibmo.recall.transcript.Role;
import pibmo.recall.transcript.Secrets;
import pibmo.recall.transcript.Setting;
import pibmo.recall.transcript.Text;
import pibmo.recall.transcript.TranscriptReader;
import pibmo.recall.transcript.Turn;

/** Turns stored files into rows for the index, on a thread of its own while SQLite takes the earlier ones. */
final class Extractor implements AutoCloseable {
    private static final int BATCH_CHARACTERS = 200_000;
    private static final int RECENT_TURNS = 8;

    /** Hashes of secrets stand in for them. */
    record Secret(String kind, String fingerprint) {}

    /** A turn without its text, but for what a title needs. */
    record Digest(
            Role role,
            long hash,
            boolean unique,
            long call,
            int length,
            String tool,
            boolean failed,
            List<Turn.Touch> touches,
            String terms,
            String opening,
            List<Secret> secrets) {}

    record Row(long offset, Setting.Facts facts, List<Digest> turns, boolean substantial) {}

    /** Some rows of one file, and how to go on after them. The last of a file has {@code end} set. */
    record Batch(StoredFile file, List<Row> rows, long resume, String setting, End end, String trouble) {}

    enum End {
        NOT_YET,
        REACHED,
        UNREADABLE
    }

    private final BlockingQueue<Optional<Batch>> batches = new ArrayBlockingQueue<>(8);
    private final Stores stores;
    private final Predicate<String> wanted;

    private final CompletableFuture<Void> work;
    private volatile boolean closed;
    private List<Row> rows = new ArrayList<>();
    private long characters;
    private final Map<Long, String> recentTerms = new LinkedHashMap<>();

    /** Only the terms that are {@code wanted} are kept. */
    Extractor(Stores stores, List<StoredFile> files, Predicate<String> wanted) {
        this.stores = stores;
        this.wanted = wanted;
        this.work = CompletableFuture.runAsync(
                () -> {
                    try {
                        files.stream().takeWhile(file -> !closed).forEach(this::extract);
                    } finally {
                        put(Optional.empty());
                    }
                },
                Workers::start);
    }

    /** Nothing once every file is done. */
    Optional<Batch> next() {
        try {
            Optional<Batch> batch = batches.take();
            if (batch.isEmpty()) {
                work.join();
            }
            return batch;
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return Optional.empty();
        }
    }

    @Override
    public void close() {
        closed = true;
        batches.clear();
    }

    private void extract(StoredFile file) {
        Setting setting = Setting.restore(file.setting());
        boolean resumable = file.path().endsWith(".jsonl");
        try (InputStream in = stores.open(file.machine(), file.stored(), file.length())) {
            long resume = new TranscriptReader(file.format(), file.path(), setting).read(in, file.resume(), row -> {
                rows.add(new Row(
                        row.offset(),
                        row.facts(),
                        row.turns().stream().map(this::digest).toList(),
                        row.substantial()));
                characters += 200;
                if (characters > BATCH_CHARACTERS) {
                    // From this very row again, which the index then knows to be a copy.
                    flush(file, resumable ? row.offset() : 0, resumable ? setting.save() : "", End.NOT_YET, "");
                }
                return !closed;
            });
            flush(file, resume, resume > 0 ? setting.save() : "", End.REACHED, "");
        } catch (IOException e) {
            flush(
                    file,
                    0,
                    "",
                    End.UNREADABLE,
                    e instanceof NoSuchFileException
                            ? e.getMessage() + " is not there"
                            : String.valueOf(e.getMessage()));
        }
    }

    private Digest digest(Turn turn) {
        List<Secrets.Found> found = Secrets.find(turn.text());
        String text = Secrets.mask(turn.text(), found);
        List<Secret> secrets = found.stream()
                .map(one -> new Secret(
                        one.kind(),
                        RunningHash.digits(
                                turn.text().substring(one.start(), one.end()).getBytes(UTF_8), 12)))
                .distinct()
                .toList();
        characters += text.length();
        String opening = turn.role() == Role.USER || turn.role() == Role.MEMORY ? Text.head(text, 1000) : "";
        return new Digest(
                turn.role(),
                turn.hash(),
                turn.unique(),
                turn.call(),
                text.length(),
                turn.tool(),
                turn.failed(),
                turn.touches(),
                turn.role().isSearched() ? termsOf(turn, text) : "",
                opening,
                secrets);
    }

    /** Codex and Gemini write most turns twice in a row. */
    private String termsOf(Turn turn, String masked) {
        if (recentTerms.size() > RECENT_TURNS) {
            recentTerms.remove(recentTerms.keySet().iterator().next());
        }
        return recentTerms.computeIfAbsent(
                turn.hash() + masked.length(), key -> Terms.ofThisThread().of(masked, wanted));
    }

    private void flush(StoredFile file, long resume, String setting, End end, String trouble) {
        put(Optional.of(new Batch(file, rows, resume, setting, end, trouble)));
        rows = new ArrayList<>();
        characters = 0;
    }

    private void put(Optional<Batch> batch) {
        try {
            while (!closed && !batches.offer(batch, 1, TimeUnit.SECONDS)) {
                Thread.onSpinWait();
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            closed = true;
        }
    }
}
