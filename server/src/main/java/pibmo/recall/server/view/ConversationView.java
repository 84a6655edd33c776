package pibmo.recall.server.view;

import static pibmo.recall.server.view.Html.tag;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.jsoup.nodes.Element;
import pibmo.recall.agent.report.Formats;
import pibmo.recall.clients.Clients;
import pibmo.recall.history.index.Conversation;
import pibmo.recall.history.index.SearchIndex;
import pibmo.recall.history.read.Dialogue;
import pibmo.recall.history.read.Outline;
import pibmo.recall.history.read.Resume;
import pibmo.recall.history.store.TurnLocation;
import pibmo.recall.host.Failure;
import pibmo.recall.host.Host;
import pibmo.recall.transcript.Text;
import pibmo.recall.transcript.secrets.Secrets;

/**
 * Renders a conversation as a page that opens at a turn, or whole as one file.
 *
 * @param root the value of {@code --root} for the command that restores it
 */
public record ConversationView(Host host, SearchIndex index, Conversation conversation, Optional<String> root) {

    private static final int LONGEST_PIECE = 100_000;
    private static final int MOST_PROMPTS = 300;
    private static final Dialogue.Choice EVERYTHING = new Dialogue.Choice(Dialogue.Form.WHOLE, true, true);

    /** Takes the words to mark in the turn that is the focus, and where they are. */
    public Element page(Optional<TurnLocation> focus, String marks, int at) {
        StepsView steps = steps(
                new StepView.Manner(false, false, focus.map(TurnLocation::id).orElse(0L), marks, at), EVERYTHING);
        Element aside = tag(
                "aside",
                // Only a narrow page shows it, and folds the rest away.
                tag("button.jump", "Jump to…").attr("type", "button").attr("aria-expanded", "false"),
                ends(steps.outline()),
                tag("h2", "Prompts"),
                Html.later(Html.address("part-prompts", "ref", conversation.id()), "Loading…"));
        return tag(
                "div.conversation", tag("div.column", heading(steps, true), steps.around(steps.outline(), "")), aside);
    }

    public Element steps(String subagent, int from, boolean back) {
        return steps(StepView.Manner.PLAIN, EVERYTHING).further(subagent, from, back);
    }

    public static Element text(SearchIndex index, SearchIndex.Target target, int from, int to) {
        TurnLocation turn = target.turn()
                .orElseThrow(() -> new Failure(Failure.Kind.USAGE, "the address must name a turn by its ref."));
        String text = index.texts(List.of(turn), false).getOrDefault(turn.id(), SearchIndex.OUT_OF_REACH);
        return StepView.piece(target.conversation().ref(turn), text, from, to, LONGEST_PIECE);
    }

    /** Links to the prompts, evenly thinned out if there are very many. */
    public Element prompts() {
        List<Dialogue.Entry> all = Dialogue.of(
                        index, conversation, new Dialogue.Choice(Dialogue.Form.PROMPTS, false, false))
                .entries();
        int stride = all.size() / (MOST_PROMPTS + 1) + 1;
        List<Dialogue.Entry> shown = IntStream.iterate(0, at -> at < all.size(), at -> at + stride)
                .mapToObj(all::get)
                .toList();
        Map<Long, String> gists = new HashMap<>();
        index.read(
                shown.stream().map(Dialogue.Entry::turn).toList(),
                (place, turn) -> gists.put(place.id(), Text.line(Secrets.mask(turn.text()), 100)));
        Element links = tag(
                "nav.prompts",
                shown.stream()
                        .map(entry -> tag("a", gists.getOrDefault(entry.turn().id(), SearchIndex.OUT_OF_REACH))
                                .attr("href", view(StepView.Manner.PLAIN).address(entry))
                                .attr("data-ref", entry.ref())));
        return stride == 1
                ? links
                : links.prependChild(tag("small", "One in " + stride + " of " + Formats.number(all.size())));
    }

    /** Gives the file a piece at a time. */
    public void writeFile(Dialogue.Choice choice, boolean reveal, Consumer<String> out) {
        StepsView steps = steps(new StepView.Manner(true, reveal, 0, "", 0), choice);
        out.accept(Layout.fileStart(conversation.title()) + Html.render(heading(steps, false)));
        int size = steps.outline().lines().size();
        for (int from = 0; from < size; from += StepsView.PAGE) {
            out.accept(Html.render(steps.lines(steps.outline(), from, Math.min(size, from + StepsView.PAGE))));
        }
        out.accept(Layout.fileEnd());
    }

    private Element heading(StepsView steps, boolean linked) {
        Optional<Conversation> origin = index.originOf(conversation);
        Element about = new Labels(host)
                .about(conversation, conversation.first())
                .appendChild(tag(
                        "span",
                        Formats.count(conversation.turns(), "turn") + (origin.isPresent() ? " of its own" : "")))
                .appendChild(tag("span", conversation.machine()));
        Element heading = tag("header.heading", tag("h1", conversation.title()), about);
        origin.ifPresent(from -> heading.appendChild(tag("p.versions", "Forked from ")
                .appendChild(
                        linked
                                ? tag("a", from.title()).attr("href", Html.address("show", "ref", from.id()))
                                : tag("span", from.title()))));
        index.replacementOf(conversation.number())
                .ifPresent(ref ->
                        heading.appendChild(tag("p.banner", "This note is no longer current. It was replaced by ")
                                .appendChild(tag("a", ref).attr("href", Html.address("show", "ref", ref)))));
        String resume = Resume.afterRestoring(host, index, conversation, root);
        if (!resume.isEmpty()) {
            heading.appendChild(Html.command(resume));
        }
        if (linked && !conversation.isNote()) {
            heading.appendChild(continuations());
        }
        if (steps.versions().size() > 1) {
            Element files = tag("ol");
            for (long version : steps.versions()) {
                files.appendChild(tag("li", tag("code", host.abbreviate(index.pathOf(version)))));
            }
            heading.appendChild(tag(
                    "details.versions",
                    tag("summary", Formats.count(steps.versions().size(), "version") + ", shown here as one"),
                    files));
        }
        return heading;
    }

    private Element continuations() {
        ShellLines lines = new ShellLines(root);
        return tag("details.continue", tag("summary", "Continue in another agent"))
                .appendChildren(Clients.ALL.stream()
                        .filter(client -> client.isStartable() && !client.id().equals(conversation.client()))
                        .map(client ->
                                Html.command(lines.recall("continue", index.nameOf(conversation), "--in", client.id())))
                        .toList());
    }

    /** These stay in sight, wherever in a long conversation the reader is. */
    private Element ends(Outline outline) {
        Element ends = tag(
                "nav.ends",
                tag("strong", conversation.title()),
                tag("a", "↑ Top and command").attr("href", "#"));
        outline.lines().stream()
                .reduce((earlier, later) -> later)
                .ifPresent(last -> ends.appendChild(tag("a", "↓ Last turn")
                        .attr(
                                "href",
                                view(StepView.Manner.PLAIN).address(last.step().entry()))));
        return ends;
    }

    private StepsView steps(StepView.Manner manner, Dialogue.Choice choice) {
        return new StepsView(index, view(manner), choice);
    }

    private StepView view(StepView.Manner manner) {
        return new StepView(new Labels(host), conversation, manner);
    }
}
