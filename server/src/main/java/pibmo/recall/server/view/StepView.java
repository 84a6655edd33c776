package pibmo.recall.server.view;

import static pibmo.recall.agent.source.RuleClass.MEMORY;
import static pibmo.recall.server.view.Html.tag;

import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.jsoup.nodes.Element;
import pibmo.recall.agent.report.Formats;
import pibmo.recall.history.index.Conversation;
import pibmo.recall.history.index.SearchIndex;
import pibmo.recall.history.read.Dialogue;
import pibmo.recall.history.read.Step;
import pibmo.recall.history.store.TurnLocation;
import pibmo.recall.transcript.Role;
import pibmo.recall.transcript.Text;
import pibmo.recall.transcript.Turn;
import pibmo.recall.transcript.parse.Edits;
import pibmo.recall.transcript.parse.ToolCalls;
import pibmo.recall.transcript.secrets.Secrets;

/** Renders one step: a message, a remark of the client's, or a tool call with its output folded. */
record StepView(Labels labels, Conversation conversation, Manner manner) {

    private static final int SUMMARY = 160;
    private static final int LONGEST_FILE_LIST = 500;
    private static final int LONGEST_SPEECH = 30_000;
    private static final int LONGEST_OUTPUT = 6000;
    private static final int LONGEST_DIFF = 300;
    private static final int LONGEST_OPEN_DIFF = 40;

    /**
     * How steps are shown.
     *
     * @param whole for a file, which cannot load the rest of a text
     * @param focus the turn that the address names, or 0
     * @param marks the words to mark in that turn, and {@code at} where they are
     */
    record Manner(boolean whole, boolean reveal, long focus, String marks, int at) {
        static final Manner PLAIN = new Manner(false, false, 0, "", 0);

        String mask(String text) {
            return reveal ? text : Secrets.mask(text);
        }
    }

    /** What is shown of a turn, so that a page of huge ones is never in memory at once. */
    record Shown(
            String summary,
            boolean namesFiles,
            Element body,
            Optional<Element> counts,
            boolean open,
            boolean compaction) {
        static Shown outOfReach() {
            return new Shown(
                    SearchIndex.OUT_OF_REACH,
                    false,
                    tag("div.plain", SearchIndex.OUT_OF_REACH),
                    Optional.empty(),
                    false,
                    false);
        }
    }

    Shown show(Dialogue.Entry entry, Turn turn) {
        UnaryOperator<String> mask = manner::mask;
        String text = mask.apply(turn.text());
        String subject = ToolCalls.filesOf(turn).stream()
                .filter(touch -> touch.edited() || turn.arguments().containsValue(touch.path()))
                .map(touch -> mask.apply(relative(touch.path())))
                .distinct()
                .collect(Collectors.joining(", "));
        String summary = subject.isEmpty() ? Text.line(text, SUMMARY) : Text.line(subject, LONGEST_FILE_LIST);
        Edits edits = Edits.of(turn);
        List<String> diff = Diffs.of(edits, mask);
        if (!diff.isEmpty() && (manner.whole() || (diff.size() <= LONGEST_DIFF && text.length() <= LONGEST_SPEECH))) {
            Element body = tag("div", tag("pre", Diffs.lines(diff)));
            if (!edits.alone()) {
                body.appendChild(
                        tag("details.output", tag("summary", tag("strong", "The whole call")), part(entry, text))
                                .attr("open", isFocus(entry)));
            }
            return new Shown(
                    summary,
                    !subject.isEmpty(),
                    place(entry, text, body),
                    Optional.of(Diffs.counts(diff)),
                    diff.size() <= LONGEST_OPEN_DIFF,
                    false);
        }
        return new Shown(
                summary,
                !subject.isEmpty(),
                place(entry, text, part(entry, text)),
                Optional.of(diff).filter(lines -> !lines.isEmpty()).map(Diffs::counts),
                false,
                turn.isCompaction());
    }

    Element of(Step step, Function<Dialogue.Entry, Shown> contents) {
        Shown shown = contents.apply(step.entry());
        Role role = step.turn().role();
        if (isSpeech(step.turn())) {
            String speaker = switch (role) {
                case USER -> "You";
                case ASSISTANT -> conversation.client();
                case MEMORY -> "Memory file";
                default -> "Task";
            };
            return tag(
                    "article.turn." + (role == Role.TOOL_CALL ? Role.USER : role).id(),
                    withStates(tag("header", tag("strong", speaker)), step).appendChild(link(step.entry())),
                    shown.body());
        }
        Element summary = tag(
                "summary",
                tag("strong", name(step.turn(), shown)),
                tag(
                        shown.namesFiles() ? "span.gist.files" : "span.gist",
                        shown.compaction()
                                ? "The client put a summary in the place of the turns above"
                                : shown.summary()));
        shown.counts().ifPresent(summary::appendChild);
        withStates(summary, step);
        Element folded = tag(
                "details.fold." + (shown.compaction() ? "compaction" : role.id()),
                summary.appendChild(link(step.entry())),
                shown.body());
        for (Dialogue.Entry output : step.outputs()) {
            Shown given = contents.apply(output);
            folded.appendChild(tag(
                            "details.output",
                            tag(
                                    "summary",
                                    tag("strong", name(output.turn(), given)),
                                    tag("span.gist", given.summary()),
                                    link(output)),
                            given.body())
                    .attr("open", !shown.open() || output.turn().failed() || isFocus(output)));
        }
        return folded.attr("open", shown.open() || step.entries().anyMatch(this::isFocus));
    }

