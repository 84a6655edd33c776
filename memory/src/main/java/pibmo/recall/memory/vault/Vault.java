package pibmo.recall.memory.vault;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import pibmo.recall.host.Failure;
import pibmo.recall.host.Host;

/**
 * Reads and writes the vault of one workspace. A write holds the format's lock and is durable when it returns, and a
 * refused one changes no file. Text that holds a secret is refused, and text that is returned has its secrets masked.
 * Every error is a {@link Failure}.
 */
public final class Vault {
    private final Host host;
    private final Workspace workspace;
    private final Author author;

    /**
     * Holds a page as it is now.
     *
     * @param sha256 what a replacement must name; it is of the text before masking
     */
    public record Page(Path file, String text, String sha256) {}

    private Vault(Host host, Workspace workspace, Author author) {
        this.host = host;
        this.workspace = workspace;
        this.author = author;
    }

    /** Finds the vault of the repository that holds the folder. Returns nothing if there is none that Recall can use. */
    public static Optional<Vault> around(Host host, Path folder) {
        return Optional.of(host.workingDirectory().resolve(folder))
                .filter(Files::isDirectory)
                .map(found -> at(host, found))
                .filter(vault -> new VaultMarker(vault.workspace).problem().isEmpty());
    }

    /** Names the place of the folder's vault, whether or not one is there yet. */
    public static Vault at(Host host, Path folder) {
        Path absolute = host.workingDirectory().resolve(folder);
        if (!Files.isDirectory(absolute)) {
            throw new Failure(absolute + " is not a folder. Name the project's folder, or one inside it.");
        }
        return new Vault(host, Workspace.of(absolute), Author.UNNAMED);
    }

    /** Returns the same vault, with an agent as the author of what is written. */
    public Vault byAgent(String agent) {
        return new Vault(host, workspace, author.named(agent));
    }

    /** Returns the same vault, with this version recorded beside the agent in place of Recall's. */
    public Vault withAdapterVersion(String version) {
        SecretGuard.requireWritable("the adapter's version", version);
        return new Vault(host, workspace, new Author(author.agent(), version));
    }

    /** Returns the folder that holds {@code EchoesVault}. */
    public Path workspace() {
        return workspace.top();
    }

    /** Reads the index's lines from the pages. It never writes, locks or fails: what is invalid is left out. */
    public List<IndexLine> index() {
        try {
            return Pages.read(workspace).lines().stream().map(IndexLine::masked).toList();
        } catch (Failure noReadableFolder) {
            return List.of();
        }
    }

    /** Finds the lines of pages and daily entries that contain the query. */
    public LineMatches search(String query, int limit) {
        requireWithin("the limit", limit, 1, LineMatches.HIGHEST_LIMIT);
        new VaultMarker(workspace).require();
        return LineMatches.find(workspace, query, limit);
    }

    /** Reads the pages that are not deprecated and the daily entries, by their paths from the workspace. */
    SortedMap<String, String> currentTexts() {
        Set<String> deprecated = index().stream()
                .filter(IndexLine::isDeprecated)
                .map(IndexLine::name)
                .collect(Collectors.toSet());
        SortedMap<String, String> texts = new TreeMap<>();
        Stream.concat(
                        Pages.files(workspace).stream().filter(file -> !deprecated.contains(PageName.of(file))),
                        workspace.dailyFiles().stream())
                .forEach(file -> workspace
                        .readIfSound(file)
                        .ifPresent(text -> texts.put(workspace.relative(file), SecretGuard.mask(text))));
        return texts;
    }

    /** Reads a page, also an invalid one, so that it can be replaced. */
    public Page page(String requested) {
        new VaultMarker(workspace).require();
        String name = PageName.parse(requested);
        return Pages.files(workspace).stream()
                .filter(file -> PageName.of(file).equals(name))
                .findFirst()
                .flatMap(file -> workspace
                        .read(file)
                        .map(text -> new Page(file, SecretGuard.mask(text), VaultText.sha256(text))))
                .orElseThrow(() -> new Failure(
                        Failure.Kind.NOT_FOUND,
                        "the vault has no page " + name + ". \"recall vault start\" lists the pages; a new one needs"
                                + " no hash."));
    }

