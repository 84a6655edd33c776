package pibmo.recall.server.web;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jsoup.nodes.Element;
import pibmo.recall.agent.disk.DiskException;
import pibmo.recall.agent.reader.ArchiveReader;
import pibmo.recall.agent.root.Root;
import pibmo.recall.doctor.Doctor;
import pibmo.recall.doctor.HeartbeatCheck;
import pibmo.recall.history.index.Index;
import pibmo.recall.history.index.SearchIndex;
import pibmo.recall.history.read.DailySize;
import pibmo.recall.host.Failure;
import pibmo.recall.host.Host;
import pibmo.recall.server.view.Asset;
import pibmo.recall.server.view.CodeView;
import pibmo.recall.server.view.ConversationView;
import pibmo.recall.server.view.DigestView;
import pibmo.recall.server.view.HealthView;
import pibmo.recall.server.view.Html;
import pibmo.recall.server.view.Layout;
import pibmo.recall.server.view.OverviewView;
import pibmo.recall.server.view.ProjectView;
import pibmo.recall.server.view.SearchView;
import pibmo.recall.server.view.ShellLines;
import pibmo.recall.server.view.States;
import pibmo.recall.server.view.UsageView;

/** Answers each address of the site. A route that starts with "part-" gives a piece that a page loads into itself. */
public final class Site {

    private static final int MOST_DAYS = 1100;

    private final Host host;
    private final Root root;
    private final Path launcher;
    private final ShellLines lines;
    private final ReadyIndex index;
    private final Object doctor = new Object();

    /** Takes the launcher that is running, and the root's folder if the user named it, for the commands that it shows. */
    public Site(Host host, Root root, Path launcher, Optional<String> rootFlag) {
        this.host = host;
        this.root = root;
        this.launcher = launcher;
        this.lines = new ShellLines(rootFlag);
        this.index = new ReadyIndex(host, root);
    }

    Response answer(Request request) {
        try {
            return Asset.named(request.route())
                    .map(asset -> Response.of(200, asset.type(), asset.text()))
                    .orElseGet(() -> route(request));
        } catch (Failure e) {
            int status = switch (e.kind()) {
                case USAGE -> 400;
                case NOT_FOUND -> 404;
                case BUSY, FAILED -> 500;
            };
            return respond(request, status, States.error(e));
        } catch (RuntimeException | OutOfMemoryError e) {
            return respond(
                    request,
                    500,
                    States.error(new Failure(
                            "unexpected error: " + e + ". The archive is not affected. Please report it as a bug.")));
        }
    }

    private Response route(Request request) {
        int limit = Math.max(1, request.number("limit", SearchView.USUAL_LIMIT, SearchView.MOST_LIMIT));
        int any = Integer.MAX_VALUE;
        SearchView search = new SearchView(host, lines, request::text, limit);
        ProjectView project = new ProjectView(host, lines, request.text("project"), request.text("thing"));
        return switch (request.route()) {
            case "project" -> read(request, project::page);
            case "usage" -> read(request, new UsageView(host, request::text)::page);
            case "digest" -> read(request, new DigestView(host, request::text)::page);
            case "code" -> read(request, new CodeView(host, lines, request::text)::page);
            case "part-lessons" -> read(request, project::lessons);
            case "part-graph" -> read(request, project::graph);
            case "" ->
                read(
                        request,
                        searchIndex -> new OverviewView(
                                        host,
                                        lines,
                                        Math.max(1, request.number("days", OverviewView.USUAL_DAYS, MOST_DAYS)))
                                .page(searchIndex));
            case "search" -> respond(request, 200, search.page(results(search)));
            case "show" ->
                read(
                        request,
                        searchIndex -> conversation(searchIndex, request)
                                .page(
                                        searchIndex.find(request.text("ref")).turn(),
                                        request.text("q"),
                                        request.number("at", 0, any)));
            case "part-health" -> respond(request, 200, health());
            case "part-growth" ->
                respond(request, 200, new OverviewView(host, lines, OverviewView.USUAL_DAYS).growth(growth()));
            case "part-choices" -> read(request, search::choices);
            case "part-results" -> respond(request, 200, results(search));
            case "part-prompts" ->
                read(request, searchIndex -> conversation(searchIndex, request).prompts());
            case "part-steps" ->
                read(
                        request,
                        searchIndex -> conversation(searchIndex, request)
                                .steps(
                                        request.text("subagent"),
                                        request.number("from", 0, any),
                                        !request.text("back").isEmpty()));
            case "part-text" ->
                read(
                        request,
                        searchIndex -> ConversationView.text(
                                searchIndex,
                                searchIndex.find(request.text("ref")),
                                request.number("from", 0, any),
                                request.number("to", any, any)));
            default -> throw new Failure(Failure.Kind.NOT_FOUND, "there is no such page.");
        };
    }

    private ConversationView conversation(SearchIndex searchIndex, Request request) {
        return new ConversationView(
                host,
                searchIndex,
                searchIndex.topOf(request.text(request.text("in").isEmpty() ? "ref" : "in")),
                lines.root());
    }

    private Element results(SearchView search) {
        try {
            return index.read(search::results).orElseGet(() -> States.indexing(index.progress()));
        } catch (Failure e) {
            // The form stays, so that a filter can be put right.
            return States.error(e);
        }
    }

    private Element health() {
        synchronized (doctor) {
            return HealthView.of(host, Doctor.examine(host, launcher, lines.root(), List.of()));
        }
    }

    private DailySize growth() {
        try {
            return DailySize.of(
                    new ArchiveReader(root, warning -> {}), host.clock().getZone());
        } catch (DiskException e) {
            throw e.asFailure();
        }
    }

    private Response read(Request request, Index.Work<Element> work) {
        return index.read(work)
                .map(content -> respond(request, 200, content))
                .orElseGet(() -> respond(request, 202, States.indexing(index.progress())));
    }

    private Response respond(Request request, int status, Element content) {
        if (request.route().startsWith("part-")) {
            return Response.html(status, Html.render(content));
        }
        List<String> warnings = Stream.concat(HeartbeatCheck.staleness(host, root).stream(), index.warnings().stream())
                .toList();
        return Response.html(status, Layout.page(request.route(), warnings, content));
    }
}
