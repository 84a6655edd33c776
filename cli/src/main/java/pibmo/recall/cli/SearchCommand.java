package pibmo.recall.cli;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import pibmo.recall.agent.report.Words;
import pibmo.recall.history.index.Filter;
import pibmo.recall.history.index.Index;
import pibmo.recall.history.search.Hit;
import pibmo.recall.history.search.Query;
import pibmo.recall.history.search.Results;
import pibmo.recall.history.search.Search;
import pibmo.recall.host.Failure;
import pibmo.recall.transcript.Role;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "search",
        description = "Find turns by words, identifiers, pasted errors or a question. No query is a syntax error.",
        modelTransformer = DashesAreText.class,
        footer = {
            "",
            "Examples:",
            "  recall search ERR_TOTAL_MISMATCH_4821",
            "  recall search why did we drop the redis cache --since 2w --project .",
            "  recall search -- --no-verify",
            "",
            "Exits 5 if nothing is found."
        })
final class SearchCommand extends ReadingCommand {
    @Parameters(arity = "1..*", paramLabel = "WORDS", description = "What to look for.")
    private List<String> words = new ArrayList<>();

    @Mixin
    private final FilterOptions filters = new FilterOptions();

    @Option(
            names = "--role",
            paramLabel = "ROLE",
            split = ",",
            description = "user, assistant, tool (or tool_call, tool_output) or memory.")
    private List<String> roles = new ArrayList<>();

    @Option(names = "--paths", description = "Print only the path of each hit's file in the archive.")
    private boolean paths;

    @Override
    int run(Invocation invocation, Index index) {
        invocation.document().put("hits", List.of()).put("searched", null);
        if (!arguments().contains("--")) {
            words.stream().filter(word -> word.matches("--[a-z-]+")).forEach(DashesAreText::require);
        }
        Query query = Query.of(String.join(" ", words));
        Filter filter = filters.filter(
                invocation.host(),
                roles.stream().flatMap(SearchCommand::rolesNamed).collect(Collectors.toSet()));
        int limit = filters.limit(10);
        Results results = index.search(query.terms(), library -> Search.run(library, query, filter, limit));
        results.addTo(invocation.document());
        if (results.scanned()) {
            boolean started = new IndexRun(invocation, index.root()).start();
            invocation
                    .terminal()
                    .note("The index is not ready, so the archive was scanned. "
                            + (started ? "It is being built in the background." : "\"recall index\" builds it."));
        }
        results.hits().forEach(hit -> print(invocation, hit));
        String unknown =
                results.unknown().isEmpty() ? "" : "Unknown words: " + String.join(", ", results.unknown()) + ".";
        if (results.hits().isEmpty()) {
            String why = query.units().isEmpty()
                    ? "The query has no letters or digits."
                    : unknown.isEmpty()
                            ? "Each word occurs, but no conversation has enough of them together."
                            : unknown;
            invocation
                    .terminal()
                    .note("Nothing was found in "
                            + Words.count(results.searched().conversations(), "conversation") + " ("
                            + Words.count(results.searched().turns(), "turn") + ") of "
                            + Words.count(results.searched().machines().size(), "machine")
                            + (filter.equals(Filter.NONE) ? ". " : ", within the filters. ") + why);
            return ExitCode.NOT_FOUND;
        }
        if (!paths) {
            invocation.print((unknown + " \"recall show REF\" shows a hit in its place."
                            + (results.hits().size() == limit ? " --limit gives more." : ""))
                    .strip());
        }
        return ExitCode.DONE;
    }

    private void print(Invocation invocation, Hit hit) {
        if (paths) {
            invocation.print(hit.path());
            return;
        }
        printEntry(invocation, hit.ref(), hit.conversation(), hit.turn().time());
        invocation.print("    " + hit.snippet());
        invocation.print("    why: " + hit.why());
        invocation.print("");
    }

    private static Stream<Role> rolesNamed(String typed) {
        String name =
                typed.strip().toLowerCase(Locale.ROOT).replaceAll("[- ]", "_").replace("tool_result", "tool_output");
        List<Role> named = Stream.of(Role.values())
                .filter(role -> role.isSearched()
                        && (role.id().equals(name) || role.id().startsWith(name + "_")))
                .toList();
        if (named.isEmpty()) {
            throw new Failure(
                    Failure.Kind.USAGE,
                    "--role takes user, assistant, tool, tool_call, tool_output or memory, not '" + typed + "'.");
        }
        return named.stream();
    }
}
