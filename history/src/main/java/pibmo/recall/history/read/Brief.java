package pibmo.recall.history.read;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import pibmo.recall.agent.json.JsonObject;
import pibmo.recall.history.index.Conversation;
import pibmo.recall.history.index.SearchIndex;
import pibmo.recall.history.index.ToolUse;
import pibmo.recall.history.project.Repository;
import pibmo.recall.history.store.TurnLocation;
import pibmo.recall.host.Deadline;
import pibmo.recall.host.Host;
import pibmo.recall.transcript.Mark;
import pibmo.recall.transcript.Role;
import pibmo.recall.transcript.Text;
import pibmo.recall.transcript.Turn;

/**
 * Gathers what it takes to pick a conversation's work up. A text that does not apply is empty.
 *
 * @param failingCommand see {@link StandingFailure}
 * @param branchExists unknown if the folder or its repository is not on this machine
 */
public record Brief(
        Conversation conversation,
        String goal,
        String lastRequest,
        String lastReply,
        List<String> openTodos,
        List<String> editedFiles,
        String failingCommand,
        String failingRef,
        String failure,
        boolean interrupted,
        Optional<Boolean> branchExists,
        String resume) {
    private static final int LONGEST_TEXT = 400;

    public static Brief of(Host host, SearchIndex index, Conversation conversation) {
        Brief said = ofWords(index, conversation);
        return new Brief(
                conversation,
                said.goal,
                said.lastRequest,
                said.lastReply,
                said.openTodos,
                index.toolUse().touches(conversation).stream()
                        .filter(ToolUse.Touch::edited)
                        .map(ToolUse.Touch::path)
                        .distinct()
                        .toList(),
                said.failingCommand,
                said.failingRef,
                said.failure,
                said.interrupted,
                branchExists(conversation),
                Resume.line(host, index, conversation));
    }

    /** Without the edited files, the branch and the line that resumes it, which cost as much again. */
    public static Brief ofWords(SearchIndex index, Conversation conversation) {
        List<Dialogue.Entry> entries = Dialogue.orOfSubagents(
                        index,
                        new SearchIndex.Target(conversation, Optional.empty()),
                        new Dialogue.Choice(Dialogue.Form.WHOLE, false, false))
                .entries()
                .stream()
                .filter(entry ->
                        !entry.turn().has(Mark.REWOUND) && !entry.turn().tool().equals(Turn.SAVED))
                .toList();
        // What the client adds after a reply, such as a notification, does not leave the exchange unfinished.
        List<TurnLocation> turns = entries.stream()
                .map(Dialogue.Entry::turn)
                .filter(turn -> turn.role() != Role.TOOL_OUTPUT
                        || turn.tool().isEmpty()
                        || turn.tool().equals("(client)"))
                .filter(turn -> !isShellEscape(index, turn))
                .toList();
        Optional<TurnLocation> goal = turns.stream()
                .filter(turn -> (turn.role() == Role.USER && !turn.has(Mark.ASIDE)) || isTask(turn))
                .findFirst();
        Optional<TurnLocation> request = last(turns, turn -> turn.role() == Role.USER);
        Optional<TurnLocation> reply = last(turns, turn -> turn.role() == Role.ASSISTANT);
        Optional<StandingFailure> failed = StandingFailure.among(index, Step.of(entries, Integer.MAX_VALUE));
        Optional<TurnLocation> failure = failed.map(StandingFailure::output);
        Optional<TurnLocation> command = failed.map(StandingFailure::command);
        List<TurnLocation> ending = turns.subList(
                last(turns, turn -> turn.role() != Role.NOTE)
                        .map(turns::indexOf)
                        .orElse(0),
                turns.size());
        Map<Long, String> texts = index.texts(
                Stream.concat(
                                Stream.of(goal, request, reply, failure, command)
                                        .flatMap(Optional::stream),
                                ending.stream())
                        .distinct()
                        .toList(),
                false);
        Function<Optional<TurnLocation>, String> whole =
                turn -> turn.map(place -> texts.getOrDefault(place.id(), SearchIndex.OUT_OF_REACH))
                        .orElse("");
        Function<Optional<TurnLocation>, String> line = whole.andThen(text -> Text.line(text, LONGEST_TEXT));
        // A finished exchange ends with the assistant's reply.
        boolean interrupted = !ending.isEmpty()
                && (!Set.of(Role.ASSISTANT, Role.MEMORY, Role.NOTE)
                                .contains(ending.get(0).role())
                        || ending.stream().anyMatch(turn -> Turn.INTERRUPTED.equals(texts.get(turn.id()))));
        return new Brief(
                conversation,
                line.apply(goal),
                line.apply(request),
                line.apply(reply),
                Todo.openAmong(index, turns).stream().map(Todo::text).toList(),
                List.of(),
                Text.line(whole.apply(command).replaceFirst("\\n# [^\\n]*$", ""), LONGEST_TEXT),
                command.map(turn -> index.conversation(turn.conversation()).ref(turn))
                        .orElse(""),
                line.apply(failure),
                interrupted,
                Optional.empty(),
                "");
    }

    public JsonObject addTo(JsonObject json) {
        return json.putAll(conversation.toJson())
                .put("goal", goal)
                .put("last_request", lastRequest)
                .put("last_reply", lastReply)
                .put("open_todos", openTodos)
                .put("edited_files", editedFiles)
                .put("last_failing_command", failingCommand.isEmpty() ? null : failingCommand)
                .put("last_failure", failure.isEmpty() ? null : failure)
                .put("interrupted", interrupted)
                .put("branch_exists", branchExists.orElse(null))
                .put("resume", resume.isEmpty() ? null : resume);
    }

    /** What a subagent was asked to do, which is the goal where only its file is left. */
    private static boolean isTask(TurnLocation turn) {
        return turn.role() == Role.TOOL_CALL && !turn.isCall() && !turn.agent().isEmpty();
    }

    /** A command that the user ran asks nothing of the assistant. */
    private static boolean isShellEscape(SearchIndex index, TurnLocation turn) {
        return turn.has(Mark.ASIDE)
                && index.texts(List.of(turn), false).getOrDefault(turn.id(), "").startsWith("!");
    }

    private static Optional<TurnLocation> last(List<TurnLocation> turns, Predicate<TurnLocation> wanted) {
        return IntStream.iterate(turns.size() - 1, at -> at >= 0, at -> at - 1)
                .mapToObj(turns::get)
                .filter(wanted)
                .findFirst();
    }

    private static Optional<Boolean> branchExists(Conversation conversation) {
        if (conversation.branch().isEmpty()
                || conversation.branch().equals("HEAD")
                || !conversation.cwd().startsWith("/")) {
            return Optional.empty();
        }
        return Deadline.within(
                        Duration.ofSeconds(2),
                        () -> Repository.around(conversation.cwd())
                                .flatMap(Repository::branches)
                                .map(branches -> branches.contains(conversation.branch())))
                .flatMap(known -> known);
    }
}
