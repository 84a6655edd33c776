package pibmo.recall.server.view;

import static java.util.Objects.requireNonNull;
import static pibmo.recall.server.view.Html.tag;

import java.time.LocalDate;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.jsoup.nodes.Element;
import pibmo.recall.agent.report.Formats;
import pibmo.recall.history.index.SearchIndex;
import pibmo.recall.history.read.Dialogue;
import pibmo.recall.history.read.Outline;
import pibmo.recall.history.store.TurnLocation;
import pibmo.recall.host.Failure;

/** Renders a run of steps, with the subagents nested, and a mark where the day or the stored version changes. */
final class StepsView {

    static final int PAGE = 60;

    private final SearchIndex index;
    private final StepView view;
    private final Outline whole;
    private final List<Long> versions = new ArrayList<>();

    /** For the first turn from each version that adds any, that version's number. */
    private final Map<Long, Integer> versionStarts = new HashMap<>();

    private final Set<Long> branchStarts = new HashSet<>();

    StepsView(SearchIndex index, StepView view, Dialogue.Choice choice) {
        this.index = index;
        this.view = view;
        this.whole = Outline.of(index, view.conversation(), choice);
        List<Long> own = index.versionsOf(view.conversation());
        List<TurnLocation> main = whole.lines().stream()
                .filter(line -> line.subagent().isEmpty())
                .map(line -> line.step().turn())
                .toList();
        for (int at = 0; at < main.size(); at++) {
            TurnLocation turn = main.get(at);
            if (at > 0 && main.get(at - 1).conversation() != turn.conversation()) {
                branchStarts.add(turn.id());
            }
            if (own.contains(turn.file()) && !versions.contains(turn.file())) {
                versions.add(turn.file());
                versionStarts.put(turn.id(), versions.size());
            }
        }
    }

    Outline outline() {
        return whole;
    }

    List<Long> versions() {
        return versions;
    }

    /** The page around the focus, or the first. It takes the ref that names the subagent, if the outline is one's. */
    Element around(Outline outline, String subagent) {
        int from = Math.max(0, outline.indexOf(view.manner().focus()).orElse(0) - PAGE / 3);
        return page(outline, subagent, from, true);
    }

    /** From a line on, or with {@code back} up to it, and a way to go on in that direction. */
    Element further(String subagent, int from, boolean back) {
        Outline outline = subagent.isEmpty()
                ? whole
                : whole.subagent(subagent)
                        .or(() -> currentRefOf(subagent).flatMap(whole::subagent))
                        .orElseThrow(() -> new Failure(
                                Failure.Kind.NOT_FOUND,
                                "this conversation has no subagent that starts at " + subagent + "."));
        int edge = Math.min(from, outline.lines().size());
        if (!back) {
            return page(outline, subagent, edge, false);
        }
        int start = Math.max(0, edge - PAGE);
        return withEarlier(lines(outline, start, edge), subagent, start);
    }

    /** The first release gave a subagent's messages other refs. */
    private Optional<String> currentRefOf(String typed) {
        if (!SearchIndex.isRef(typed)) {
            return Optional.empty();
        }
        SearchIndex.Target target = index.find(typed);
        return target.turn().map(target.conversation()::ref);
    }

    Element lines(Outline outline, int from, int to) {
        List<Outline.Line> lines = outline.lines().subList(from, to);
        Map<TurnLocation, Dialogue.Entry> entries = new HashMap<>();
        lines.stream().flatMap(line -> line.step().entries()).forEach(entry -> entries.put(entry.turn(), entry));
        Map<Dialogue.Entry, StepView.Shown> read = new HashMap<>();
        index.read(entries.keySet(), (place, turn) -> {
            Dialogue.Entry entry = requireNonNull(entries.get(place));
            read.put(entry, view.show(entry, turn));
        });
        Function<Dialogue.Entry, StepView.Shown> contents =
                entry -> read.getOrDefault(entry, StepView.Shown.outOfReach());
        Element steps = tag("div.steps");
        for (int at = from; at < to; at++) {
            Outline.Line line = outline.lines().get(at);
            if (at > 0) {
                marks(outline.lines().get(at - 1).step().turn(), line.step().turn())
                        .forEach(steps::appendChild);
            }
            steps.appendChild(
                    line.subagent().isPresent()
                            ? subagent(
                                    line.subagent().get(),
                                    line.ref(),
                                    contents.apply(line.step().entry()).summary())
                            : view.of(line.step(), contents));
        }
        return steps;
    }

    private Element page(Outline outline, String subagent, int from, boolean earlier) {
        int size = outline.lines().size();
        int to = Math.min(size, from + PAGE);
        Element steps = withEarlier(lines(outline, from, to), subagent, earlier ? from : 0);
        return to < size
                ? steps.appendChild(Html.more(address(subagent, to, false), Formats.count(size - to, "later step"))
                        .addClass("onward"))
                : steps;
    }

    private Element withEarlier(Element steps, String subagent, int count) {
        return count == 0
                ? steps
                : steps.prependChild(Html.more(address(subagent, count, true), Formats.count(count, "earlier step"))
                        .addClass("back"));
    }

    private Element subagent(Outline nested, String ref, String task) {
        boolean hasFocus = nested.indexOf(view.manner().focus()).isPresent();
        Element content = view.manner().whole()
                ? lines(nested, 0, nested.lines().size())
                : hasFocus ? around(nested, ref) : Html.later(address(ref, 0, false), "Loading…");
        return tag(
                        "details.fold.subagent",
                        tag(
                                "summary",
                                tag("strong", "Subagent"),
                                tag("span.gist", task),
                                tag("small", Formats.count(nested.lines().size(), "step"))),
                        content)
                .attr("open", hasFocus);
    }

    private List<Element> marks(TurnLocation before, TurnLocation turn) {
        List<Element> marks = new ArrayList<>();
        LocalDate day = view.labels().dayOf(turn.time());
        if (!day.equals(view.labels().dayOf(before.time()))) {
            marks.add(tag("p.divider", Labels.day(day)));
        }
        if (branchStarts.contains(turn.id())) {
            marks.add(tag(
                    "p.divider.version",
                    "Forked here. The turns above are those of the conversation that it came from."));
        }
        if (versionStarts.getOrDefault(turn.id(), 1) > 1) {
            marks.add(tag(
                    "p.divider.version",
                    "Version " + versionStarts.get(turn.id()) + " of " + versions.size()
                            + ": the client rewrote or replaced its file. The turns above are kept."));
        }
        return marks;
    }

    private String address(String subagent, int from, boolean back) {
        return Html.address(
                "part-steps",
                "ref",
                view.conversation().id(),
                "subagent",
                subagent,
                "from",
                Integer.toString(from),
                "back",
                back ? "true" : "");
    }
}
