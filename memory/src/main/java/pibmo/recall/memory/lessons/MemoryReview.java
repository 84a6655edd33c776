package pibmo.recall.memory.lessons;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import pibmo.recall.agent.report.Formats;
import pibmo.recall.history.index.SearchIndex;
import pibmo.recall.host.Host;
import pibmo.recall.memory.evidence.ProjectScope;
import pibmo.recall.transcript.Text;

/** Reviews the clients' memory files and the vault's pages. It changes none of them. */
public final class MemoryReview {
    /** A client may load no more of a memory file than this, and every line costs context. */
    private static final int MOST_LINES = 200;

    private static final int MOST_CHARACTERS = 25_000;

    /** Two texts are near duplicates if they share this part of all their words. */
    private static final double NEARLY_EQUAL = 0.8;

    /** Shorter texts are alike by chance. */
    private static final int FEWEST_WORDS = 4;

    /** Lines are compared in pairs, so only a file's first are. */
    private static final int MOST_LINES_COMPARED = 300;

    private static final int MOST_NAMED = 5;
    private static final int LONGEST_QUOTE = 80;
    private static final Pattern HEADING = Pattern.compile("(#{1,6}) ++(\\S.*)");

    /** A relative path with a folder and an extension. A bare name could lie anywhere. */
    private static final Pattern PATH = Pattern.compile(
            "(?<![^\\s`(@])(?:\\./)?+((?:\\.?+[\\w-]++/){1,20}+[\\w-]++(?:\\.[A-Za-z]\\w*+){1,3}+)(?![/(])");

    private static final Pattern LINK = Pattern.compile("]\\((?:\\./)?+([\\w-]++\\.md)[)#]");

    private MemoryReview() {}

    public static List<Advice> of(Host host, SearchIndex index, ProjectScope scope) {
        List<Advice> advice = new ArrayList<>();
        List<MemoryFile> files = new ArrayList<>(MemoryFile.ofClients(index, scope));
        scope.folder()
                .flatMap(MemoryFile::checkoutOf)
                .ifPresent(repository -> files.addAll(MemoryFile.ofVault(repository, advice::add)));
        files.sort(Comparator.comparing(MemoryFile::path));
        Set<String> paths = files.stream().map(MemoryFile::path).collect(Collectors.toSet());
        Map<MemoryFile, Set<String>> earlier = new LinkedHashMap<>();
        for (MemoryFile file : files) {
            List<String> lines = proseOf(file.text());
            Set<String> words = new HashSet<>(Wording.termsOf(String.join("\n", lines)));
            Stream.of(
                            tooLong(file),
                            duplicate(host, file, words, earlier),
                            repeatedLines(file, lines),
                            emptySections(file, lines),
                            goneFiles(file, lines, paths))
                    .flatMap(Optional::stream)
                    .forEach(advice::add);
            earlier.put(file, words);
        }
        return advice;
    }

    private static Optional<Advice> tooLong(MemoryFile file) {
        long lines = file.text().lines().count();
        return lines <= MOST_LINES && file.text().length() <= MOST_CHARACTERS
                ? Optional.empty()
                : Optional.of(new Advice(
                        file.path(),
                        "It is too long: " + Formats.count(lines, "line") + ", "
                                + Formats.count(file.text().length(), "character") + ".",
                        "Split it by topic, into files of at most " + MOST_LINES + " lines and "
                                + Formats.count(MOST_CHARACTERS, "character") + "."));
    }

    /** Two projects may well need the same text, so only files that are read together are compared. */
    private static Optional<Advice> duplicate(
            Host host, MemoryFile file, Set<String> words, Map<MemoryFile, Set<String>> earlier) {
        return earlier.entrySet().stream()
                .filter(other -> file.repository().isEmpty()
                        || other.getKey().repository().stream()
                                .allMatch(file.repository().get()::equals))
                .filter(other -> areNearlyEqual(words, other.getValue()))
                .findFirst()
                .map(other -> new Advice(
                        file.path(),
                        "It is a near duplicate of "
                                + host.abbreviate(other.getKey().path()) + ".",
                        "Merge the two, so that they cannot come to disagree."));
    }

    private static Optional<Advice> repeatedLines(MemoryFile file, List<String> lines) {
        List<Set<String>> earlier = new ArrayList<>();
        Set<String> repeated = new LinkedHashSet<>();
        for (String line : lines.subList(0, Math.min(lines.size(), MOST_LINES_COMPARED))) {
            Set<String> words = new HashSet<>(line.startsWith("|") ? List.of() : Wording.termsOf(line));
            if (earlier.stream().anyMatch(other -> areNearlyEqual(words, other))) {
                repeated.add(line);
            }
            earlier.add(words);
        }
        return naming(file, "It has near duplicates of earlier lines", repeated, "Keep one wording of each.");
    }

    private static Optional<Advice> emptySections(MemoryFile file, List<String> lines) {
        Set<String> empty = new LinkedHashSet<>();
        for (int at = 0; at < lines.size(); at++) {
            Matcher heading = HEADING.matcher(lines.get(at));
            Matcher next = HEADING.matcher(at + 1 < lines.size() ? lines.get(at + 1) : "# end");
            if (heading.matches()
                    && next.matches()
                    && next.group(1).length() <= heading.group(1).length()) {
                empty.add(heading.group(2));
            }
        }
        return naming(file, "It has empty sections", empty, "Fill them in, or remove their headings.");
    }

    private static Optional<Advice> goneFiles(MemoryFile file, List<String> lines, Set<String> paths) {
        String folder = file.path().substring(0, file.path().lastIndexOf('/') + 1);
        Set<String> gone = new LinkedHashSet<>();
        file.repository()
                .ifPresent(repository -> lines.stream()
                        .flatMap(line -> Stream.concat(
                                PATH.matcher(line).results(), LINK.matcher(line).results()))
                        .map(found -> found.group(1))
                        .filter(path -> !paths.contains(folder + path)
                                && Files.notExists(repository.resolve(path))
                                && !(folder.startsWith("/") && Files.exists(Path.of(folder, path))))
                        .forEach(gone::add));
        return naming(
                file, "It refers to files that are gone", gone, "Correct the paths, or remove what it says of them.");
    }

    private static boolean areNearlyEqual(Set<String> one, Set<String> other) {
        return one.size() >= FEWEST_WORDS && Wording.overlap(one, other) >= NEARLY_EQUAL;
    }

    private static Optional<Advice> naming(MemoryFile file, String problem, Set<String> found, String remedy) {
        String named = found.stream()
                .limit(MOST_NAMED)
                .map(one -> "\"" + Text.line(one, LONGEST_QUOTE) + "\"")
                .collect(Collectors.joining(", "));
        String more = found.size() > MOST_NAMED ? " and " + (found.size() - MOST_NAMED) + " more" : "";
        return found.isEmpty()
                ? Optional.empty()
                : Optional.of(new Advice(file.path(), problem + ": " + named + more + ".", remedy));
    }

    /** The lines that are not blank, without the front matter. Of a code block only the fences are left. */
    private static List<String> proseOf(String text) {
        List<String> lines = text.lines().map(String::strip).toList();
        int start = lines.indexOf("---") == 0 ? lines.subList(1, lines.size()).indexOf("---") + 2 : 0;
        List<String> prose = new ArrayList<>();
        boolean inCode = false;
        for (String line : lines.subList(start, lines.size())) {
            boolean fence = line.startsWith("```") || line.startsWith("~~~");
            inCode ^= fence;
            if (fence || (!inCode && !line.isEmpty())) {
                prose.add(line);
            }
        }
        return prose;
    }
}
