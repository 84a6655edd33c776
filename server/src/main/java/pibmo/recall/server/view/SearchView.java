package pibmo.recall.server.view;

import static pibmo.recall.server.view.Html.tag;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jsoup.nodes.Element;
import pibmo.recall.agent.report.Formats;
import pibmo.recall.clients.Clients;
import pibmo.recall.clients.api.Client;
import pibmo.recall.history.index.Conversation;
import pibmo.recall.history.index.Filter;
import pibmo.recall.history.index.SearchIndex;
import pibmo.recall.history.read.Criteria;
import pibmo.recall.history.search.Hit;
import pibmo.recall.history.search.Query;
import pibmo.recall.history.search.Results;
import pibmo.recall.history.search.Search;
import pibmo.recall.host.Host;

/**
 * Renders the search form and its results. Without words, those are the latest conversations.
 *
 * @param given the words under "q", and the filters under the names of the command line's options
 */
public record SearchView(Host host, Function<String, String> given, int limit) {

    public static final int USUAL_LIMIT = 20;

    public static final int MOST_LIMIT = 1000;

    public Element page(Element results) {
        Element words = input("q", "Words, an identifier, a pasted error or a question")
                .attr("type", "search")
                .attr("aria-label", "Search")
                .attr("autofocus", true);
        Element deleted = tag("input")
                .attr("type", "checkbox")
                .attr("name", "deleted")
                .attr("value", "true")
                .attr("checked", Boolean.parseBoolean(given.apply("deleted")));
        Element filters = tag(
                "div.filters",
                field("Since", input("since", "3d, 1 Dec")),
                field("Until", input("until", "yesterday")),
                field("Project", input("project", "any folder")),
                field("Branch", input("branch", "any")),
                field("Machine", input("machine", "any")),
                field("Client", choice("client", Clients.ALL.stream().map(Client::id))),
                field(
                        "Role",
                        choice("role", Stream.of("user", "assistant", "tool", "tool_call", "tool_output", "memory"))),
                tag("label.check", deleted)
                        .appendText("Deleted")
                        .attr("title", "Conversations that their clients have deleted"));
        return tag(
                "div.search",
                tag("h1.unseen", "Search"),
                tag("form", words, filters).attr("role", "search").attr("action", "search"),
                tag("div", results).id("results").attr("aria-live", "polite"));
    }

    public Element results(SearchIndex index) {
        Filter filter = new Criteria(given).filter(host);
        if (index.size(Filter.NONE).turns() == 0) {
            return States.emptyArchive();
        }
        return given.apply("q").isBlank() ? latest(index, filter) : hits(index, Query.of(given.apply("q")), filter);
    }

    private Element latest(SearchIndex index, Filter filter) {
        List<Conversation> found = index.conversations(filter, limit);
        if (found.isEmpty()) {
            return States.state("Nothing found", "The archive has no conversation within these filters.");
        }
        return list(
                Formats.count(index.size(filter).conversations(), "conversation") + ", the latest first.",
                found.stream().map(new Labels(host)::entry).toList());
    }

    private Element hits(SearchIndex index, Query typed, Filter filter) {
        Results exact = Search.run(index, typed, filter, limit);
        Optional<Query> unfinished =
                typed.unfinished().filter(query -> exact.unknown().stream().anyMatch(typed.text()::endsWith));
        Results longer = unfinished.isPresent() ? Search.run(index, unfinished.get(), filter, limit) : exact;
        boolean completed = longer.unknown().size() < exact.unknown().size()
                && !longer.hits().isEmpty();
        Results results = completed ? longer : exact;
        if (results.hits().isEmpty()) {
            return States.state("Nothing found", results.whyNothing(typed, filter));
        }
        Query query = unfinished.filter(open -> completed).orElse(typed);

        return list(
                (results.hits().size() < limit ? "" : "The best ")
                        + Formats.number(results.hits().size()) + " of "
                        + Formats.count(results.searched().conversations(), "conversation") + ". "
                        + (completed ? "The last word is taken as the start of one. " : "") + results.unknownWords(),
                results.hits().stream().map(hit -> hit(hit, query)).toList());
    }

    private Element hit(Hit hit, Query query) {
        Set<String> spellings = query.spellingsIn(hit.snippet());
        String address = Html.address(
                "show",
                "ref",
                hit.ref(),
                "q",
                String.join(" ", spellings),
                "at",
                hit.start() == 0 ? "" : Integer.toString(hit.start()));
        return new Labels(host)
                .entry(hit.conversation(), hit.turn().time(), address)
                .appendChild(tag("p.snippet", hit.snippet()).attr("data-marks", String.join(" ", spellings)))
                .appendChild(tag("p.why", hit.why()));
    }

    private Element list(String summary, List<Element> entries) {
        Element hint = tag("span.keys", tag("kbd", "↑"), tag("kbd", "↓"))
                .appendText(" choose ")
                .appendChild(tag("kbd", "Enter"))
                .appendText(" open");
        Element list =
                tag("div", tag("p.summary", tag("span", summary.strip()), hint), tag("div.entries", entries.stream()));
        return entries.size() < limit || limit == MOST_LIMIT
                ? list
                : list.appendChild(tag("button.more", "Show more")
                        .attr("type", "button")
                        .attr("data-limit", Integer.toString(Math.min(MOST_LIMIT, limit * 3))));
    }

    private Element input(String name, String example) {
        return tag("input")
                .attr("name", name)
                .attr("value", given.apply(name))
                .attr("placeholder", example)
                .attr("autocomplete", "off")
                .attr("spellcheck", "false");
    }

    private Element choice(String name, Stream<String> values) {
        return tag(
                        "select",
                        Stream.concat(Stream.of(""), values)
                                .map(value -> tag("option", value.isEmpty() ? "any" : value.replace('_', ' '))
                                        .attr("value", value)
                                        .attr("selected", value.equalsIgnoreCase(given.apply(name)))))
                .attr("name", name);
    }

    private static Element field(String label, Element control) {
        return tag("label", tag("span", label), control);
    }
}
