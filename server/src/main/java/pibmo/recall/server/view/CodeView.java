package pibmo.recall.server.view;

import static pibmo.recall.server.view.Html.tag;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Function;
import org.jsoup.nodes.Element;
import pibmo.recall.agent.report.Formats;
import pibmo.recall.history.blame.Attribution;
import pibmo.recall.history.blame.Blame;
import pibmo.recall.history.changes.FileVersion;
import pibmo.recall.history.changes.FileVersions;
import pibmo.recall.history.index.Filter;
import pibmo.recall.history.index.SearchIndex;
import pibmo.recall.host.Host;
import pibmo.recall.transcript.Text;
import pibmo.recall.transcript.secrets.Secrets;

/** Renders who made a commit or a line, and the versions of a file. */
public record CodeView(Host host, ShellLines lines, Function<String, String> given) {
    private static final int MOST_COMMITS = 50;
    private static final int MOST_VERSIONS = 200;
    private static final int LONGEST_SHOWN = 500_000;

    public Element page(SearchIndex index) {
        FilterForm form = new FilterForm(host, given);
        Element repository = form.projectInput("Repository", "repo", host.abbreviate(host.workingDirectory()));

        Element blame = OverviewView.card(
                "Which conversation made it",
                form.of("code", repository, form.input("Commit or line", "blame", "HEAD, or src/cart.js:12"))
                        .appendChild(form.projectOptions(index)));
        Element versions =
                OverviewView.card("What a file held", form.of("code", form.input("File", "path", "src/cart.js")));
        if (!given.apply("blame").isBlank()) {
            blame.appendChild(FilterForm.orError(() -> blame(index)));
        }
        if (!given.apply("path").isBlank()) {
            versions.appendChild(FilterForm.orError(() -> versions(index)));
        }
        return tag("div.report", tag("header.heading", tag("h1", "Code")), blame, versions);
    }

    private Element blame(SearchIndex index) {
        Path folder = given.apply("repo").isBlank()
                ? host.workingDirectory()
                : host.path(given.apply("repo").strip());
        return tag(
                "div",
                new Blame(host, index, folder, Filter.NONE)
                        .of(given.apply("blame"), MOST_COMMITS).stream().map(this::attribution));
    }

    private Element attribution(Attribution found) {
        Element section = tag("div.entries");
        found.line().ifPresent(line -> section.appendChild(tag("pre", line.text())));
        section.appendChild(tag(
                "p.commit",
                tag(
                        "strong",
                        found.commit()
                                .map(commit -> commit.shortHash() + " " + commit.subject())
                                .orElse("Not committed yet"))));
        found.authors().forEach(author -> section.appendChild(author("Evidence", author)));
        if (found.authors().isEmpty()) {
            section.appendChild(tag("p.entry", "No archived conversation made it."));
        }
        found.guess().ifPresent(guess -> section.appendChild(author("A guess", guess)));
        return section;
    }

    private Element author(String label, Attribution.Author author) {
        Element entry = new Labels(host)
                .entry(author.conversation(), author.time(), Html.address("show", "ref", author.ref()))
                .appendChild(tag("p", label + ": it " + author.evidence() + "."));
        author.asked().ifPresent(request -> entry.appendChild(tag("p.snippet", "Your last request: " + request)));
        return entry;
    }

    private Element versions(SearchIndex index) {
        FileVersions versions = FileVersions.of(host, index, given.apply("path").strip(), Filter.NONE);
        List<FileVersion> latestFirst = new ArrayList<>(versions.all());
        Collections.reverse(latestFirst);
        Element shown =
                given.apply("at").isBlank() ? tag("div") : content(versions.at(given.apply("at"), host.clock()));
        Element table = tag(
                "div.table.words",
                tag(
                        "table",
                        tag("tbody", latestFirst.stream().limit(MOST_VERSIONS).map(this::row))));
        String cut = latestFirst.size() > MOST_VERSIONS ? " These are the latest " + MOST_VERSIONS + "." : "";
        return tag(
                "div",
                shown,
                table,
                tag("p.lead", "A replayed version lacks what was changed outside the agents' edits." + cut));
    }

    private Element row(FileVersion version) {
        String time = new Labels(host).moment(version.time());
        Element name = version.content().isEmpty()
                ? tag("span", time)
                : tag("a", time)
                        .attr("href", Html.address("code", "path", given.apply("path"), "at", version.shortHash()));
        return tag(
                "tr",
                tag("th", name),
                tag("td", version.stateInWords(host.clock().getZone())),
                tag("td", version.content().isEmpty() ? "" : Formats.count(version.lines(), "line")),
                tag("td", version.how()),
                tag("td", Labels.link(version.ref())),
                tag("td", host.abbreviate(version.path())));
    }

    private Element content(FileVersion version) {
        String content = version.content().orElseThrow();
        String masked = Secrets.mask(content);
        String about = "As of " + new Labels(host).moment(version.time()) + ", "
                + version.stateInWords(host.clock().getZone()) + "."
                + (masked.equals(content) ? "" : " Secrets are masked, and --reveal shows them.")
                + (masked.length() > LONGEST_SHOWN ? " Only its start is shown here." : "");
        return tag(
                "div.content",
                tag("p.lead", about),
                Html.command(lines.recall("file", version.path(), "--at", version.shortHash())),
                tag("pre", Text.head(masked, LONGEST_SHOWN)));
    }
}
