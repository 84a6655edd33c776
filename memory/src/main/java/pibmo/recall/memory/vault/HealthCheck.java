package pibmo.recall.memory.vault;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import pibmo.recall.agent.disk.Disk;
import pibmo.recall.agent.disk.DiskException;
import pibmo.recall.agent.disk.FileStat;
import pibmo.recall.agent.json.JsonObject;

/** Inspects a vault without writing or locking anything. It runs no git, so what is committed is not checked. */
final class HealthCheck {
    private static final int MANY_PAGES = 200;
    private static final String REBUILD = " Run \"recall vault rebuild-index\".";

    private final Workspace workspace;
    private final Clock clock;
    private final Pages pages;
    private final List<Path> dailyFiles;
    private final List<Path> allFiles;
    private final List<IndexFile.Row> rows;
    private final Optional<String> markerProblem;
    private final Optional<String> stateProblem;
    private final Optional<String> index;
    private final Map<String, List<String>> issues = new LinkedHashMap<>();
    private final List<String> advice = new ArrayList<>();

    HealthCheck(Workspace workspace, Clock clock) {
        this.workspace = workspace;
        this.clock = clock;
        allFiles = workspace.walk(workspace.vault());
        pages = Pages.read(workspace);
        dailyFiles = workspace.dailyFiles();
        rows = IndexFile.rows(workspace);
        markerProblem = new VaultMarker(workspace).problem();
        stateProblem = VaultState.problem(workspace);
        index = pages.problems().isEmpty() ? Optional.of(pages.index()) : Optional.empty();
    }

    Health run() {
        boolean outOfDate =
                index.filter(text -> !IndexFile.holds(workspace, text)).isPresent();
        checkStructure();
        checkIndex(outOfDate);
        checkFiles();
        stateProblem.ifPresent(
                problem -> advice.add(workspace.relative(workspace.state()) + ": " + problem + "." + REBUILD));
        JsonObject stats = VaultState.stats(pages, dailyFiles.size());
        JsonObject json = new JsonObject()
                .put("workspace", workspace.top())
                .put("vault", workspace.vault())
                .put("state", VaultState.read(workspace).toJson(markerProblem.isEmpty(), stats))
                .put(
                        "indexRefresh",
                        new JsonObject()
                                .put("rebuilt", false)
                                .put("needsRefresh", outOfDate)
                                .put("migratedSummaries", List.of())
                                .put("pageCount", pages.all().size())
                                .put("sha256", index.map(VaultText::sha256).orElse(null)))
                .put("health", health(stats));
        return new Health(
                workspace.vault(),
                markerProblem.isEmpty(),
                pages.all().size(),
                pages.deprecated().size(),
                dailyFiles.size(),
                // All else follows from a missing marker, or cannot be judged without it.
                markerProblem.map(List::of).orElse(advice),
                json);
    }

    private void checkStructure() {
        List<String> missing = new ArrayList<>();
        markerProblem.ifPresent(problem -> missing.add(inVault(workspace.marker())));
        workspace.folders().stream()
                .filter(folder -> !Files.isDirectory(folder, NOFOLLOW_LINKS))
                .forEach(folder -> missing.add(inVault(folder) + "/"));
        if (!Files.isRegularFile(workspace.index(), NOFOLLOW_LINKS)) {
            missing.add(inVault(workspace.index()));
        }
        report("missingStructure", missing, "missing", "Run \"recall vault init\".");
    }

    private void checkIndex(boolean outOfDate) {
        List<String> names = pages.all().stream().map(Pages.Page::name).toList();
        List<String> linked = rows.stream().map(IndexFile.Row::name).toList();
        Set<String> seen = new HashSet<>();
        issues.put(
                "invalidFrontmatter",
                pages.invalid().stream().map(Pages.Page::name).toList());
        issues.put(
                "duplicateIndexEntries",
                linked.stream().filter(name -> !seen.add(name)).distinct().toList());
        issues.put(
                "emptyDescriptions",
                rows.stream()
                        .filter(row -> row.summary().isEmpty())
                        .map(IndexFile.Row::name)
                        .toList());
        List<String> orphans =
                names.stream().filter(name -> !seen.contains(name)).toList();
        issues.put("orphanPages", orphans);
        issues.put(
                "missingPages",
                linked.stream().filter(name -> !names.contains(name)).distinct().toList());
        issues.put("indexBuildErrors", pages.problems());
        issues.put("indexOutOfDate", outOfDate ? List.of(inVault(workspace.index())) : List.of());
        advice.addAll(pages.problems());
        if (outOfDate) {
            advice.add("the index is out of date." + REBUILD);
        } else if (index.isPresent() && !orphans.isEmpty()) {
            advice.add("the index cannot link to " + String.join(", ", orphans) + ". Choose a plainer name.");
        }
    }

