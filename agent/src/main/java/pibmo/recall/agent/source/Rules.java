package pibmo.recall.agent.source;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import pibmo.recall.agent.disk.NameBytes;
import pibmo.recall.agent.disk.RelativePath;
import pibmo.recall.host.Host;

/** Applies all the rules for one source, in the order in which they decide. Letter case never matters. */
public final class Rules {
    private record Compiled(Rule rule, Glob glob, boolean matchesFiles, boolean matchesFolders) {}

    private static final Comparator<Compiled> IN_ORDER =
            Comparator.comparing(compiled -> compiled.rule().ruleClass());

    private final Source source;
    private final Host host;
    private final List<Compiled> rules = new ArrayList<>();
    private final List<Compiled> userExclusions = new ArrayList<>();
    // The last names of the rules that exclude folders. Most paths have none of them, which is quick to see.
    private final Set<String> folderNames = new HashSet<>();
    private final List<String> folderWildcards = new ArrayList<>();
    private final Predicate<RelativePath> followedLinks;
    private final List<Glob> transcriptFolders;

    public Rules(Source source, UserRules user, Host host) {
        this.source = source;
        this.host = host;
        for (Rule rule : source.layout().rules()) {
            boolean folder = rule.pattern().endsWith("/");
            Glob.alternatives(rule.pattern())
                    .forEach(text -> rules.add(new Compiled(rule, Glob.of(text), !folder, folder)));
        }
        user.exclusions().forEach(pattern -> add(new Rule(RuleClass.YOUR_EXCLUSION, pattern)));
        user.inclusions().forEach(pattern -> add(new Rule(RuleClass.YOUR_INCLUSION, pattern)));
        rules.sort(IN_ORDER);
        rules.forEach(this::note);
        followedLinks = anyOf(source.layout().followedLinks().stream());
        transcriptFolders = globs(source.layout().transcriptFolders().stream());
    }

    /** Tells a source's transcripts from its other files, whatever the user has excluded since. */
    public static Predicate<RelativePath> transcriptsOf(SourceLayout layout) {
        return anyOf(layout.rules().stream()
                        .filter(rule -> rule.ruleClass() == RuleClass.TRANSCRIPT)
                        .map(Rule::pattern))
                .or(path -> Extraction.databaseOf(path).isPresent());
    }

    /** Whether a path lies in one of the folders where the client keeps its transcripts. */
    public static boolean isAmongTranscripts(SourceLayout layout, RelativePath path) {
        return anyOf(layout.followedLinks().stream().map(folder -> folder + "**"))
                .test(path);
    }

    /** The rule that decides about a file. */
    public Rule forFile(RelativePath path) {
        List<String> names = folded(path);
        List<List<String>> originals = List.of();
        Rule broadInclusion = null;
        for (Compiled candidate : rules) {
            RuleClass ruleClass = candidate.rule().ruleClass();
            if (broadInclusion != null && ruleClass.compareTo(RuleClass.SETTINGS) > 0) {
                break;
            }
            if (ruleClass.holdsSecrets() && originals.isEmpty()) {
                originals = withOriginals(names);
            }
            if (!(ruleClass.holdsSecrets() ? coversAny(candidate, originals) : covers(candidate, names))
                    || spares(candidate, names)) {
                continue;
            }
            // Settings hold tokens, so an inclusion lifts their rule only if it names the very file.
            if (ruleClass != RuleClass.YOUR_INCLUSION || namesExactly(candidate, names)) {
                return candidate.rule();
            }
            broadInclusion = candidate.rule();
        }
        return broadInclusion == null ? Rule.EVERYTHING_ELSE : broadInclusion;
    }

    /** The rule that excludes a whole folder, provided that no earlier rule could keep something in it. */
    public Optional<Rule> excludingFolder(RelativePath path) {
        List<String> names = folded(path);
        if (!mayBeInExcludedFolder(names)) {
            return Optional.empty();
        }
        for (Compiled candidate : rules) {
            boolean covered = coversFolder(candidate, names, names.size()) && !spares(candidate, names);
            if (candidate.rule().keeps() && (covered || candidate.glob().couldMatchBelow(names))) {
                return Optional.empty();
            }
            if (covered) {
                return Optional.of(candidate.rule());
            }
        }
        return Optional.empty();
    }

    /** The credential rule that would overrule an inclusion which spells out a file's or a folder's name. */
    public Optional<Rule> credentialNamedBy(String inclusion) {
        return UserRules.globs(inclusion, source, host).stream()
                .filter(Glob::endsInLiteralName)
                .map(glob -> new RelativePath(String.join("/", glob.parts()).replace("**/", "")))
                .flatMap(path -> Stream.concat(Stream.of(forFile(path)), excludingFolder(path).stream()))
                .filter(rule -> rule.ruleClass() == RuleClass.CREDENTIAL)
                .findFirst();
    }

