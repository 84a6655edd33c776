package pibmo.recall.memory.vault;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import pibmo.recall.host.Failure;

/** Holds all pages of a vault in the index's order, each with its line of the index or the reason that it has none. */
record Pages(List<Page> all) {
    private static final int MOST_PROBLEMS_SHOWN = 10;
    private static final Comparator<Path> ORDER = Comparator.comparing(
                    (Path file) -> VaultText.fold(PageName.fileNameOf(file)), VaultText.BY_CODE_POINT)
            .thenComparing(PageName::fileNameOf, VaultText.BY_CODE_POINT);

    /** Is one file of {@code pages/}. */
    sealed interface Page {
        Path file();

        default String name() {
            return PageName.of(file());
        }
    }

    record Valid(Path file, IndexLine line) implements Page {
        static Valid of(Path file, FrontMatter frontMatter) {
            return new Valid(
                    file, new IndexLine(PageName.of(file), frontMatter.requireSummary(), frontMatter.status()));
        }
    }

    record Invalid(Path file, String problem) implements Page {}

    static List<Path> files(Workspace workspace) {
        return workspace.list(workspace.pages()).stream()
                .filter(file -> PageName.fileNameOf(file).matches("(?is).+\\.md"))
                .filter(file -> Files.isRegularFile(file, NOFOLLOW_LINKS))
                .sorted(ORDER)
                .toList();
    }

    static Pages read(Workspace workspace) {
        return new Pages(
                files(workspace).stream().map(file -> read(workspace, file)).toList());
    }

    private static Page read(Workspace workspace, Path file) {
        try {
            return Valid.of(file, FrontMatter.parse(workspace.read(file).orElse("")));
        } catch (Failure e) {
            return new Invalid(file, e.getMessage());
        }
    }

    /** Adds a page, or replaces the one of the same file. */
    Pages with(Page page) {
        List<Page> changed = new ArrayList<>(all);
        changed.removeIf(old -> old.file().equals(page.file()));
        int position = Collections.binarySearch(changed, page, Comparator.comparing(Page::file, ORDER));
        changed.add(position < 0 ? -position - 1 : position, page);
        return new Pages(changed);
    }

    /** Returns the lines of the valid pages. */
    List<IndexLine> lines() {
        return all.stream()
                .flatMap(page -> page instanceof Valid valid ? Stream.of(valid.line()) : Stream.empty())
                .toList();
    }

    List<String> deprecated() {
        return lines().stream()
                .filter(IndexLine::isDeprecated)
                .map(IndexLine::name)
                .toList();
    }

    List<Page> invalid() {
        return all.stream().filter(Invalid.class::isInstance).toList();
    }

    /** Lists what keeps the index from being built, each with its remedy. */
    List<String> problems() {
        List<String> problems = new ArrayList<>();
        Map<String, Page> byFoldedName = new HashMap<>();
        for (Page page : all) {
            String fileName = PageName.fileNameOf(page.file());
            if (page instanceof Invalid invalid) {
                problems.add(fileName + ": " + invalid.problem());
            }
            Page twin = byFoldedName.putIfAbsent(VaultText.fold(page.name()), page);
            if (twin != null) {
                problems.add(fileName + ": some file systems take it for " + PageName.fileNameOf(twin.file())
                        + ". Give one of the two another name.");
            }
        }
        return problems;
    }

    /** Renders the index, and fails unless every page is in it. */
    String index() {
        List<String> problems = problems();
        if (problems.isEmpty()) {
            return IndexFile.render(lines());
        }
        List<String> lines = new ArrayList<>(List.of("the index cannot be built, so nothing was written."));
        problems.stream().limit(MOST_PROBLEMS_SHOWN).forEach(problem -> lines.add("  " + problem));
        if (problems.size() > MOST_PROBLEMS_SHOWN) {
            lines.add("  \"recall vault status\" lists all " + problems.size() + ".");
        }
        throw new Failure(lines);
    }
}
