package pibmo.recall.clients.cline;

import static pibmo.recall.agent.source.RuleClass.REDACTED;
import static pibmo.recall.agent.source.RuleClass.SESSION_DATA;
import static pibmo.recall.agent.source.RuleClass.TRANSCRIPT;

import java.util.List;
import pibmo.recall.agent.source.Rule;
import pibmo.recall.agent.source.SourceLayout;
import pibmo.recall.clients.api.CommonRules;

/** Lists what is taken from Cline's folders. Its settings, databases and logs hold keys and passwords, so nothing else is. */
final class ClineRules {
    static final String EXTENSION = "saoudrizwan.claude-dev";

    /** The second form is for a folder that holds nothing but sessions, whose ids start with 13 digits. */
    private static final String SESSION = "/{sessions/*,?????????????_*}/";

    private static final List<Rule> TABLE = CommonRules.only(Rule.table(
            TRANSCRIPT.rules(
                    SESSION + "*.{messages,compaction}.json  /tasks/*/{api_conversation_history,ui_messages}.json"),
            // A session's metadata has the address of the git remote, with its password.
            REDACTED.rules(SESSION + "*.json  /tasks/*/task_metadata.json"),
            SESSION_DATA.rules("/tasks/*/{context_history.json,focus_chain_*.md}  /state/taskHistory.json")));

    static final SourceLayout LAYOUT = layout("");
    static final SourceLayout EXTENSION_LAYOUT = layout(EXTENSION);

    private ClineRules() {}

    private static SourceLayout layout(String folderName) {
        return new SourceLayout(
                folderName.isEmpty() ? Cline.ID : "cline-extension",
                List.of(
                        "db/sessions.db",
                        "sessions/*/*.messages.json",
                        "*_*/*.messages.json",
                        "state/taskHistory.json",
                        "tasks/*/api_conversation_history.json"),
                folderName,
                TABLE,
                List.of("sessions/", "tasks/"),
                List.of("sessions", "tasks"),
                path -> path.substring(0, path.lastIndexOf('/') + 1));
    }
}
