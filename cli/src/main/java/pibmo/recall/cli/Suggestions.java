package pibmo.recall.cli;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.apache.lucene.util.automaton.CharacterRunAutomaton;
import org.apache.lucene.util.automaton.LevenshteinAutomata;
import picocli.CommandLine;

/** Guesses the command or option that was meant by one that does not exist. No guess is better than a wild one. */
final class Suggestions {
    /** What other tools call these commands. */
    private static final Map<String, String> OTHER_NAMES = Map.ofEntries(
            Map.entry("search", "find grep query"),
            Map.entry("show", "cat view read"),
            Map.entry("serve", "ui web browse open"),
            Map.entry("list", "ls history sessions conversations"),
            Map.entry("restore", "resume recover undelete"),
            Map.entry("remember", "note save add"),
            Map.entry("usage", "cost costs tokens stats"),
            Map.entry("doctor", "check health"),
            Map.entry("forget", "delete remove rm redact purge prune"),
            Map.entry("sync", "backup archive run"),
            Map.entry("du", "size disk space"),
            Map.entry("pack", "compress compact gc clean prune"),
            Map.entry("install", "init setup upgrade update"));

    private static final int SHORTEST_START = 3;
    private static final int SHORTEST_FOR_TWO_EDITS = 7;
    private static final int LONGEST = 40;

    private Suggestions() {}

    static List<String> of(CommandLine.UnmatchedArgumentException error) {
        String typed = error.getUnmatched().stream()
                .findFirst()
                .orElse("")
                .toLowerCase(Locale.ROOT)
                .replaceFirst("=.*", "");
        CommandLine.Model.CommandSpec command = error.getCommandLine().getCommandSpec();
        Set<String> known = typed.startsWith("-")
                ? command.optionsMap().keySet()
                : command.subcommands().keySet();
        List<String> synonyms = known.stream()
                .filter(name ->
                        List.of(OTHER_NAMES.getOrDefault(name, name).split(" ")).contains(typed))
                .toList();
        return synonyms.isEmpty() && typed.length() <= LONGEST ? spelledLike(typed, known) : synonyms;
    }

    private static List<String> spelledLike(String typed, Set<String> known) {
        String word = withoutDashes(typed);
        CharacterRunAutomaton near = new CharacterRunAutomaton(
                new LevenshteinAutomata(word, true).toAutomaton(word.length() < SHORTEST_FOR_TWO_EDITS ? 1 : 2));
        return known.stream()
                .filter(name -> near.run(withoutDashes(name))
                        || (word.length() >= SHORTEST_START
                                && withoutDashes(name).startsWith(word)))
                .toList();
    }

    private static String withoutDashes(String name) {
        return name.replaceFirst("^-+", "");
    }
}
