package pibmo.recall.cli.read;

import java.util.List;
import java.util.Locale;
import pibmo.recall.cli.command.ExitCode;
import pibmo.recall.cli.command.Invocation;
import pibmo.recall.history.index.Filter;
import pibmo.recall.history.index.Index;
import pibmo.recall.history.search.FileHistory;
import pibmo.recall.host.Failure;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

/** Lists the conversations that touched a file. */
@Command(
        name = "file",
        description = "List the conversations that edited, read or mentioned a file. The oldest come first.",
        footer = {"", "Example:", "  recall file src/cart.js"})
public final class FileCommand extends ReadingCommand {
    @Parameters(paramLabel = "PATH", description = "The file's path, or its last names.")
    private String path = "";

    @Mixin
    private final FilterOptions filters = new FilterOptions();

    @Override
    protected int run(Invocation invocation, Index index) {
        invocation.document().put("conversations", List.of());
        String suffix = FileHistory.suffixOf(invocation.host(), path);
        Filter filter = filters.filter(invocation.host());
        int limit = filters.limit(50);
        List<FileHistory.Dealing> all = index.read(searchIndex -> FileHistory.of(searchIndex, suffix, filter));
        if (all.isEmpty()) {
            throw new Failure(
                    Failure.Kind.NOT_FOUND,
                    "no conversation edited, read or mentioned " + suffix + ". Try fewer of its folders.");
        }
        List<FileHistory.Dealing> latest = all.subList(Math.max(0, all.size() - limit), all.size());
        invocation
                .document()
                .put(
                        "conversations",
                        latest.stream().map(FileHistory.Dealing::toJson).toList());
        for (FileHistory.Dealing dealing : latest) {
            printEntry(
                    invocation,
                    dealing.ref(),
                    dealing.conversation(),
                    dealing.turn().time());
            invocation.print("    " + dealing.how().name().toLowerCase(Locale.ROOT) + " " + dealing.path());
        }
        sayIfCut(invocation, latest.size(), all.size());
        return ExitCode.DONE;
    }
}
