package pibmo.recall.cli;

import java.time.Instant;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import pibmo.recall.agent.source.Client;
import pibmo.recall.history.index.Filter;
import pibmo.recall.host.Failure;
import pibmo.recall.host.Host;
import pibmo.recall.transcript.Role;
import picocli.CommandLine.Option;

/** The options by which the reading commands narrow what they look at. */
final class FilterOptions {
    private static final int MOST = 10_000;

    @Option(
            names = "--since",
            paramLabel = "WHEN",
            description = "Such as 3d, yesterday, monday, '25 Dec' or '2026-12-25 14:30', in local time.")
    private @Nullable String since;

    @Option(names = "--until", paramLabel = "WHEN", description = "The same. A day counts to its end.")
    private @Nullable String until;

    @Option(
            names = "--project",
            paramLabel = "DIR",
            description = "A folder with those below it, such as '.', or a part of a folder's path.")
    private String project = "";

    @Option(names = "--branch", paramLabel = "NAME", description = "The git branch that a conversation was last on.")
    private String branch = "";

    @Option(names = "--client", paramLabel = "CLIENT", description = "claude, codex or gemini.")
    private @Nullable Client client;

    @Option(names = "--machine", paramLabel = "NAME", description = "As \"recall machine\" lists it.")
    private String machine = "";

    @Option(names = "--deleted", description = "Only conversations that their client has deleted.")
    private boolean deleted;

    @Option(names = "--limit", paramLabel = "N", description = "The most conversations to show.")
    private @Nullable Integer limit;

    Filter filter(Host host, Set<Role> roles) {
        Moments moments = new Moments(host.clock());
        Optional<Instant> from = Optional.ofNullable(since)
                .map(typed -> moments.parse("--since", typed).start());
        Optional<Instant> to = Optional.ofNullable(until)
                .map(typed -> moments.parse("--until", typed).end());
        if (from.isPresent() && to.isPresent() && !from.get().isBefore(to.get())) {
            throw new Failure(Failure.Kind.USAGE, "--since must be before --until.");
        }
        boolean isPath = project.startsWith("/") || project.startsWith("~") || project.matches("\\.\\.?(/.*)?");
        String folder = (isPath ? host.path(project).toString() : project).replaceAll("/+$", "");
        return new Filter(from, to, folder, branch, client == null ? "" : client.id(), machine, roles, deleted);
    }

    int limit(int usual) {
        if (limit != null && (limit < 1 || limit > MOST)) {
            throw new Failure(Failure.Kind.USAGE, "--limit must be from 1 to " + MOST + ".");
        }
        return limit == null ? usual : limit;
    }
}
