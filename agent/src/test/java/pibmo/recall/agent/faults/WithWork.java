package pibmo.recall.agent.faults;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.extension.AnnotatedElementContext;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.io.TempDirFactory;
import pibmo.recall.agent.catalog.Problem;
import pibmo.recall.agent.disk.Sqlite;
import pibmo.recall.agent.root.Root;
import pibmo.recall.agent.sync.Listener;
import pibmo.recall.host.Failure;
import pibmo.recall.testing.ArchiveInspector;
import pibmo.recall.testing.Laptop;
import pibmo.recall.testing.MacKernel;
import pibmo.recall.testing.StandInSources;
import pibmo.recall.testing.Trees;

/** Sets up each kind of work that writes to an archive, runs it, and checks what a fault has left. */
abstract class WithWork {
    static final String CHAT = Laptop.CHAT;
    private static final String DATABASE = "gemini/antigravity/conversations/c.db";

    private static final String STORE = "codex/store.db";

    enum Work {
        FIRST_RUN,
        COPY,
        APPEND,
        FORK,
        SNAPSHOT,
        EXTRACT,
        MEND,
        FIRST_CONSOLIDATION,
        CONSOLIDATION,
        PACK,
        PACK_AGAIN,
        UNPACK,
        APPEND_TO_PACKED;

        boolean meetsPackedFiles() {
            return compareTo(PACK) >= 0;
        }

        boolean consolidates() {
            return this == FIRST_CONSOLIDATION || this == CONSOLIDATION;
        }
    }

    final Random random = new Random(Long.getLong("recall.seed", 1));
    Laptop laptop;
    Path disk;
    Root root;
    private Path shared;
    ArchiveInspector archive;
    Work work;
    private final Map<Path, byte[]> archivedBefore = new HashMap<>();

    @BeforeEach
    void unpack(@TempDir(factory = InMemory.class) Path folder) throws IOException {
        laptop = new Laptop(folder, StandInSources::on);
        // Its own platform's fsync would go past the watcher.
        if (laptop.host().kernel().plainFsync().isPresent()) {
            useThePlainFsyncOfMacOs();
        }
        disk = Files.createDirectory(laptop.root.folder().resolveSibling("disk"));
        root = new Root(disk.resolve("archive"));
        shared = disk.resolve("shared");
        archive = new ArchiveInspector(root.folder());
    }

    void useThePlainFsyncOfMacOs() {
        laptop.runOn(new MacKernel(path -> {
            if (path.getFileSystem() instanceof WatchedFileSystem watched) {
                watched.step("fsync", () -> path, path);
            }
        }));
    }

    Map<PowerModel.Image, String> crashesOfARun(PowerModel model) {
        Map<PowerModel.Image, String> crashes = new LinkedHashMap<>();
        List<Problem> errors = run(watched(model, step -> {
            for (PowerModel.Cut cut : PowerModel.Cut.values()) {
                crashes.putIfAbsent(model.after(cut, random), cut + " before " + step);
            }
        }));
        assertThat(errors).isEmpty();
        return crashes;
    }

    void prepare(Work kind) throws Exception {
        work = Work.FIRST_RUN;
        laptop.write(CHAT, kind.meetsPackedFiles() ? Laptop.lines(70, 1) : "one\n");
        if (kind == Work.EXTRACT) {
            laptop.write(STORE, "");
            changeStore(StandInSources.STORE + "INSERT INTO chat VALUES ('a')");
        }
        if (kind != Work.FIRST_RUN) {
            assertThat(run(path -> path)).isEmpty();
            if (kind == Work.CONSOLIDATION) {
                assertThat(consolidate(path -> path)).isEmpty();
            }
            for (Path file : Trees.files(
                    disk.resolve(kind == Work.CONSOLIDATION ? "." : "archive").normalize())) {
                if (file.toString().contains("/raw/") || file.toString().contains("/ledger/")) {
                    archivedBefore.put(file, Files.readAllBytes(file));
                }
            }
            change(kind);
        }
        if (kind.consolidates()) {
            assertThat(run(path -> path)).isEmpty();
        }
        if (kind.meetsPackedFiles()) {
            prepareVersions(kind);
        }
        work = kind;
    }

    /** The chat gets a second version, so that the first becomes a patch. */
    private void prepareVersions(Work kind) throws IOException {
        if (kind == Work.PACK_AGAIN) {
            laptop.pack(root, Duration.ZERO);
        }
        laptop.write(CHAT, "rewritten\n" + Laptop.lines(80, 1));
        assertThat(run(path -> path)).isEmpty();
        if (kind == Work.UNPACK || kind == Work.APPEND_TO_PACKED) {
            assertThat(laptop.pack(root, Duration.ZERO).files()).isEqualTo(2);
        }
        if (kind == Work.APPEND_TO_PACKED) {
            laptop.append(CHAT, "two\n");
        }
    }

