package pibmo.recall.server.view;

import static pibmo.recall.server.view.Html.tag;

import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jsoup.nodes.Element;
import pibmo.recall.clients.Clients;
import pibmo.recall.clients.api.Client;
import pibmo.recall.history.index.Filter;
import pibmo.recall.history.index.SearchIndex;
import pibmo.recall.host.Failure;
import pibmo.recall.host.Host;

/** Renders the fields of a form, filled in with what the address gave. */
record FilterForm(Host host, Function<String, String> given) {
    private static final int MOST_OFFERED = 200;

    Element box(String name, String placeholder) {
        return tag("input")
                .attr("name", name)
                .attr("value", given.apply(name))
                .attr("placeholder", placeholder)
                .attr("autocomplete", "off")
                .attr("spellcheck", "false");
    }

    Element input(String label, String name, String placeholder) {
        return field(label, box(name, placeholder));
    }

    /** Offers the {@link #projectOptions}. */
    Element projectInput(String label, String name, String placeholder) {
        return field(label, box(name, placeholder).attr("list", "projects"));
    }

    Element choice(String label, String name, Stream<String> values) {
        Stream<Element> options = values.map(value -> tag("option", value.isEmpty() ? "any" : value.replace('_', ' '))
                .attr("value", value)
                .attr("selected", value.equalsIgnoreCase(given.apply(name).strip())));
        return field(label, tag("select", options).attr("name", name));
    }

    /** The filters that most views have. Takes the placeholders of the two times. */
    Stream<Element> usual(String since, String until) {
        return Stream.of(
                input("Since", "since", since),
                input("Until", "until", until),
                projectInput("Project", "project", "any"),
                input("Branch", "branch", "any"),
                field("Machine", box("machine", "any").attr("list", "machines")),
                choice(
                        "Client",
                        "client",
                        Stream.concat(Stream.of(""), Clients.ALL.stream().map(Client::id))));
    }

    /** With the usual filters before the other fields. Takes what an empty "since" means. */
    Element withFilters(SearchIndex index, String route, String usualSince, Element... others) {
        return of(
                        route,
                        Stream.concat(usual(usualSince, "now"), Stream.of(others))
                                .toArray(Element[]::new))
                .appendChildren(List.of(projectOptions(index), machineOptions(index)));
    }

    Element projectOptions(SearchIndex index) {
        return options(
                "projects",
                index.projects().all().stream().limit(MOST_OFFERED).map(project -> host.abbreviate(project.folder())));
    }

    Element machineOptions(SearchIndex index) {
        return options("machines", index.size(Filter.NONE).machines().stream());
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

    private static Element options(String id, Stream<String> values) {
        return tag("datalist", values.map(value -> tag("option").attr("value", value)))
                .id(id);
    }

    private static Element field(String label, Element control) {
        return tag("label", tag("span", label), control);
    }
}
