package pibmo.recall.cli.read;

import java.util.ArrayList;
import java.util.List;
import pibmo.recall.agent.report.Formats;
import pibmo.recall.cli.command.ExitCode;
import pibmo.recall.cli.command.Invocation;
import pibmo.recall.history.blame.Attribution;
import pibmo.recall.history.blame.Blame;
import pibmo.recall.history.index.Filter;
import pibmo.recall.history.index.Index;
import pibmo.recall.host.Host;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Prints the conversations that made commits or a line. */
@Command(
        name = "blame",
        description =
                "Find the conversation that made a commit or a line. It gives the evidence and your request, and only reads the repository.",
        footer = {"", "Examples:", "  recall blame HEAD", "  recall blame main..HEAD", "  recall blame src/cart.js:12"})
public final class BlameCommand extends ReadingCommand {
    private static final int USUAL_RANGE = 50;

    @Parameters(arity = "1..*", paramLabel = "WHAT", description = "A commit, a range of commits, or FILE:LINE.")
    private List<String> targets = new ArrayList<>();

    @Option(
            names = "--repo",
            paramLabel = "DIR",
            description = "The repository, from which a FILE starts. Default: the working directory.")
    private String repository = ".";

    @Mixin
    private final FilterOptions filters = new FilterOptions();

    @Override
    protected int run(Invocation invocation, Index index) {
        Host host = invocation.host();
        invocation.document().put("commits", List.of());
        Filter filter = filters.filter(host);
        int limit = filters.limit(USUAL_RANGE);
        List<Attribution> found = index.read(searchIndex -> {
            Blame blame = new Blame(host, searchIndex, host.path(repository), filter);
            return targets.stream()
                    .flatMap(target -> blame.of(target, limit).stream())
                    .toList();
        });
        invocation
                .document()
                .put("commits", found.stream().map(Attribution::toJson).toList());
        for (int at = 0; at < found.size(); at++) {
            if (at > 0) {
                invocation.print("");
            }
            print(invocation, found.get(at), filter.narrowsConversations());
        }
        if (found.isEmpty()) {
            invocation.print("The range has no commits.");
        }
        return ExitCode.DONE;
    }

    private static void print(Invocation invocation, Attribution found, boolean filtered) {
        found.line().ifPresent(line -> invocation.print(line.place() + "  " + line.text()));
        invocation.print(found.commit()
                .map(commit -> commit.shortHash() + "  " + commit.subject() + "  ("
                        + Formats.time(commit.authored(), invocation.host().clock()) + ")")
                .orElse("Not committed yet"));
        found.authors().forEach(author -> print(invocation, "Evidence", author));
        if (found.authors().isEmpty()) {
            invocation.print("  No archived conversation" + (filtered ? " within these filters" : "") + " made it.");
        }
        found.guess().ifPresent(guess -> print(invocation, "A guess", guess));
    }

    private static void print(Invocation invocation, String label, Attribution.Author author) {
        invocation.print("  " + author.ref() + "  " + author.conversation().title());
        invocation.print("      " + about(invocation, author.conversation(), author.time()));
        invocation.print("      " + label + ": it " + author.evidence() + ".");
        author.request()
                .ifPresent(request -> invocation.print(
                        "      Your last request: " + author.asked().orElse("") + "  (" + request.ref() + ")"));
    }
}
