package pibmo.recall.memory.vault;

import java.nio.file.Path;
import java.time.Clock;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import pibmo.recall.agent.disk.DiskException;
import pibmo.recall.agent.json.Json;
import pibmo.recall.agent.json.JsonObject;

/**
 * Collects one command's changes under the lock, and writes them only when all have been accepted. They are written in
 * the order in which they were added, and the state last.
 */
final class Transaction {
    private final Workspace workspace;
    private final Clock clock;
    private final Author author;
    private final VaultState state;
    private final Map<Path, String> files = new LinkedHashMap<>();
    private final List<Path> folders = new ArrayList<>();
    private Pages pages;
    private int dailyEntries;

    private Transaction(Workspace workspace, Clock clock, Author author) {
        this.workspace = workspace;
        this.clock = clock;
        this.author = author;
        this.pages = Pages.read(workspace);
        this.dailyEntries = workspace.dailyFiles().size();
        this.state = VaultState.read(workspace);
        state.writtenBy(author);
    }

    static <T> T run(Workspace workspace, Clock clock, Author author, Function<Transaction, T> changes) {
        try (VaultLock lock = VaultLock.take(workspace, clock, VaultLock.PATIENCE)) {
            Transaction transaction = new Transaction(workspace, clock, author);
            T result = changes.apply(transaction);
            lock.requireHeld();
            transaction.commit();
            return result;
        } catch (DiskException e) {
            throw e.asFailure();
        }
    }

    /** Returns the pages as they will be. */
    Pages pages() {
        return pages;
    }

    VaultState state() {
        return state;
    }

    JsonObject stateJson() {
        return state.toJson(true, VaultState.stats(pages, dailyEntries));
    }

    String now() {
        return VaultText.time(clock.instant(), clock);
    }

    Optional<Path> fileOf(String name) {
        return pages.all().stream()
                .filter(page -> page.name().equals(name))
                .map(Pages.Page::file)
                .findFirst();
    }

    void putFolder(Path folder) {
        folders.add(workspace.requireInside(folder));
    }

    void putFile(Path file, String text) {
        files.put(file, text);
    }

    Path putPage(PageWrite.Checked write) {
        Path file = write.target(workspace, fileOf(write.name()));
        putPage(file, write.page());
        return file;
    }

    void putPage(Path file, FrontMatter page) {
        pages = pages.with(Pages.Valid.of(file, page));
        putFile(file, page.text());
    }

    Written.Index putIndex(List<String> migrated) {
        String text = pages.index();
        boolean differs = !IndexFile.holds(workspace, text);
        if (differs) {
            putFile(workspace.index(), text);
        }
        return new Written.Index(
                workspace.index(), differs, migrated, pages.all().size(), VaultText.sha256(text));
    }

    Path putEntry(DailyEntry entry) {
        Instant now = clock.instant();
        Path file = entry.file(workspace, now, author);
        putFile(file, entry.content(VaultText.time(now, clock), author));
        dailyEntries++;
        return file;
    }

    private void commit() throws DiskException {
        putFile(workspace.state(), Json.pretty(stateJson()));
        VaultFiles disk = new VaultFiles(workspace);
        disk.removeDrafts();
        disk.write(files);
        for (Path folder : folders) {
            disk.createFolder(folder);
        }
    }
}
