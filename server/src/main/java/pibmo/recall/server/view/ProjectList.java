package pibmo.recall.server.view;

import static pibmo.recall.server.view.Html.tag;

import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.jsoup.nodes.Element;
import pibmo.recall.agent.report.Formats;
import pibmo.recall.history.index.Filter;
import pibmo.recall.history.index.SearchIndex;
import pibmo.recall.history.project.Projects;
import pibmo.recall.host.Host;

/** Renders lists of projects, the busiest first. Each leads to its project's page, and has that page's count. */
record ProjectList(Host host, SearchIndex index) {
    private static final int MOST_LISTED = 300;

    private record Row(String folder, long conversations) {}

    Element page() {
        List<Projects.Project> all = index.projects().all();
        String cut = all.size() > MOST_LISTED ? " These are the busiest " + MOST_LISTED + "." : "";
        return tag(
                "div.report",
                tag(
                        "header.heading",
                        tag("h1", "Projects"),
                        tag(
                                "p.about",
                                Formats.count(all.size(), "project")
                                        + ". A project is a repository with its clones and worktrees, or a folder."
                                        + cut)),
                tag("section.card", list(all.stream().limit(MOST_LISTED).map(this::row))));
    }

    /** Leaves out the home folder, and any folder that mostly holds other projects. */
    Element busiest(int most) {
        return list(index.projects().all().stream()
                .filter(project -> host.home()
                        .filter(home -> home.toString().equals(project.folder()))
                        .isEmpty())
                .limit(2L * most)
                .filter(project -> row(project).conversations() < 2 * project.conversations())
                .limit(most)
                .map(this::row));
    }

    private Row row(Projects.Project project) {
        return new Row(
                project.folder(), index.size(Filter.inFolder(project.folder())).conversations());
    }

    private Element list(Stream<Row> rows) {
        List<Row> sorted = rows.sorted(
                        Comparator.comparingLong(Row::conversations).reversed())
                .toList();
        return tag(
                "div.projects",
                sorted.stream().map(row -> link(row, sorted.get(0).conversations())));
    }

    private Element link(Row row, long most) {
        return tag(
                        "a",
                        tag("span", host.abbreviate(row.folder())),
                        tag("small", Formats.count(row.conversations(), "conversation")),
                        tag("progress")
                                .attr("value", Long.toString(row.conversations()))
                                .attr("max", Long.toString(most))
                                .attr("aria-hidden", "true"))
                .attr("href", Html.address("project", "project", row.folder()));
    }
}
