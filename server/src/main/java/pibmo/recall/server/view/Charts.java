package pibmo.recall.server.view;

import static pibmo.recall.server.view.Html.tag;

import java.time.LocalDate;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.function.LongFunction;
import java.util.stream.Collectors;
import org.jsoup.nodes.Element;
import pibmo.recall.agent.report.Formats;
import pibmo.recall.history.read.DailySize;

/** Draws charts as SVG that stretches with the window. Their labels are HTML, which does not. */
final class Charts {

    /** One day's counts by client, and where a click on it leads. */
    record Day(LocalDate date, SortedMap<String, Long> counts, String address) {
        long total() {
            return counts.values().stream().mapToLong(Long::longValue).sum();
        }
    }

    private Charts() {}

    /** Takes what the chart shows, and how a count is written. */
    static Element bars(List<Day> days, String label, LongFunction<String> format) {
        // Even, so that the line through the middle is at a whole number.
        long top = Math.max(2, (days.stream().mapToLong(Day::total).max().orElse(0) + 1) / 2 * 2);
        Element svg = canvas(days.size(), top, label);
        for (int at = 0; at < days.size(); at++) {
            Day day = days.get(at);
            String counts = day.counts().entrySet().stream()
                    .map(count -> format.apply(count.getValue()) + " " + count.getKey())
                    .collect(Collectors.joining(", "));
            Element column = tag(
                    "a",
                    tag("title", Labels.day(day.date()) + ": " + counts),
                    rectangle(at, 0, 1, top).addClass("reach"));
            long y = top;
            for (Map.Entry<String, Long> count : day.counts().entrySet()) {
                y -= count.getValue();
                column.appendChild(
                        rectangle(at + 0.12, y, 0.76, count.getValue()).attr("data-client", count.getKey()));
            }
            if (day.total() > 0) {
                svg.appendChild(column.attr("href", day.address()).attr("tabindex", "-1"));
            }
        }
        return frame(
                svg,
                format.apply(top),
                format.apply(top / 2),
                days.get(0).date(),
                days.get(days.size() - 1).date());
    }

    static Element area(DailySize growth, LocalDate first, LocalDate last) {
        long top = Math.max(1, growth.on(LocalDate.MAX));
        long width = ChronoUnit.DAYS.between(first, last) + 1;
        int height = 1000;
        StringBuilder path = new StringBuilder("M0 " + height);
        growth.totals()
                .forEach((day, total) -> path.append("H")
                        .append(ChronoUnit.DAYS.between(first, day))
                        .append("V")
                        .append(height - total * height / top));
        Element svg = canvas(width, height, "The archive's size on each day")
                .appendChild(tag("path.area").attr("d", path + "H" + width + "V" + height + "Z"));
        return frame(svg, Formats.size(top), Formats.size(top / 2), first, last);
    }

    private static Element canvas(long width, long height, String label) {
        return tag("svg")
                .attr("viewBox", "0 0 " + width + " " + height)
                .attr("preserveAspectRatio", "none")
                .attr("role", "img")
                .attr("aria-label", label);
    }

    private static Element rectangle(double x, long y, double width, long height) {
        return tag("rect")
                .attr("x", Double.toString(x))
                .attr("y", Long.toString(y))
                .attr("width", Double.toString(width))
                .attr("height", Long.toString(height));
    }

    private static Element frame(Element svg, String top, String middle, LocalDate first, LocalDate last) {
        return tag(
                "div.chart",
                tag("div.scale", tag("span", top), tag("span", middle), tag("span", "0")),
                svg,
                tag("div.days", tag("span", Labels.day(first)), tag("span", Labels.day(last))));
    }
}
