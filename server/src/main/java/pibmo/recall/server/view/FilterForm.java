package pibmo.recall.server.view;

import static pibmo.recall.server.view.Html.tag;

import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jsoup.nodes.Element;
import pibmo.recall.clients.Clients;
import pibmo.recall.clients.api.Client;
import pibmo.recall.history.index.SearchIndex;
import pibmo.recall.host.Failure;
import pibmo.recall.host.Host;

/** Renders the form above a report, filled in with what the address gave. */
record FilterForm(Host host, SearchIndex index, Function<String, String> given) {
    Element input(String label, String name, String placeholder) {
        return SearchView.field(
                label,
                tag("input").attr("name", name).attr("value", given.apply(name)).attr("placeholder", placeholder));
    }

    Element choice(String label, String name, Stream<String> values) {
        return SearchView.field(
                label,
                tag(
                                "select",
                                values.map(value -> tag("option", value.isEmpty() ? "any" : value)
                                        .attr("value", value)
                                        .attr("selected", value.equals(given.apply(name)))))
                        .attr("name", name));
    }

    /** With the usual filters before the other fields. Takes what an empty "since" means. */
    Element withFilters(String route, String usualSince, Element... others) {
        Element project = input("Project", "project", "any");
        project.select("input").attr("list", "projects");
        Stream<Element> usual = Stream.of(
                input("Since", "since", usualSince),
                input("Until", "until", "now"),
                project,
                input("Branch", "branch", "any"),
                input("Machine", "machine", "any"),
                choice(
                        "Client",
                        "client",
                        Stream.concat(Stream.of(""), Clients.ALL.stream().map(Client::id))));
        return of(route, Stream.concat(usual, Stream.of(others)).toArray(Element[]::new))
                .appendChild(SearchView.projectOptions(host, index));
    }

    Element of(String route, Element... fields) {
        return tag("form.filters", fields)
                .appendChild(tag("button.more", "Show"))
                .attr("action", route);
    }

    /** What the work gives, or else its error, so that the form stays and can be put right. */
    static Element orError(Supplier<Element> work) {
        try {
            return work.get();
        } catch (Failure e) {
            return States.error(e);
        }
    }
}