    /** A further piece of a long text, with a button for what is left of the range. */
    static Element piece(String ref, String text, int from, int to, int most) {
        int start = Text.head(text, from).length();
        int end = Math.max(start, Math.min(to, text.length()));
        String part = Text.head(text.substring(start, end), most);
        return withRest(tag("div", tag("pre", tag("code", part))), ref, start + part.length(), end);
    }

    private static Element withStates(Element heading, Step step) {
        step.entries()
                .flatMap(entry -> Labels.statesOf(entry.turn()).stream())
                .distinct()
                .forEach(state ->
                        heading.appendChild(tag(state.equals("failed") ? "span.badge.fail" : "span.badge", state)));
        return heading;
    }

    private Element part(Dialogue.Entry entry, String text) {
        TurnLocation turn = entry.turn();
        boolean isProse = !turn.isCall() && turn.role() != Role.TOOL_OUTPUT;
        int most = manner.whole() ? text.length() : isProse ? LONGEST_SPEECH : LONGEST_OUTPUT;
        int start = isFocus(entry) && manner.at() > most / 2 && text.length() > most
                ? Text.head(text, manner.at() - LONGEST_OUTPUT / 4).length()
                : 0;
        String part = Text.head(text.substring(start), most);
        // What a user pastes is seldom Markdown, and would lose its stars and indentation.
        boolean isMarkdown = start == 0 && (turn.role() != Role.USER || part.contains("```"));
        Element body = !isProse
                ? tag("pre", tag("code", part))
                : isMarkdown ? Markdown.of(part, manner::mask) : tag("div.plain", part);
        return withRest(
                withRest(tag("div"), entry.ref(), 0, start).appendChild(body),
                entry.ref(),
                start + part.length(),
                text.length());
    }

    private static Element withRest(Element element, String ref, int from, int to) {
        return from >= to
                ? element
                : element.appendChild(Html.more(
                        Html.address(
                                "part-text", "ref", ref, "from", Integer.toString(from), "to", Integer.toString(to)),
                        Formats.count(to - from, "more character")));
    }

    /** The script finds the match again by its first characters, since rendering moves them. */
    private Element place(Dialogue.Entry entry, String text, Element body) {
        Element place = tag("div.text", body).id(entry.ref());
        return isFocus(entry)
                ? place.addClass("focus")
                        .attr("data-marks", manner.marks())
                        .attr(
                                "data-match",
                                Text.head(
                                        text.substring(
                                                Text.head(text, manner.at()).length()),
                                        SUMMARY))
                : place;
    }

    private Element link(Dialogue.Entry entry) {
        return tag("a.link", labels.timeOfDay(entry.turn().time()))
                .attr("href", manner.whole() ? "#" + entry.ref() : address(entry))
                .attr("title", "Link to " + entry.ref());
    }

    /** A turn that a fork inherits has its origin's ref, and should still open in the fork. */
    String address(Dialogue.Entry entry) {
        return Html.address(
                "show",
                "ref",
                entry.ref(),
                "in",
                entry.turn().conversation() == conversation.number() ? "" : conversation.id());
    }

    private static boolean isSpeech(TurnLocation turn) {
        return List.of(Role.USER, Role.ASSISTANT, Role.MEMORY).contains(turn.role())
                || (turn.role() == Role.TOOL_CALL && !turn.isCall());
    }

    private boolean isFocus(Dialogue.Entry entry) {
        return entry.turn().id() == manner.focus();
    }

    private String relative(String path) {
        return path.startsWith(conversation.cwd() + "/") && !conversation.cwd().isEmpty()
                ? path.substring(conversation.cwd().length() + 1)
                : path;
    }

    private static String name(TurnLocation turn, Shown shown) {
        return switch (turn.role()) {
            case TOOL_CALL -> turn.tool();
            case TOOL_OUTPUT -> ("Output " + turn.tool()).strip();
            case THINKING -> "Thinking";
            default -> shown.compaction() ? "Compacted" : "Note";
        };
    }
}
