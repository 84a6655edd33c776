package pibmo.recall.history.read;

import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import pibmo.recall.clients.Clients;
import pibmo.recall.clients.api.Client;
import pibmo.recall.history.index.Filter;
import pibmo.recall.host.Failure;
import pibmo.recall.host.Host;
import pibmo.recall.transcript.Role;

/** Holds the filters as people and agents type them, by the names of their options. One that is not given is empty. */
public record Criteria(Function<String, String> given) {
    /** With no filter but a project's folder or name. */
    public static Criteria ofProject(String typed) {
        return new Criteria(name -> name.equals("project") ? typed : "");
    }

    public Filter filter(Host host) {
        DateParser dates = new DateParser(host.clock());
        Optional<Instant> from =
                typed("since").map(typed -> dates.parse("--since", typed).start());
        Optional<Instant> to = typed("until")
                .map(typed -> dates.parse("--until", typed).end())
                .or(() -> typed("before")
                        .map(typed -> dates.parse("before:", typed).start()));
        if (from.isPresent() && to.isPresent() && !from.get().isBefore(to.get())) {
            throw new Failure(Failure.Kind.USAGE, "--since must be before --until.");
        }
        String project = given.apply("project").strip();

        String client = typed("client")
                .map(name -> Clients.indexed(name)
                        .map(Client::id)
                        .orElseThrow(() -> new Failure(
                                Failure.Kind.USAGE, "--client takes " + Clients.ids("or") + ", not '" + name + "'.")))
                .orElse("");
        return new Filter(
                from,
                to,
                (isPath(project) ? host.path(project).toString() : project).replaceAll("/+$", ""),
                given.apply("branch").strip(),
                client,
                given.apply("machine").strip(),
                typed("role").stream()
                        .flatMap(roles -> Stream.of(roles.split(",", -1)))
                        .flatMap(Criteria::rolesNamed)
                        .collect(Collectors.toSet()),
                Boolean.parseBoolean(given.apply("deleted")),
                Boolean.parseBoolean(given.apply("started")));
    }

    /** Whether a project is given by its folder, rather than by its name. */
    static boolean isPath(String project) {
        return project.startsWith("/") || project.startsWith("~") || project.matches("\\.\\.?(/.*)?");
    }

    private Optional<String> typed(String name) {
        return Optional.of(given.apply(name).strip()).filter(text -> !text.isEmpty());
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
