package pibmo.recall.server.view;

import static pibmo.recall.server.view.Html.tag;

import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jsoup.nodes.Element;
import pibmo.recall.agent.report.Formats;
import pibmo.recall.history.index.Conversation;
import pibmo.recall.history.index.Filter;
import pibmo.recall.history.index.SearchIndex;
import pibmo.recall.history.read.Criteria;
import pibmo.recall.history.search.Hit;
import pibmo.recall.history.search.Results;
import pibmo.recall.history.search.Search;
import pibmo.recall.history.search.SearchRequest;
import pibmo.recall.host.Host;

/**
 * Renders the search form and its results. Without words, those are the latest conversations.
 *
 * @param given the words under "q", and the filters under the names of the command line's options
 */
public record SearchView(Host host, ShellLines lines, Function<String, String> given, int limit) {

    public static final int USUAL_LIMIT = 20;

    public static final int MOST_LIMIT = 1000;

    public Element page(Element results) {
        FilterForm form = new FilterForm(host, given);
        Element words = form.box("q", "Words, an identifier, a pasted error or a question")
                .attr("type", "search")
                .attr("aria-label", "Search")
                .attr("autofocus", true);
        Element filters = tag("div.filters", form.usual("3d, 1 Dec", "yesterday"))
                .appendChild(form.choice(
                        "Role",
                        "role",
                        Stream.of("", "user", "assistant", "tool", "tool_call", "tool_output", "memory")))
                .appendChild(check("deleted", "Deleted", "Conversations that their clients have deleted"))
                .appendChild(check(
                        "started",
                        "Started then",
                        "Leave out conversations that began earlier and only went on in that time"));
        return tag(
                "div.search",
                tag("h1.unseen", "Search"),
                tag("form", words, filters, Html.later("part-choices", "").addClass("unseen"))
                        .attr("role", "search")
                        .attr("action", "search"),
                tag("div", results).id("results").attr("aria-live", "polite"));
    }

    public Element results(SearchIndex index) {
        Filter filter = new Criteria(given).filter(host);
        if (index.size(Filter.NONE).turns() == 0) {
            return States.emptyArchive(lines);
        }
        return given.apply("q").isBlank() ? latest(index, filter) : hits(index, filter);
    }

    /** The projects and machines that the form offers. */
    public Element choices(SearchIndex index) {
        FilterForm form = new FilterForm(host, given);
        return tag("div", form.projectOptions(index), form.machineOptions(index));
    }

    private Element latest(SearchIndex index, Filter filter) {
        List<Conversation> found = index.conversations(filter, limit);
        if (found.isEmpty()) {
            return States.state("Nothing found", "The archive has no conversation within these filters.");
        }
        return list(
                Formats.count(index.size(filter).conversations(), "conversation") + ", the latest first."
                        + (filter.roles().isEmpty()
                                ? ""
                                : " Role chooses among the turns that match, so it needs words to search for."),
                found.stream().map(new Labels(host)::entry).toList());
    }

    private Element hits(SearchIndex index, Filter filter) {
        Results results = Search.run(
                host, index, new SearchRequest(given.apply("q"), SearchRequest.Syntax.USUAL, filter, "", limit));
        String howRead = results.howRead(host.clock());
        Element found = results.hits().isEmpty()
                ? tag(
                        "div",
                        States.state(
                                results.closest().isEmpty() ? "Nothing found" : "No hits",
                                (results.whyNothing() + " " + howRead).strip()))
                : list(
                        Stream.of(
                                        (results.hits().size() < limit ? "" : "The best ")
                                                + Formats.number(results.hits().size()) + " of "
                                                + Formats.count(
                                                        results.searched().conversations(), "conversation") + ".",
                                        howRead,
                                        results.unknownWords())
                                .filter(sentence -> !sentence.isEmpty())
                                .collect(Collectors.joining(" ")),
                        results.hits().stream().map(this::hit).toList());
        return results.closest().isEmpty()
                ? found
                : found.appendChild(tag(
                        "section.closest",
                        tag("h2", results.whyWeak()),
                        tag("div.entries", results.closest().stream().map(this::hit))));
    }

    private Element hit(Hit hit) {
        String marks = String.join(" ", hit.excerpt().marks());
        int start = hit.excerpt().start();
        String address =
                Html.address("show", "ref", hit.ref(), "q", marks, "at", start == 0 ? "" : Integer.toString(start));
        Element entry = new Labels(host).entry(hit.conversation(), hit.turn().time(), address);
        entry.expectFirst(".about")
                .appendChild(tag("span.machine", hit.conversation().machine()).attr("title", "Machine"));
        return entry.appendChild(tag("p.snippet", hit.snippet()).attr("data-marks", marks))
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

    private Element check(String name, String label, String meaning) {
        Element box = tag("input")
                .attr("type", "checkbox")
                .attr("name", name)
                .attr("value", "true")
                .attr("checked", Boolean.parseBoolean(given.apply(name)));
        return tag("label.check", box).appendText(label).attr("title", meaning);
    }
}
