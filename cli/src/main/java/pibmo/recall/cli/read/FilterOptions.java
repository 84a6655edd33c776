package pibmo.recall.cli.read;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import pibmo.recall.history.index.Filter;
import pibmo.recall.history.read.Criteria;
import pibmo.recall.host.Failure;
import pibmo.recall.host.Host;
import picocli.CommandLine.Option;

/** Declares the options by which the reading commands narrow what they look at. */
final class FilterOptions {
    private static final int MOST = 10_000;

    @Option(
            names = "--since",
            paramLabel = "WHEN",
            description =
                    "Such as 3d, yesterday, monday, july, 'this month', '25 Dec' or '2026-12-25 14:30', in local time.")
    private String since = "";

    @Option(names = "--until", paramLabel = "WHEN", description = "The same. A day counts to its end.")
    private String until = "";

    @Option(
            names = "--project",
            paramLabel = "DIR",
            description = "A folder, such as '.', with its repository's worktrees and clones; or a project's name.")
    private String project = "";

    @Option(names = "--branch", paramLabel = "NAME", description = "The git branch that a conversation was last on.")
    private String branch = "";

    @Option(names = "--client", paramLabel = "CLIENT", description = "${sys:recall.help.ids}.")
    private String client = "";

    @Option(names = "--machine", paramLabel = "NAME", description = "As \"recall machine\" lists it.")
    private String machine = "";

    @Option(names = "--deleted", description = "Only conversations that their client has deleted.")
    private boolean deleted;

    @Option(names = "--limit", paramLabel = "N", description = "The most to show.")
    private @Nullable Integer limit;

    Filter filter(Host host) {
        return filter(host, List.of());
    }

    Filter filter(Host host, List<String> roles) {
        Map<String, String> given = Map.of(
                "since",
                since,
                "until",
                until,
                "project",
                project,
                "branch",
                branch,
                "client",
                client,
                "machine",
                machine,
                "deleted",
                Boolean.toString(deleted),
                "role",
                String.join(",", roles));
        return new Criteria(name -> given.getOrDefault(name, "")).filter(host);
    }

    String project() {
        return project;
    }

    int limit(int usual) {
        if (limit != null && (limit < 1 || limit > MOST)) {
            throw new Failure(Failure.Kind.USAGE, "--limit must be from 1 to " + MOST + ".");
        }
        return limit == null ? usual : limit;
    }
}
