package pibmo.recall.memory.evidence;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import pibmo.recall.clients.api.FileRole;
import pibmo.recall.history.index.Conversation;
import pibmo.recall.history.index.SearchIndex;
import pibmo.recall.history.read.Dialogue;
import pibmo.recall.history.read.StandingFailure;
import pibmo.recall.history.read.Step;
import pibmo.recall.history.store.ConversationRow;
import pibmo.recall.history.store.TurnLocation;
import pibmo.recall.transcript.FileChange;
import pibmo.recall.transcript.Mark;
import pibmo.recall.transcript.Recalled;
import pibmo.recall.transcript.Role;
import pibmo.recall.transcript.parse.ToolCalls;

/** Reads the work of conversations until its budget of turns is spent. Texts are masked. */
public final class WorkReader {
    /** Of a longer conversation only the end is read, so that it leaves room for others. */
    private static final int MOST_TURNS_EACH = 5_000;

    /** Opening a conversation costs about as much as reading this many turns. */
    private static final int COST_OF_OPENING = 40;

    /** A longer turn is a paste or a dump, and is not read. */
    public static final int LONGEST_TURN = 50_000;

    private static final Pattern RECALLS = Pattern.compile("(?:^|_)recall_\\w|(?:^|[;&|] ?)recall [a-z]");
    private static final Pattern STILL_RUNNING =
            Pattern.compile("(?i)^.{0,200}running (?:in (?:the )?background|with session)", Pattern.DOTALL);
    private static final Pattern MASKS_EXIT_CODE = Pattern.compile("[|;\\n]");

    /** The commands of a line, and the checks among them. */
    private record Parts(List<String> commands, List<String> checks) {}

    private final SearchIndex index;
    private final Map<String, Parts> parsed = new HashMap<>();
    private long budget;

    public WorkReader(SearchIndex index, long turns) {
        this.index = index;
        this.budget = turns;
    }

    /** Whether a row is a conversation, rather than a note, a memory file or a paste. */
    public static boolean hasWork(ConversationRow row) {
        return row.holds() != FileRole.Holds.MEMORY && row.holds() != FileRole.Holds.PASTE;
    }

    /** Whether a call asks Recall itself, whose answer only repeats the archive. */
    private static boolean asksRecall(TurnLocation call, String text) {
        return call.isCall()
                && RECALLS.matcher(ToolCalls.isShell(call.tool()) ? text : call.tool())
                        .find();
    }

    public boolean isSpent() {
        return budget <= 0;
    }

    /** Leaves out what was taken back or refused, and what a fork has from its origin. */
    public Work read(ConversationRow row) {
        Conversation conversation = index.conversation(row.key());
        List<Dialogue.Entry> entries =
                Dialogue.of(index, conversation, new Dialogue.Choice(Dialogue.Form.WHOLE, false, true))
                        .entries()
                        .stream()
                        .filter(entry -> entry.turn().conversation() == row.key()
                                && !entry.turn().has(Mark.REWOUND))
                        .toList();
        entries = entries.subList(Math.max(0, entries.size() - MOST_TURNS_EACH), entries.size());
        budget -= entries.size() + COST_OF_OPENING;
        List<Step> steps = Step.of(entries, Integer.MAX_VALUE).stream()
                .filter(step -> !step.turn().isCall() || !step.has(Mark.REFUSED))
                .toList();
        Map<Long, String> texts = textsOf(steps.stream()
                .filter(step -> isSpeech(step.turn()) || isCommand(step.turn()) || isQuestion(step.turn()))
                .map(Step::entry));
        texts.putAll(textsOf(steps.stream()
                .filter(step ->
                        isQuestion(step.turn()) || (isCommand(step.turn()) && outputMatters(step, lineOf(step, texts))))
                .flatMap(step -> step.outputs().stream())));
        return workOf(conversation, steps, texts);
    }

