package pibmo.recall.cli.read;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import pibmo.recall.cli.command.DashesAreText;
import pibmo.recall.cli.command.ExitCode;
import pibmo.recall.cli.command.Invocation;
import pibmo.recall.history.index.Index;
import pibmo.recall.history.search.Hit;
import pibmo.recall.history.search.Results;
import pibmo.recall.history.search.Search;
import pibmo.recall.history.search.SearchRequest;
import pibmo.recall.installer.process.IndexRun;
import pibmo.recall.memory.vault.VaultHit;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Searches the conversations, and prints the hits. */
@Command(
        name = "search",
        description = "Find turns by words, identifiers, pasted errors or a question. No query is a syntax error.",
        modelTransformer = DashesAreText.class,
        footer = {
            "",
            "Examples:",
            "  recall search ERR_TOTAL_MISMATCH_4821",
            "  recall search why did we drop the redis cache --since 2w --project .",
            "  recall search '\"the redis cache\" drop OR remove -staging after:1y'",
            "  recall search --in 0f3a --regex 'MISMATCH_[0-9]+'",
            "  recall search -- --no-verify",
            "",
            "Operators: \"a phrase\", -word, OR, word*, client:, project:, role:, after: and before:.",
            "Exits 5 if there is no hit, even if weak matches are shown."
        })
public final class SearchCommand extends ReadingCommand {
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

    @Option(names = "--in", paramLabel = "ID", description = "List the matching turns of this one conversation.")
    private String within = "";

    @Option(names = "--literal", description = "Take the words as typed: no operators, hints or corrections.")
    private boolean literal;

    @Option(names = "--regex", description = "Take the query as a regular expression. Slow, since it reads every turn.")
    private boolean regex;

    @Option(names = "--paths", description = "Print only the path of each hit's file in the archive.")
    private boolean paths;

    @Override
    protected int run(Invocation invocation, Index index) {
        invocation.document().put("hits", List.of()).put("closest", List.of()).put("searched", null);
        if (!arguments().contains("--")) {
            words.stream().filter(word -> word.matches("--[a-z-]+")).forEach(DashesAreText::require);
        }
        Search.loadAhead(invocation.host());
        int limit = filters.limit(10);
        SearchRequest request = new SearchRequest(
                String.join(" ", words),
                SearchRequest.Syntax.of(literal, regex),
                filters.filter(invocation.host(), roles),
                within,
                limit);
        Results results = Search.run(index, request);
        List<VaultHit> pages = paths ? List.of() : VaultHit.find(invocation.host(), request);
        results.addTo(invocation.document())
                .put("vault", pages.stream().map(VaultHit::toJson).toList());
        for (VaultHit page : pages) {
            invocation.print(page.file() + ":" + page.line() + "  in this project's vault");
            invocation.print("    " + page.snippet());
            invocation.print("");
        }
        if (results.scanned()) {
            boolean started = new IndexRun(invocation.host(), index.root()).start();
            invocation
                    .terminal()
                    .note("The index is not ready, so the archive was scanned. "
                            + (started ? "It is being built in the background." : "\"recall index\" builds it."));
        }
        if (results.hits().isEmpty()) {
            invocation.terminal().note(pages.isEmpty() ? results.whyNothing() : "No conversation is a hit.");
        }
        if (paths) {
            results.hits().forEach(hit -> invocation.print(hit.path()));
        } else {
            print(invocation, results, limit);
        }
        return results.hits().isEmpty() && pages.isEmpty() ? ExitCode.NOT_FOUND : ExitCode.DONE;
    }

    @Override
    public boolean takeUsual(String word, Iterator<String> rest) {
        return !word.startsWith("-") && words.add(word);
    }

    @Override
    public boolean isComplete() {
        return !words.isEmpty();
    }

    private static void print(Invocation invocation, Results results, int limit) {
        String howRead = results.howRead(invocation.host().clock());
        if (!howRead.isEmpty()) {
            invocation.print(howRead);
            invocation.print("");
        }
        results.hits().forEach(hit -> print(invocation, hit));
        if (!results.closest().isEmpty()) {
            invocation.print(results.whyWeak());
            invocation.print("");
            results.closest().forEach(hit -> print(invocation, hit));
        }
        if (!results.hits().isEmpty()) {
            invocation.print((results.unknownWords() + " \"recall show REF\" shows a hit in its place."
                            + (results.hits().size() == limit ? " --limit gives more." : ""))
                    .strip());
        }
    }

    private static void print(Invocation invocation, Hit hit) {
        printEntry(invocation, hit.ref(), hit.conversation(), hit.turn().time());
        invocation.print("    " + hit.snippet());
        invocation.print("    why: " + hit.why());
        invocation.print("");
    }
}