    private void change(Work kind) throws Exception {
        if (kind == Work.COPY || kind.consolidates()) {
            laptop.write("codex/sessions/2026/rollout-1.jsonl", "new\n");
        }
        if (kind == Work.APPEND || kind == Work.MEND || kind.consolidates()) {
            laptop.append(CHAT, "two\n");
        }
        if (kind == Work.FORK) {
            laptop.write(CHAT, "rewritten\n");
        }
        if (kind == Work.MEND) {
            archivedBefore.remove(Files.writeString(archive.raw(CHAT), "0ne\n"));
        }
        if (kind == Work.EXTRACT) {
            changeStore("INSERT INTO chat VALUES ('b'); INSERT INTO line VALUES ('1', 'a', 5, 'hi')");
        }
        if (kind == Work.SNAPSHOT) {
            try (Sqlite db = Sqlite.open(laptop.write(DATABASE, ""))) {
                db.script("PRAGMA journal_mode = WAL; CREATE TABLE steps (text); INSERT INTO steps VALUES ('one')");
            }
        }
    }

    private void changeStore(String statements) throws Exception {
        try (Sqlite db = Sqlite.open(laptop.home.path("." + STORE))) {
            db.script(statements);
        }
    }

    private boolean hasTheStoresRows() throws IOException {
        String chat = "{'table':'chat','key':'%1$s','row':{'id':'%1$s'}}\n";
        String line = "{'table':'line','key':'1','row':{'id':'1','chat':'a','time':5,'text':'hi'}}\n";
        return target().canReadBack(
                                STORE + ".extract/a.jsonl",
                                (chat.formatted("a") + line).replace('\'', '"').getBytes(UTF_8))
                && target().canReadBack(
                                STORE + ".extract/b.jsonl",
                                chat.formatted("b").replace('\'', '"').getBytes(UTF_8));
    }

    void assertRecovers(String fault) {
        try {
            for (Map.Entry<Path, byte[]> file : archivedBefore.entrySet()) {
                assertThat(archive.read(file.getKey())).as("%s", file.getKey()).startsWith(file.getValue());
            }
            if (work != Work.MEND && root.isInitialised()) {
                archive.assertLedgerIsTrue();
                archive.copyIn(shared).assertLedgerIsTrue();
            }
            UnaryOperator<Path> quick = new WatchedFileSystem(step -> {})::wrap;
            assertThat(run(quick)).isEmpty();
            assertThat(uncaptured()).isEmpty();
            target().assertSound();
            if (work == Work.PACK || work == Work.PACK_AGAIN) {
                assertThat(archive.storedFiles()).isEmpty();
            } else if (work == Work.UNPACK) {
                assertThat(archive.packedFiles()).isEmpty();
                assertThat(archive.format()).isOne();
            }
            assertThat(laptop.verify(target().root(), false).problems()).isEmpty();
        } catch (AssertionError | IOException | RuntimeException e) {
            throw new AssertionError("after " + fault + ": " + e, e);
        }
    }

    /** The source files whose present state no ledger line gives back. */
    List<String> uncaptured() throws IOException {
        List<String> lacking = new ArrayList<>();
        for (Path file : Trees.files(laptop.home.folder())) {
            String name = laptop.home.folder().relativize(file).toString().substring(1);
            byte[] state = Files.readAllBytes(file);
            if (name.equals(DATABASE)) {
                Arrays.fill(state, 18, 20, (byte) 1);
            }
            if (!root.isInitialised()
                    || !(name.equals(STORE) ? hasTheStoresRows() : target().canReadBack(name, state))) {
                lacking.add(name);
            }
        }
        return lacking;
    }

    private ArchiveInspector target() throws IOException {
        return work.consolidates() ? archive.copyIn(shared) : archive;
    }

    static UnaryOperator<Path> watched(PowerModel model, WatchedFileSystem.Watcher before) {
        return new WatchedFileSystem(new WatchedFileSystem.Watcher() {
            @Override
            public void before(WatchedFileSystem.DiskCall step) throws IOException {
                before.before(step);
            }

            @Override
            public void after(WatchedFileSystem.DiskCall step) throws IOException {
                model.follow(step);
            }
        })::wrap;
    }

    List<Problem> run(UnaryOperator<Path> view) {
        try {
            Root seen = new Root(view.apply(root.folder()));
            return switch (work) {
                case FIRST_CONSOLIDATION, CONSOLIDATION -> consolidate(view);
                case PACK, PACK_AGAIN -> laptop.pack(seen, Duration.ZERO).errors();
                case UNPACK -> laptop.unpack(seen).errors();
                default -> laptop.syncTo(seen, new Listener() {}).run().errors();
            };
        } catch (Failure | IOException e) {
            return List.of(new Problem("", e.getMessage()));
        }
    }

    private List<Problem> consolidate(UnaryOperator<Path> view) {
        return laptop.consolidate(
                        new Root(view.apply(root.folder())), view.apply(shared), Laptop.AT_LEISURE, (done, total) -> {})
                .errors();
    }

    /** SQLite's syncs are real, and thousands of runs would wait for them. */
    static final class InMemory implements TempDirFactory {
        @Override
        public Path createTempDirectory(AnnotatedElementContext element, ExtensionContext context) throws IOException {
            Path memory = Path.of("/dev/shm");
            return Files.isWritable(memory)
                    ? Files.createTempDirectory(memory, "junit")
                    : Files.createTempDirectory("junit");
        }
    }
}