    private Work workOf(Conversation conversation, List<Step> steps, Map<Long, String> texts) {
        Work work = new Work(
                conversation,
                new ArrayList<>(),
                new ArrayList<>(),
                new ArrayList<>(),
                new ArrayList<>(),
                new HashSet<>());
        // Until the next prompt, an assistant that has asked Recall may only be repeating its answer.
        boolean recalling = false;
        for (int at = 0; at < steps.size(); at++) {
            Step step = steps.get(at);
            TurnLocation turn = step.turn();
            String text = texts.getOrDefault(turn.id(), "");
            recalling &= turn.role() != Role.USER;
            if (asksRecall(turn, text)) {
                recalling = true;
                step.outputs()
                        .forEach(output -> work.recalls().add(output.turn().id()));
            } else if (isSpeech(turn) && !recalling && !text.isEmpty()) {
                Origin origin = turn.role() == Role.USER ? Origin.USER : Origin.ASSISTANT;
                work.said().add(new Work.Said(text, evidenceOf(conversation, step.entry(), origin), at));
            } else if (isCommand(turn) && !text.isEmpty()) {
                work.runs().add(runOf(conversation, step, texts, at));
            } else if (isQuestion(turn) && !step.outputs().isEmpty()) {
                Dialogue.Entry answer = step.outputs().get(0);
                work.choices()
                        .addAll(Choice.in(
                                text,
                                texts.getOrDefault(answer.turn().id(), ""),
                                evidenceOf(conversation, answer, Origin.USER),
                                at));
            }
            if (step.failure().isEmpty()) {
                Evidence call = evidenceOf(conversation, step.entry(), Origin.TOOL);
                for (FileChange file : turn.copies().get(0).turn().files()) {
                    work.touches().add(new Work.Touch(within(conversation, file.path()), file.edited(), call, at));
                }
            }
        }
        return work;
    }

    /** A path from the conversation's folder, so that it is the same in every clone. */
    public static String within(Conversation conversation, String path) {
        String folder = conversation.cwd() + "/";
        return folder.length() > 1 && path.startsWith(folder)
                ? path.substring(folder.length())
                : path.replaceFirst("^\\./", "");
    }

    private Run runOf(Conversation conversation, Step step, Map<Long, String> texts, int position) {
        String line = lineOf(step, texts);
        Parts parts = partsOf(line);
        boolean hidden =
                !parts.checks.isEmpty() && MASKS_EXIT_CODE.matcher(line).find();
        Optional<Dialogue.Entry> failure = step.outputs().stream()
                .filter(output -> output.turn().failed()
                        || (hidden
                                && looksFailed(texts.getOrDefault(output.turn().id(), ""))))
                .findFirst();
        Dialogue.Entry output =
                failure.or(() -> step.outputs().stream().findFirst()).orElse(step.entry());
        String shown = step.outputs().stream()
                .map(one -> texts.getOrDefault(one.turn().id(), ""))
                .collect(Collectors.joining("\n"));
        Run.Outcome outcome = Run.Outcome.PASSED;
        if (failure.isPresent() || step.turn().failed()) {
            outcome = Run.Outcome.FAILED;
        } else if (step.outputs().isEmpty()
                || (hidden && output.turn().length() > LONGEST_TURN)
                || STILL_RUNNING.matcher(shown).lookingAt()) {
            outcome = Run.Outcome.UNKNOWN;
        }
        return new Run(
                line,
                parts.commands,
                parts.checks,
                outcome,
                evidenceOf(conversation, step.entry(), Origin.TOOL),
                evidenceOf(conversation, output, Origin.TOOL),
                shown,
                position);
    }

    private static boolean looksFailed(String output) {
        return StandingFailure.showsFailure(output) || ErrorLine.in(output).isPresent();
    }

    private static Evidence evidenceOf(Conversation conversation, Dialogue.Entry entry, Origin origin) {
        long top = conversation.parent() == 0 ? conversation.number() : conversation.parent();
        return new Evidence(entry.ref(), top, entry.turn().time(), origin);
    }

    private Map<Long, String> textsOf(Stream<Dialogue.Entry> entries) {
        List<TurnLocation> turns = entries.map(Dialogue.Entry::turn)
                .filter(turn -> turn.length() <= LONGEST_TURN)
                .toList();
        Map<Long, String> texts = new HashMap<>(index.texts(turns, false));
        turns.stream()
                .filter(turn -> Recalled.is(turn.role(), texts.getOrDefault(turn.id(), "")))
                .forEach(turn -> texts.remove(turn.id()));
        return texts;
    }

    private Parts partsOf(String line) {
        return parsed.computeIfAbsent(line, key -> {
            List<String> commands = Run.commandsIn(line);
            return new Parts(commands, commands.stream().filter(Run::isCheck).toList());
        });
    }

    private boolean outputMatters(Step step, String line) {
        return step.failure().isPresent()
                || line.contains("git commit")
                || !partsOf(line).checks.isEmpty();
    }

    private static String lineOf(Step step, Map<Long, String> texts) {
        String text = texts.getOrDefault(step.turn().id(), "");
        int description = text.lastIndexOf("\n# ");
        return description < 0 ? text : text.substring(0, description);
    }

    private static boolean isSpeech(TurnLocation turn) {
        return turn.role() == Role.USER || turn.role() == Role.ASSISTANT;
    }

    private static boolean isCommand(TurnLocation turn) {
        return turn.isCall() && ToolCalls.isShell(turn.tool());
    }

    private static boolean isQuestion(TurnLocation turn) {
        return turn.isCall() && ToolCalls.isQuestion(turn.tool());
    }
}
