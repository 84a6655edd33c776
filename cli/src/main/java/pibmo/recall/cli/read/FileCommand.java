package pibmo.recall.cli.read;

import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import pibmo.recall.cli.command.ExitCode;
import pibmo.recall.cli.command.Invocation;
import pibmo.recall.history.changes.FileVersions;
import pibmo.recall.history.index.Filter;
import pibmo.recall.history.index.Index;
import pibmo.recall.history.search.FileHistory;
import pibmo.recall.host.Failure;
import pibmo.recall.host.Host;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Lists the conversations that touched a file. */
@Command(
        name = "file",
        description =
                "List the conversations that edited, read or mentioned a file. The oldest come first. With --versions and --at, get back what the file held.",
        footer = {
            "",
            "Examples:",
            "  recall file src/cart.js",
            "  recall file src/cart.js --versions",
            "  recall file src/cart.js --at 2d > cart.old.js"
        })
public final class FileCommand extends ReadingCommand {
    @Parameters(paramLabel = "PATH", description = "The file's path, or its last names.")
    private String path = "";

    @Option(names = "--versions", description = "List the file's versions that the conversations hold.")
    private boolean versions;

    @Option(
            names = "--at",
            paramLabel = "WHEN",
            description = "Print the file as it was then. Also takes a version's hash.")
    private @Nullable String at;

    @Option(names = "--reveal", description = "With --at: do not mask secrets.")
    private boolean reveal;

    @Mixin
    private final FilterOptions filters = new FilterOptions();

    @Override
    protected int run(Invocation invocation, Index index) {
        if ((versions && at != null) || (reveal && at == null)) {
            throw new Failure(Failure.Kind.USAGE, "give either --versions, or --at with or without --reveal.");
        }
        return versions || at != null ? rebuild(invocation, index) : listConversations(invocation, index);
    }

    private int rebuild(Invocation invocation, Index index) {
        Host host = invocation.host();
        if (versions) {
            invocation.document().put("versions", List.of());
        }
        Filter filter = filters.filter(host);
        int limit = filters.limit(invocation.wantsJson() ? Integer.MAX_VALUE : 50);
        FileVersions found = index.read(searchIndex -> FileVersions.of(host, searchIndex, path, filter));
        if (at == null) {
            new FileVersionsDisplay(invocation).list(found, limit);
        } else {
            new FileVersionsDisplay(invocation).print(found, at, reveal);
        }
        return ExitCode.DONE;
    }

    private int listConversations(Invocation invocation, Index index) {
        invocation.document().put("conversations", List.of());
        String suffix = FileHistory.suffixOf(invocation.host(), path);
        Filter filter = filters.filter(invocation.host());
        int limit = filters.limit(50);
        List<FileHistory.Dealing> all = index.read(searchIndex -> FileHistory.of(searchIndex, suffix, filter));
        if (all.isEmpty()) {
            throw Failure.nothingFound(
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