    public Health health() {
        return new HealthCheck(workspace, host.clock()).run();
    }

    /** Creates the vault, adds what it lacks, or migrates an older one. */
    public Written.Setup init() {
        // Fails for a vault of another protocol.
        new VaultMarker(workspace).read();
        return Transaction.run(
                workspace, host.clock(), author, transaction -> new VaultSetup(workspace, transaction).run());
    }

    /**
     * Records the start of a session, and returns what to read first. Invalid pages are left out.
     *
     * @param recent the number of daily entries
     * @param budget the most characters of the text
     */
    public StartContext start(int recent, int budget) {
        requireWithin("the number of recent entries", recent, 0, StartContext.MOST_RECENT);
        requireWithin("the budget", budget, StartContext.SMALLEST_BUDGET, 100_000_000);
        Pages pages = write(transaction -> {
            // An index that lacks a page would hide it, and may drop a summary that is still to be migrated.
            if (transaction.pages().problems().isEmpty()) {
                transaction.putIndex(List.of());
            }
            transaction.state().started(transaction.now());
            return transaction.pages();
        });
        return StartContext.of(workspace, pages, recent, budget);
    }

    /** Creates a page, or replaces one whose current hash the caller gives. */
    public Written.Page upsert(PageWrite page) {
        PageWrite.Checked checked = page.check();
        return write(transaction -> put(transaction, checked));
    }

    /**
     * Creates the page for a note, and never replaces one.
     *
     * @param name blank for a name made from the title
     */
    public Written.Page promote(String name, String title, String content) {
        PageWrite.Checked checked = PageWrite.creating(name.isBlank() ? PageName.fromTitle(title) : name, content)
                .check();
        return write(transaction -> {
            if (transaction.fileOf(checked.name()).isPresent()) {
                throw new Failure("the page " + checked.name() + " exists. Give another name with --name.");
            }
            return put(transaction, checked);
        });
    }

    /** Adds a scratchpad entry. */
    public Written.Entry append(String text) {
        DailyEntry entry = DailyEntry.checked(DailyEntry.Kind.SCRATCHPAD, text);
        return write(transaction -> new Written.Entry(transaction.putEntry(entry), author.agent()));
    }

    /** Saves a session's summary and its pages. If any part is refused, none is written. */
    public Written.Session end(String summary, List<PageWrite> pages) {
        DailyEntry entry = DailyEntry.checked(DailyEntry.Kind.SESSION, summary);
        List<PageWrite.Checked> checked = pages.stream().map(PageWrite::check).toList();
        Set<String> names = new HashSet<>();
        for (PageWrite.Checked page : checked) {
            if (!names.add(page.name())) {
                throw new Failure("the page " + page.name() + " is given twice. Merge the two.");
            }
        }
        return write(transaction -> {
            checked.forEach(transaction::putPage);
            Path index = transaction.putIndex(List.of()).file();
            transaction.state().saved(transaction.now());
            return new Written.Session(transaction.putEntry(entry), checked.size(), index, author.agent());
        });
    }

    public Written.Index rebuildIndex() {
        return write(transaction -> transaction.putIndex(List.of()));
    }

    private static Written.Page put(Transaction transaction, PageWrite.Checked write) {
        boolean created = transaction.fileOf(write.name()).isEmpty();
        Path file = transaction.putPage(write);
        boolean indexChanged = transaction.putIndex(List.of()).rebuilt();
        return new Written.Page(file, created, VaultText.sha256(write.page().text()), indexChanged);
    }

    private <T> T write(Function<Transaction, T> changes) {
        new VaultMarker(workspace).require();
        return Transaction.run(workspace, host.clock(), author, changes);
    }

    private static void requireWithin(String what, int value, int least, int most) {
        if (value < least || value > most) {
            throw new Failure(
                    Failure.Kind.USAGE, what + " must be from " + least + " to " + most + ", not " + value + ".");
        }
    }
}
