package pibmo.recall.server.view;

import static pibmo.recall.server.view.Html.tag;

import java.time.LocalDate;
import java.util.List;
import java.util.NavigableMap;
import java.util.NavigableSet;
import java.util.Objects;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jsoup.nodes.Element;
import pibmo.recall.agent.report.Formats;
import pibmo.recall.history.index.Conversation;
import pibmo.recall.history.index.Filter;
import pibmo.recall.history.index.SearchIndex;
import pibmo.recall.history.read.DailySize;
import pibmo.recall.host.Host;

/**
 * Renders the first page, an overview of the archive.
 *
 * @param days how many the chart of conversations covers
 */
public record OverviewView(Host host, ShellLines lines, int days) {

    public static final int USUAL_DAYS = 90;

    private static final int MOST_PROJECTS = 8;
    private static final int MOST_LATEST = 5;
    private static final int SHORTEST_GROWTH = 14;

    public Element page(SearchIndex index) {
        List<Conversation> all = index.conversations(Filter.NONE, Integer.MAX_VALUE);
        Element health = card("Health", Html.later("part-health", "The doctor is checking…"));
        Element page = tag("div.overview", tag("h1.unseen", "Overview"));
        if (all.isEmpty()) {
            return page.appendChild(States.emptyArchive(lines).addClass("wide")).appendChild(health.addClass("wide"));
        }
        Labels labels = new Labels(host);
        ProjectList projects = new ProjectList(host, index);
        return page.appendChildren(List.of(
                figures(
                        all,
                        index.size(Filter.NONE).turns(),
                        index.projects().all().size()),
                activity(all),
                health,
                card("Growth", Html.later("part-growth", "Adding up…")),
                card(
                        "Latest",
                        tag("div.entries", all.stream().limit(MOST_LATEST).map(labels::entry))),
                card("Busiest projects", projects.busiest(MOST_PROJECTS))));
    }

    public Element growth(DailySize growth) {
        LocalDate today = LocalDate.now(host.clock());
        NavigableSet<LocalDate> days = new TreeSet<>(growth.totals().keySet());
        days.addAll(List.of(today.minusDays(SHORTEST_GROWTH), today));
        long total = growth.on(LocalDate.MAX);
        return tag(
                "div",
                tag("p.lead", tag("strong", Formats.size(total)))
                        .appendText(" kept, " + Formats.size(total - growth.on(today.minusDays(7)))
                                + " of it in the last 7 days"),
                Charts.area(growth, days.first(), days.last()));
    }

    private static Element figures(List<Conversation> all, long turns, int projects) {
        return tag(
                "div.figures.wide",
                figure("a", all.size(), "conversation", "").attr("href", "search"),
                figure("a", all.stream().filter(Conversation::deleted).count(), "conversation", " only here")
                        .attr("href", "search?deleted=true")
                        .addClass("saved")
                        .attr("title", "Their clients have deleted them."),
                figure("div", turns, "turn", ""),
                figure("a", projects, "project", "").attr("href", "project"));
    }

    private static Element figure(String element, long number, String noun, String after) {
        return tag(
                element + ".figure",
                tag("strong", Formats.number(number)),
                tag("span", noun + (number == 1 ? "" : "s") + after));
    }

    private Element activity(List<Conversation> all) {
        Labels labels = new Labels(host);
        NavigableMap<LocalDate, SortedMap<String, Long>> started = new TreeMap<>();
        all.forEach(one -> started.computeIfAbsent(labels.dayOf(one.first()), day -> new TreeMap<>())
                .merge(one.client(), 1L, Long::sum));
        // An old machine's archive would otherwise show nothing.
        LocalDate today = LocalDate.now(host.clock());
        LocalDate latest = Objects.requireNonNullElse(started.floorKey(today), today);
        LocalDate last = latest.isAfter(today.minusDays(days)) ? today : latest;
        List<Charts.Day> shown = last.minusDays(days - 1L)
                .datesUntil(last.plusDays(1))
                .map(day -> new Charts.Day(
                        day,
                        started.getOrDefault(day, new TreeMap<>()),
                        Html.address("search", "since", day.toString(), "until", day.toString(), "started", "true")))
                .toList();
        Element ranges = tag(
                "nav.ranges",
                Stream.of(30, USUAL_DAYS, 365)
                        .map(range -> tag("a", range + " days")
                                .attr("href", "./?days=" + range)
                                .attr("aria-current", Boolean.toString(range == days))));
        Element legend = tag(
                "p.about",
                all.stream().map(Conversation::client).distinct().sorted().map(Labels::client));
        return tag(
                "section.card.wide",
                tag("header", tag("h2", "Conversations started per day"), legend, ranges),
                Charts.bars(shown, "Conversations started on each day", Formats::number));
    }

    static Element card(String heading, Element content) {
        return tag("section.card", tag("header", tag("h2", heading)), content);
    }
}
