package pibmo.recall.server.view;

import static pibmo.recall.server.view.Html.tag;

import java.sql.SQLException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.jsoup.nodes.Element;
import pibmo.recall.agent.report.Words;
import pibmo.recall.history.index.Conversation;
import pibmo.recall.history.index.Library;
import pibmo.recall.history.index.Place;
import pibmo.recall.history.read.Dialogue;
import pibmo.recall.history.read.Outline;
import pibmo.recall.history.read.Resume;
import pibmo.recall.host.Failure;
import pibmo.recall.host.Host;
import pibmo.recall.transcript.Secrets;
import pibmo.recall.transcript.Text;

/** A conversation as a page that opens at the turn that was named, or whole as one file. */
public record ConversationView(Host host, Library library, Library.Target target) {

    private static final int LONGEST_PIECE = 100_000;
    private static final int MOST_PROMPTS = 300;

    /**
     * Takes the words to mark in the named turn, and where they are.
     *
     * @param machine this one's name, since another's conversation must be restored before it can be resumed here
     * @param root the value of {@code --root} for that
     */
    public Element page(String marks, int at, String machine, Optional<String> root) throws SQLException {
        Conversation top = top();
        StepsView steps = steps(
                new StepView.Manner(false, false, target.turn().map(Place::id).orElse(0L), marks, at), true);
        Element aside = tag(
                "aside",
                ends(steps.outline()),
                tag("h2", "Prompts"),
                Html.later(Html.address("part-prompts", "ref", top.id()), "Loading…"));
        return tag(
                "div.conversation",
                tag(
                        "div.column",
                        heading(steps, top.deleted() || !top.machine().equals(machine), root),
                        steps.around(steps.outline(), "")),
                aside);
    }

    public Element steps(String subagent, int from, boolean back) throws SQLException {
        return steps(StepView.Manner.PLAIN, true).further(subagent, from, back);
    }

    public Element text(int from, int to) throws SQLException {
        Place turn = target.turn()
                .orElseThrow(() -> new Failure(Failure.Kind.USAGE, "the address must name a turn by its ref."));
        String text = library.texts(List.of(turn), false).getOrDefault(turn.id(), Library.OUT_OF_REACH);
        return StepView.piece(target.conversation().ref(turn), text, from, to, LONGEST_PIECE);
    }

    /** Links to the prompts, evenly thinned out if there are very many. */
    public Element prompts() throws SQLException {
        List<Dialogue.Entry> all = Dialogue.of(
                        library, new Library.Target(top(), Optional.empty()), new Dialogue.Choice(true, false, false))
                .entries();
        int stride = all.size() / (MOST_PROMPTS + 1) + 1;
        List<Dialogue.Entry> shown = IntStream.iterate(0, at -> at < all.size(), at -> at + stride)
                .mapToObj(all::get)
                .toList();
        Map<Long, String> gists = new HashMap<>();
        library.read(
                shown.stream().map(Dialogue.Entry::turn).toList(),
                (place, turn) -> gists.put(place.id(), Text.line(Secrets.mask(turn.text()), 100)));
        Element links = tag(
                "nav.prompts",
                shown.stream()
                        .map(entry -> tag("a", gists.getOrDefault(entry.turn().id(), Library.OUT_OF_REACH))
                                .attr("href", Html.address("show", "ref", entry.ref()))
                                .attr("data-ref", entry.ref())));
        return stride == 1
                ? links
                : links.prependChild(tag("small", "One in " + stride + " of " + Words.number(all.size())));
    }

    /** Gives the file a piece at a time. */
    public void writeFile(boolean thinking, boolean reveal, Consumer<String> out) throws SQLException {
        StepsView steps = steps(new StepView.Manner(true, reveal, 0, "", 0), thinking);
        out.accept(Layout.fileStart(top().title()) + Html.render(heading(steps, top().deleted(), Optional.empty())));
        int size = steps.outline().lines().size();
        for (int from = 0; from < size; from += StepsView.PAGE) {
            out.accept(Html.render(steps.lines(steps.outline(), from, Math.min(size, from + StepsView.PAGE))));
        }
        out.accept(Layout.fileEnd());
    }

    private Element heading(StepsView steps, boolean isAbsent, Optional<String> root) throws SQLException {
        Conversation top = top();
        Element heading = tag(
                "header.heading",
                tag("h1", top.title()),
                new Labels(host)
                        .about(top, top.first())
                        .appendChild(tag("span", Words.count(top.turns(), "turn")))
                        .appendChild(tag("span", top.machine())));
        String resume = Resume.line(library, top);
        if (!resume.isEmpty()) {
            heading.appendChild(Html.command(isAbsent ? Resume.afterRestoring(top, root, resume) : resume));
        }
        if (steps.versions().size() > 1) {
            Element files = tag("ol");
            for (long version : steps.versions()) {
                files.appendChild(tag("li", tag("code", host.abbreviate(library.pathOf(version)))));
            }
            heading.appendChild(tag(
                    "details.versions",
                    tag("summary", Words.count(steps.versions().size(), "version") + " kept, shown here as one"),
                    files));
        }
        return heading;
    }

    /** These stay in sight, wherever in a long conversation the reader is. */
    private Element ends(Outline outline) throws SQLException {
        Element ends = tag(
                "nav.ends",
                tag("strong", top().title()),
                tag("a", "↑ Top and command").attr("href", "#"));
        outline.lines().stream()
                .reduce((earlier, later) -> later)
                .ifPresent(last -> ends.appendChild(
                        tag("a", "↓ Last turn").attr("href", Html.address("show", "ref", last.ref()))));
        return ends;
    }

    private StepsView steps(StepView.Manner manner, boolean thinking) throws SQLException {
        return new StepsView(library, new StepView(new Labels(host), top(), manner), thinking);
    }

    private Conversation top() throws SQLException {
        return library.topOf(target.conversation().number());
    }
}