    /** Whether a folder's own name marks all that is in it as credentials, wherever it lies. */
    static boolean isCredentialFolder(String name, List<SourceLayout> layouts) {
        return anyOf(layouts.stream()
                        .flatMap(layout -> layout.rules().stream())
                        .filter(rule -> rule.ruleClass() == RuleClass.CREDENTIAL
                                && rule.pattern().indexOf('/') == rule.pattern().length() - 1)
                        .map(Rule::pattern))
                .test(new RelativePath(name));
    }

    boolean isExcludedByUser(RelativePath path) {
        if (userExclusions.isEmpty()) {
            return false;
        }
        List<String> names = folded(path);
        return userExclusions.stream().anyMatch(exclusion -> covers(exclusion, names));
    }

    boolean isFollowed(RelativePath path) {
        return followedLinks.test(path);
    }

    /** Adds a rule for a file or folder that shows what it is by its content rather than its name. */
    void addFound(Rule rule, RelativePath path) {
        Compiled compiled = new Compiled(rule, new Glob(folded(path)), true, true);
        rules.add(compiled);
        rules.sort(IN_ORDER);
        note(compiled);
    }

    /**
     * What to exclude in order to be rid of a file: the first folder on the way to it that no rule leads through, or else
     * its own folder. It is the file alone where that folder could hold something that a rule keeps.
     */
    RelativePath unknownPartOf(RelativePath file) {
        List<String> names = folded(file);
        for (int depth = 1; depth < names.size(); depth++) {
            List<String> folder = names.subList(0, depth);
            boolean known =
                    rules.stream().anyMatch(candidate -> candidate.glob().leadsThrough(folder));
            if ((!known || depth == names.size() - 1) && !mayKeepBelow(folder)) {
                return new RelativePath(String.join("/", file.names().subList(0, depth)));
            }
        }
        return file;
    }

    private boolean mayKeepBelow(List<String> folder) {
        return rules.stream()
                .anyMatch(candidate ->
                        candidate.rule().keeps() && candidate.glob().couldMatchBelow(folder));
    }

    private void note(Compiled compiled) {
        if (compiled.rule().ruleClass() == RuleClass.YOUR_EXCLUSION) {
            userExclusions.add(compiled);
        }
        if (compiled.matchesFolders() && !compiled.rule().keeps()) {
            (compiled.glob().endsInLiteralName() ? folderNames : folderWildcards)
                    .add(compiled.glob().lastPart());
        }
    }

    private boolean spares(Compiled candidate, List<String> names) {
        return candidate.rule().sparesTranscripts()
                && transcriptFolders.stream()
                        .anyMatch(folder -> folder.parts().size() <= names.size()
                                && folder.matches(names, folder.parts().size()));
    }

    private static List<Glob> globs(Stream<String> patterns) {
        return patterns.flatMap(pattern -> Glob.alternatives(pattern).stream())
                .map(Glob::of)
                .toList();
    }

    private static Predicate<RelativePath> anyOf(Stream<String> patterns) {
        List<Glob> globs = globs(patterns);
        return path -> {
            List<String> names = folded(path);
            return globs.stream().anyMatch(glob -> glob.matches(names));
        };
    }

    private void add(Rule rule) {
        UserRules.globs(rule.pattern(), source, host).forEach(glob -> rules.add(new Compiled(rule, glob, true, true)));
    }

    private static boolean covers(Compiled candidate, List<String> names) {
        return (candidate.matchesFiles() && candidate.glob().matches(names))
                || coversFolder(candidate, names, names.size() - 1);
    }

    private static boolean coversFolder(Compiled candidate, List<String> names, int depth) {
        for (int end = 1; candidate.matchesFolders() && end <= depth; end++) {
            if (candidate.glob().matches(names, end)) {
                return true;
            }
        }
        return false;
    }

    private boolean mayBeInExcludedFolder(List<String> names) {
        for (String name : names) {
            if (folderNames.contains(name)) {
                return true;
            }
            for (String wildcard : folderWildcards) {
                if (Glob.fits(wildcard, name)) {
                    return true;
                }
            }
        }
        return false;
    }

    private static boolean namesExactly(Compiled candidate, List<String> names) {
        return candidate.glob().endsInLiteralName() && candidate.glob().matches(names);
    }

    private static boolean coversAny(Compiled candidate, List<List<String>> paths) {
        for (List<String> names : paths) {
            if (covers(candidate, names)) {
                return true;
            }
        }
        return false;
    }

    private static List<List<String>> withOriginals(List<String> names) {
        List<List<String>> paths = new ArrayList<>();
        for (String name : BackupName.withOriginals(names.get(names.size() - 1))) {
            List<String> path = new ArrayList<>(names);
            path.set(path.size() - 1, name);
            paths.add(path);
        }
        return paths;
    }

    private static List<String> folded(RelativePath path) {
        return List.of(NameBytes.fold(path.text()).split("/", -1));
    }
}
