package pibmo.recall.clients.codex;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import pibmo.recall.transcript.Mark;
import pibmo.recall.transcript.Role;
import pibmo.recall.transcript.SessionInfo;
import pibmo.recall.transcript.Turn;
import pibmo.recall.transcript.parse.JsonValue;
import pibmo.recall.transcript.parse.Notes;
import pibmo.recall.transcript.parse.ParseState;
import pibmo.recall.transcript.parse.RecordReader;
import pibmo.recall.transcript.parse.Tags;

/**
 * Reads every generation of Codex's rollouts. Each message and output is there twice, as an event and as what the model
 * saw, and both copies give one turn.
 *
 * @param rollout the name by which other files build on this one
 */
record CodexRecords(String rollout) implements RecordReader {
    private static final Pattern KNOWN_WITHOUT_TURNS = Pattern.compile(
            "session_meta|turn_context|world_state|token_.*|task_.*|thread_.*|additional_tools|.*[./].*");
    private static final Set<String> IGNORED =
            Set.of("encrypted_content", "replacement_history", "base_instructions", "formatted_output");
    private static final int SECOND_COPY_MILLISECONDS = 5000;
    private static final int DEEPEST_REWIND = 24;

    /** The ordinal of the row that started the turn, which is its prompt's place. */
    private static final String TURN = "turn";

    /** The number of prompts so far, which is their place where rows have no ordinals. */
    private static final String COUNT = "count";

    /** The places of the latest prompts that still stand. */
    private static final String PROMPTS = "prompts";

    @Override
    public void read(JsonValue row, ParseState state, List<Turn> turns) {
        // The first generation has no envelope.
        JsonValue payload = row.get("payload").exists() ? row.get("payload") : row;
        if (row.text("type").equals("session_meta")
                || (row.get("instructions").exists() && row.get("id").exists())) {
            meta(payload, state, turns);
        }
        if (CodexThreads.isInherited(row, state)) {
            return;
        }
        long before = state.time();
        state.timed(row.first("timestamp", "created_at"));
        boolean replayed = CodexThreads.follow(payload.text("turn_id"), state.time() - before, state);
        CodexUsage.read(row, payload, state);
        switch (row.text("type")) {
            case "turn_context" -> state.cwd(payload.text("cwd"));
            case "compacted" -> turns.add(Turn.of(Role.NOTE, "", Turn.COMPACTED + payload.text("message")));
            case "event_msg" -> {
                event(payload, state, turns);
                follow(row, payload, replayed, state, turns);
            }
            default -> item(payload, state, turns);
        }
        turns.replaceAll(turn -> turn.copiedWithin(replayed ? Turn.ANY_TIME : SECOND_COPY_MILLISECONDS));
    }

    @Override
    public boolean isBookkeeping(JsonValue row) {
        JsonValue payload = row.get("payload");
        return KNOWN_WITHOUT_TURNS.matcher(row.text("type")).matches()
                || KNOWN_WITHOUT_TURNS.matcher(payload.text("type")).matches()
                || payload.text("role").equals("developer")
                || CodexPrompts.isBoilerplate(payload.get("content").prose());
    }

    @Override
    public boolean ignores(String parent, String field) {
        return parent.equals("payload") && IGNORED.contains(field);
    }

    /** A rewind starts a new file, which builds on the rows before the turn that it takes back. */
    private static void meta(JsonValue meta, ParseState state, List<Turn> turns) {
        CodexThreads.meta(meta, state);
        JsonValue base = meta.get("history_base");
        if (base.exists() && !meta.get("forked_from_id").exists() && !state.isSubagent()) {
            state.timed(meta.get("timestamp"));
            turns.add(Turn.notice(
                    Mark.REWINDS, base.text("thread_id") + " " + base.text("end_ordinal_exclusive"), state.time()));
        }
        if (meta.get("source").text("subagent").equals("review")) {
            String branch = meta.get("git").text("branch");
            state.titled(branch.isEmpty() ? "Code review" : "Code review of " + branch, SessionInfo.TitleRank.FALLBACK);
        }
    }