    private void checkFiles() {
        report("conflictMarkers", filesThat(this::hasConflict), "git conflict markers in", "Resolve the conflicts.");
        report("symbolicLinks", filesThat(Files::isSymbolicLink), "links", "Replace them with what they point to.");
        report(
                "unreadableFiles",
                filesThat(this::isUnreadable),
                "unreadable",
                "Check their permissions, and that Markdown is UTF-8.");
    }

    private boolean hasConflict(Path file) {
        return file.toString().endsWith(".md")
                && workspace
                        .readIfSound(file)
                        .filter(VaultText::hasConflictMarker)
                        .isPresent();
    }

    private boolean isUnreadable(Path file) {
        return !Files.isSymbolicLink(file)
                && (!Files.isReadable(file)
                        || (file.startsWith(workspace.daily())
                                && file.toString().endsWith(".md")
                                && workspace.readIfSound(file).isEmpty()));
    }

    private List<String> filesThat(Predicate<Path> test) {
        return allFiles.stream().filter(test).map(this::inVault).toList();
    }

    private void report(String field, List<String> names, String problem, String remedy) {
        issues.put(field, names);
        if (!names.isEmpty()) {
            advice.add(problem + ": " + String.join(", ", names) + ". " + remedy);
        }
    }

    private JsonObject health(JsonObject stats) {
        int count = issues.values().stream().mapToInt(List::size).sum() + (stateProblem.isPresent() ? 1 : 0);
        JsonObject health = new JsonObject()
                .putAll(stats)
                .put("deprecatedSlugs", pages.deprecated())
                .put("indexTopics", rows.size())
                .put("generatedIndex", true)
                .put("protocolVersion", VaultMarker.PROTOCOL)
                .put("engineVersion", VaultState.ENGINE)
                .put("initialized", markerProblem.isEmpty())
                .put("legacyVaultDetected", new VaultMarker(workspace).isLegacy());
        issues.forEach(health::put);
        // These concern git and the reference engine's own files. Programs that read the reply expect the fields.
        Stream.of("adapterConfiguration", "gitReadiness", "outdatedRuntime")
                .forEach(field -> health.put(field, List.of()));
        Path runtime = workspace.local().resolve("echoes_vault.py");
        return health.put("todayEntries", todaysEntries())
                .put("scaleAlert", pages.all().size() > MANY_PAGES)
                .put("integrity", count == 0 ? "healthy" : "attention")
                .put("issueCount", count)
                .put("stateFile", fileHealth(workspace.state(), stateProblem))
                .put("marker", fileHealth(workspace.marker(), markerProblem))
                .put("projectRuntime", new JsonObject().put("exists", exists(runtime)))
                .put("git", new JsonObject().put("available", false))
                .put("storage", storage());
    }

    /** Counts by both dates, since folders are named in UTC and older writers' files in local time. */
    private long todaysEntries() {
        List<String> days = Stream.of(clock.getZone(), ZoneOffset.UTC)
                .map(zone -> LocalDate.ofInstant(clock.instant(), zone).toString())
                .toList();
        return dailyFiles.stream()
                .filter(file -> days.stream()
                        .anyMatch(workspace.daily().relativize(file).toString()::startsWith))
                .mapToLong(
                        file -> DailyEntry.countIn(workspace.readIfSound(file).orElse("")))
                .sum();
    }

    private JsonObject storage() {
        List<Path> files = allFiles.stream()
                .filter(file -> Files.isRegularFile(file, NOFOLLOW_LINKS))
                .toList();
        List<FileStat> stats = new ArrayList<>();
        try {
            for (Path file : files) {
                FileStat.ifPresent(file).ifPresent(stats::add);
            }
        } catch (DiskException e) {
            throw e.asFailure();
        }
        return new JsonObject()
                .put("totalBytes", stats.stream().mapToLong(FileStat::size).sum())
                .put("totalFiles", files.size())
                .put(
                        "markdownFiles",
                        files.stream()
                                .filter(file -> VaultText.fold(file.toString()).endsWith(".md"))
                                .count())
                .put("symlinks", issues.get("symbolicLinks"))
                .put("unreadableFiles", issues.get("unreadableFiles"))
                .put(
                        "lastModified",
                        stats.stream()
                                .map(FileStat::modified)
                                .max(Comparator.naturalOrder())
                                .map(time -> VaultText.time(time, clock))
                                .orElse(null));
    }

    private JsonObject fileHealth(Path file, Optional<String> problem) {
        return new JsonObject()
                .put("exists", exists(file))
                .put("valid", problem.isEmpty())
                .put("error", problem.orElse(null));
    }

    private boolean exists(Path file) {
        return workspace.contains(Disk.parentOf(file)) && Files.exists(file, NOFOLLOW_LINKS);
    }

    private String inVault(Path file) {
        return workspace.vault().relativize(file).toString();
    }
}
