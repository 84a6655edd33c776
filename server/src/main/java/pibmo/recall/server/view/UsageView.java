package pibmo.recall.server.view;

import static pibmo.recall.server.view.Html.tag;

import java.time.LocalDate;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jsoup.nodes.Element;
import pibmo.recall.agent.report.Formats;
import pibmo.recall.history.index.SearchIndex;
import pibmo.recall.history.read.Criteria;
import pibmo.recall.history.usage.PriceTable;
import pibmo.recall.history.usage.Requests;
import pibmo.recall.history.usage.UsageReport;
import pibmo.recall.host.Host;

/** Renders requests, tokens and cost: the totals, a chart of the days, and a table. */
public record UsageView(Host host, Function<String, String> given) {
    private static final int MOST_ROWS = 100;
    private static final int MOST_DAYS = 366;
    private static final int FEWEST_DAYS = 14;
    private static final double CENTS = 100;

    public Element page(SearchIndex index) {
        FilterForm form = new FilterForm(host, given);
        Element by = form.choice("By", "by", Stream.of(UsageReport.By.values()).map(UsageReport.By::id));
        return tag(
                "div.report",
                tag("header.heading", tag("h1", "Usage"), form.withFilters(index, "usage", "ever", by)),
                FilterForm.orError(() -> report(index)));
    }

    private Element report(SearchIndex index) {
        PriceTable prices = PriceTable.of(host, Optional.empty());
        List<Requests.Made> requests = Requests.within(index, new Criteria(given).filter(host));
        UsageReport report = UsageReport.of(
                index,
                requests,
                UsageReport.By.named(given.apply("by")),
                prices,
                host.clock().getZone());
        if (requests.isEmpty()) {
            return States.state("No requests", "No use of a model is recorded within these dates and filters.");
        }
        return tag(
                "div.report",
                OverviewView.card("Cost per day", chart(index, requests, prices)),
                OverviewView.card("By " + report.by().id(), table(report))
                        .appendChildren(report.remarks(host, prices).stream()
                                .map(remark -> tag("p.lead", remark))
                                .toList()));
    }

    private Element chart(SearchIndex index, List<Requests.Made> requests, PriceTable prices) {
        NavigableMap<LocalDate, SortedMap<String, Long>> cents = new TreeMap<>();
        Map<String, List<Requests.Made>> byClient = requests.stream()
                .collect(Collectors.groupingBy(Requests.Made::client, TreeMap::new, Collectors.toList()));
        byClient.forEach((client, own) -> UsageReport.of(
                        index, own, UsageReport.By.DAY, prices, host.clock().getZone())
                .rows()
                .forEach(row -> cents.computeIfAbsent(LocalDate.parse(row.key()), day -> new TreeMap<>())
                        .put(client, Math.round(row.tally().cost() * CENTS))));
        LocalDate last = cents.lastKey();
        long days = Math.max(FEWEST_DAYS, Math.min(MOST_DAYS, ChronoUnit.DAYS.between(cents.firstKey(), last) + 1));
        List<Charts.Day> shown = last.minusDays(days - 1)
                .datesUntil(last.plusDays(1))
                .map(day -> new Charts.Day(day, cents.getOrDefault(day, new TreeMap<>()), conversationsOn(day)))
                .toList();
        return tag(
                "div",
                tag("p.about", byClient.keySet().stream().map(Labels::client)),
                Charts.bars(
                        shown, "The cost of each day", amount -> String.format(Locale.ROOT, "$%,.2f", amount / CENTS)));
    }

    private String conversationsOn(LocalDate day) {
        return Html.address(
                "usage",
                "by",
                "conversation",
                "since",
                day.toString(),
                "until",
                day.toString(),
                "project",
                given.apply("project"),
                "client",
                given.apply("client"));
    }

    private Element table(UsageReport report) {
        List<UsageReport.Row> rows = new ArrayList<>(report.foremost(MOST_ROWS));
        if (report.by().isTime()) {
            Collections.reverse(rows);
        }
        int more = report.rows().size() - rows.size();
        return tag(
                "div.table",
                tag(
                        "table",
                        tag("thead", line("th", tag("th"), UsageReport.HEADINGS)),
                        tag(
                                        "tbody",
                                        line(
                                                        "td",
                                                        tag(
                                                                "th",
                                                                more == 0
                                                                        ? "Total"
                                                                        : "Total, with "
                                                                                + Formats.count(more, "more row")),
                                                        report.totals().cells())
                                                .addClass("total"))
                                .appendChildren(rows.stream()
                                        .map(row -> line(
                                                "td", nameOf(row), row.tally().cells()))
                                        .toList())));
    }

    private Element nameOf(UsageReport.Row row) {
        return row.title().isEmpty()
                ? tag("th", host.abbreviate(row.key()))
                : tag("th", tag("a", row.title()).attr("href", Html.address("show", "ref", row.key())));
    }

    private static Element line(String cell, Element name, List<String> figures) {
        return tag("tr", Stream.concat(Stream.of(name), figures.stream().map(figure -> tag(cell, figure))));
    }
}
