package pibmo.recall.server.view;

import static pibmo.recall.server.view.Html.tag;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jsoup.nodes.Element;
import pibmo.recall.agent.report.Formats;
import pibmo.recall.history.index.Filter;
import pibmo.recall.history.index.SearchIndex;
import pibmo.recall.host.Host;
import pibmo.recall.memory.evidence.ProjectScope;
import pibmo.recall.memory.graph.Graph;
import pibmo.recall.memory.lessons.Lessons;
import pibmo.recall.memory.notes.Note;
import pibmo.recall.memory.notes.NoteReader;
import pibmo.recall.memory.vault.IndexLine;
import pibmo.recall.memory.vault.Vault;
import pibmo.recall.transcript.Text;

/**
 * Renders what is remembered about one project: its notes, its vault, its lessons and a part of its graph.
 *
 * @param typed the project's folder or name, or empty for the list of projects
 * @param thing what the graph is drawn around, or empty for the latest conversation
 */
public record ProjectView(Host host, ShellLines lines, String typed, String thing) {
    private static final int MOST_LISTED = 30;
    private static final int MOST_LATEST = 5;
    private static final int MOST_LESSONS = 12;
    private static final int NEIGHBOURS = 14;
    private static final int GIST = 300;

    public Element page(SearchIndex index) {
        if (typed.isBlank()) {
            return index.projects().all().isEmpty() ? States.emptyArchive(lines) : new ProjectList(host, index).page();
        }
        ProjectScope scope = scopeIn(index);
        String project = host.abbreviate(scope.project());
        FilterForm fields = new FilterForm(host, name -> name.equals("thing") ? thing : project);
        Element form = fields.of(
                        "project",
                        fields.projectInput("Project", "project", ""),
                        fields.input("Graph around", "thing", "a file, command, error or ticket"))
                .appendChild(fields.projectOptions(index));
        Element conversations = tag(
                        "a",
                        Formats.count(
                                index.size(Filter.inFolder(scope.project())).conversations(), "conversation"))
                .attr("href", Html.address("search", "project", project));
        return tag(
                "div.overview",
                tag("header.heading.wide", tag("h1", project), tag("p.about", conversations), form),
                OverviewView.card(
                                "Latest",
                                list(
                                        index.conversations(Filter.inFolder(scope.project()), MOST_LATEST).stream()
                                                .map(new Labels(host)::entry)
                                                .toList(),
                                        "This project has no conversation yet."))
                        .addClass("wide"),
                OverviewView.card("Notes", notes(new NoteReader(index).current(scope.project(), MOST_LISTED))),
                OverviewView.card("Vault", vault(scope)),
                OverviewView.card(
                                "Graph",
                                Html.later(Html.address("part-graph", "project", project, "thing", thing), "Drawing…"))
                        .addClass("wide"),
                OverviewView.card(
                                "Lessons",
                                Html.later(
                                        Html.address("part-lessons", "project", project), "Reading the conversations…"))
                        .addClass("wide"));
    }

    public Element lessons(SearchIndex index) {
        return list(
                Lessons.of(index, scopeIn(index)).candidates(MOST_LESSONS).stream()
                        .map(lesson -> tag(
                                "div.entry",
                                tag("p", lesson.text()),
                                tag(
                                        "p.about",
                                        Stream.concat(
                                                Stream.of(tag(
                                                        "span", lesson.kind().id())),
                                                lesson.refs().stream().map(Labels::link)))))
                        .toList(),
                "Nothing has recurred often enough yet.");
    }

    public Element graph(SearchIndex index) {
        ProjectScope scope = scopeIn(index);
        Optional<String> centre = Optional.of(thing.strip())
                .filter(given -> !given.isEmpty())
                .or(() -> index.conversations(Filter.inFolder(scope.project()), 1).stream()
                        .map(index::nameOf)
                        .findFirst());
        return centre.map(start -> GraphDrawing.of(
                        Graph.around(index, scope, start, 1, NEIGHBOURS),
                        node -> Html.address(
                                "project", "project", host.abbreviate(scope.project()), "thing", node.id())))
                .orElseGet(() -> tag("p.lead", "This project has no conversation yet."));
    }

    private ProjectScope scopeIn(SearchIndex index) {
        return typed.isBlank() ? ProjectScope.ALL : ProjectScope.of(host, index, typed);
    }

    private Element notes(List<Note> notes) {
        Labels labels = new Labels(host);
        return list(
                notes.stream()
                        .map(note -> tag(
                                        "a.entry",
                                        tag("h3", note.title()),
                                        tag(
                                                "p.snippet",
                                                note.text().equals(note.title()) ? "" : Text.line(note.text(), GIST)),
                                        tag(
                                                "p.about",
                                                tag("span", labels.moment(note.time())),
                                                tag("span", note.origin())))
                                .attr("href", Html.address("show", "ref", note.ref())))
                        .toList(),
                "No notes yet. To save one, run this in the project: " + lines.recall("remember", "TEXT"));
    }

    private Element vault(ProjectScope scope) {
        List<IndexLine> pages = scope.folder()
                .flatMap(folder -> Vault.around(host, host.path(folder)))
                .map(Vault::index)
                .orElse(List.of());
        return list(
                pages.stream()
                        .filter(page -> !page.isDeprecated())
                        .map(page -> tag("div.entry", tag("h3", page.name()), tag("p.snippet", page.summary())))
                        .toList(),
                "The vault is the team's pages in the repository, and this machine has none. \"recall vault init\" starts one.");
    }

    private static Element list(List<Element> entries, String otherwise) {
        return entries.isEmpty() ? tag("p.lead", otherwise) : tag("div.entries", entries.stream());
    }
}