    /** Gives each prompt its anchor, and turns a rollback into a notice. */
    private void follow(JsonValue row, JsonValue event, boolean replayed, ParseState state, List<Turn> turns) {
        Notes notes = state.notes();
        switch (event.text("type")) {
            case "task_started" -> notes.put(TURN, row.text("ordinal"));
            case "task_complete" -> state.recent().clear();
            case "thread_rolled_back" -> {
                List<String> prompts = promptsIn(notes);
                int kept = (int) Math.max(
                        0, prompts.size() - Math.max(0, event.get("num_turns").number(0)));
                if (kept < prompts.size() && !replayed) {
                    turns.add(Turn.notice(Mark.REWINDS, rollout + " " + prompts.get(kept), state.time()));
                }
                notes.put(PROMPTS, String.join("\n", prompts.subList(0, kept)));
            }
            default -> {
                if (!turns.isEmpty() && turns.get(turns.size() - 1).role() == Role.USER) {
                    notes.put(COUNT, notes.number(COUNT) + 1);
                    String place = notes.has(TURN) ? notes.get(TURN) : "#" + notes.get(COUNT);
                    notes.put(TURN, "");
                    List<String> prompts = promptsIn(notes);
                    prompts.add(place);
                    notes.put(
                            PROMPTS,
                            String.join(
                                    "\n",
                                    prompts.subList(Math.max(0, prompts.size() - DEEPEST_REWIND), prompts.size())));
                    turns.set(turns.size() - 1, turns.get(turns.size() - 1).at(replayed ? "" : rollout + " " + place));
                }
            }
        }
    }

    private static List<String> promptsIn(Notes notes) {
        return new ArrayList<>(notes.get(PROMPTS).lines().toList());
    }

    private static void event(JsonValue event, ParseState state, List<Turn> turns) {
        JsonValue item = event.text("type").equals("item_completed") ? event.get("item") : event;
        switch (item.text("type")) {
            case "user_message", "UserMessage" -> CodexPrompts.event(item, state, turns);
            case "entered_review_mode", "EnteredReviewMode" ->
                turns.add(Turn.of(Role.USER, "", "/review " + item.text("user_facing_hint")));
            case "agent_message", "AgentMessage", "Plan" ->
                reply(item.first("message", "content", "text").prose(), turns);
            case "agent_reasoning" -> turns.add(Turn.of(Role.THINKING, "", item.text("text")));
            case "exec_command_end", "CommandExecution" -> turns.add(CodexTools.ended(item, state.recent()));
            case "turn_aborted" -> turns.add(Turn.of(Role.NOTE, "", Turn.INTERRUPTED));
            case "error" -> turns.add(Turn.injected("client", item.text("message")));
            case "thread_name_updated" -> state.titled(item.text("thread_name"), SessionInfo.TitleRank.CHOSEN);
            default -> {}
        }
    }

    private static void item(JsonValue item, ParseState state, List<Turn> turns) {
        switch (item.get("type").exists() ? item.text("type") : "message") {
            case "message" -> {
                JsonValue content = item.first("content", "message");
                if (item.text("role").equals("user")) {
                    CodexPrompts.message(content, state, turns);
                } else if (item.text("role").equals("assistant")) {
                    reply(content.prose(), turns);
                }
            }
            case "agent_message" ->
                turns.add(fromAnotherAgent(item.get("content").prose()));
            case "reasoning" ->
                item.get("summary").items().forEach(part -> turns.add(Turn.of(Role.THINKING, "", part.prose())));
            case "function_call", "custom_tool_call", "local_shell_call", "web_search_call", "tool_call" ->
                turns.add(CodexTools.call(item, state.recent()));
            case "function_call_output", "custom_tool_call_output", "tool_result", "function_result" ->
                CodexTools.output(item, state.recent(), turns);
            default -> {}
        }
    }

    /** A plan has an event of its own, so it is a turn of its own here too. */
    private static void reply(String text, List<Turn> turns) {
        List<String> plans = new ArrayList<>();
        String words = Tags.without("proposed_plan", Tags.without("oai-mem-citation", text, sources -> {}), plans::add);
        turns.add(Turn.of(Role.ASSISTANT, "", words));
        plans.forEach(plan -> turns.add(Turn.of(Role.ASSISTANT, "", plan)));
    }

    private static Turn fromAnotherAgent(String text) {
        String task = "Message Type: NEW_TASK";
        return text.startsWith(task)
                ? Turn.of(Role.USER, "", text.substring(task.length()))
                : Turn.injected("agent", text);
    }
}
