package pibmo.recall.memory.graph;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import pibmo.recall.memory.evidence.Run;

/** Finds the files, commands, errors, commits and tickets that prose names. */
final class Names {
    private static final Pattern TICKET = Pattern.compile(
            // A bare "#2" is more often an item of a list.
            "(?:(?<![\\w&])#(?=\\d\\d)|/(?:issues|pull|merge_requests)/|"
                    + "\\b(?:[Ii]ssue|PR) #?|\\b(?:[Ff]ixes|[Cc]loses) #)([1-9]\\d{0,5}+)\\b|\\b(?!SHA|UTF|ISO|RFC|AES|BSD|MPL|GPL|TLS|HTTP)([A-Z]{2,10}+-\\d{1,6}+)(?![\\w-]|\\.\\d)");
    private static final Pattern COMMIT = Pattern.compile("(?:[Cc]ommit[ /]|`)(?=[a-f]{0,39}+\\d)([0-9a-f]{7,40}+)\\b");
    private static final Pattern ERROR =
            Pattern.compile("\\b(?:ERR_[A-Z0-9_]++|[A-Z][A-Za-z]{2,60}(?:Error|Exception))\\b");
    private static final Pattern CODE = Pattern.compile("`([^`\\n]{1,120}+)`");
    private static final Pattern WORD = Pattern.compile("[\\w./:~-]++");
    private static final Pattern AFTER_PATH = Pattern.compile(":.*|\\.$");
    private static final int LONGEST_PATH = 300;

    /** Without a list, a method call or a host name would pass for a file. */
    private static final Pattern EXTENSION =
            Pattern.compile("\\w\\.(?:[ch](?:pp)?|cc|cs|css|go|gradle|html|java|[cm]?[jt]sx?|"
                    + "json|kt|lock|md|mod|php|proto|py|rb|rs|scala|sh|sql|swift|tf|toml|txt|vue|xml|ya?ml)$");

    private Names() {}

    /** Takes the function that gives a named file its path in the project. */
    static List<Node> in(String text, Function<String, String> paths) {
        Set<Node> nodes = new LinkedHashSet<>();
        WORD.matcher(text)
                .results()
                .map(MatchResult::group)
                .filter(word -> word.length() <= LONGEST_PATH
                        && word.contains(".")
                        && !word.contains("://")
                        && !word.contains("..."))
                .map(word -> AFTER_PATH.matcher(word).replaceFirst(""))
                .filter(word -> EXTENSION.matcher(word).find())
                .forEach(word -> nodes.add(Node.of(Node.Kind.FILE, paths.apply(word))));
        TICKET.matcher(text).results().forEach(found -> nodes.add(ticketOf(found)));
        COMMIT.matcher(text).results().forEach(found -> nodes.add(Node.commit(found.group(1), "")));
        ERROR.matcher(text).results().forEach(found -> nodes.add(Node.of(Node.Kind.ERROR, found.group())));
        CODE.matcher(text)
                .results()
                .map(found -> found.group(1))
                .filter(code -> code.contains(" ") && !code.contains(": ") && Run.isCheck(code))
                .forEach(code -> Run.commandsIn(code).forEach(command -> nodes.add(Node.command(command))));
        return List.copyOf(nodes);
    }

    /** The ticket or commit that is meant by all of what was typed. */
    static Optional<Node> typed(String thing) {
        if (thing.matches("[0-9a-f]{7,40}")) {
            return Optional.of(Node.commit(thing, ""));
        }
        if (thing.matches("#[1-9]")) {
            return Optional.of(Node.of(Node.Kind.TICKET, thing));
        }
        return TICKET.matcher(thing)
                .results()
                .filter(found -> found.end() == thing.length() && (found.start() == 0 || thing.contains("://")))
                .map(Names::ticketOf)
                .findFirst();
    }

    private static Node ticketOf(MatchResult found) {
        return Node.of(Node.Kind.TICKET, found.group(1) == null ? found.group(2) : "#" + found.group(1));
    }
}
