package pibmo.recall.clients.opencode;

import static pibmo.recall.agent.source.RuleClass.EXTRACTED;
import static pibmo.recall.agent.source.RuleClass.MEMORY;
import static pibmo.recall.agent.source.RuleClass.TRANSCRIPT;

import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;
import pibmo.recall.agent.source.Extraction;
import pibmo.recall.agent.source.Rule;
import pibmo.recall.agent.source.SourceLayout;
import pibmo.recall.clients.api.CommonRules;

/** Lists what is taken from opencode's folder and from its database. Both hold logins, so nothing else is. */
final class OpencodeRules {
    /** The ids of messages and parts rise with time, so this order puts each message before its parts. */
    static final Extraction ROWS = new Extraction(
            List.of(
                    Extraction.Table.of("session", "id", "id", "''", "time_updated", "title || directory"),
                    Extraction.Table.of("message", "session_id", "id", "id", "time_updated", "data"),
                    Extraction.Table.of("part", "session_id", "id", "message_id || ' ' || id", "time_updated", "data"),
                    Extraction.Table.of("todo", "session_id", "position", "'~'", "time_updated", "content")
                            .optional(),
                    Extraction.Table.of("session_input", "session_id", "id", "id", "time_created", "prompt")
                            .optional(),
                    Extraction.Table.of("session_message", "session_id", "id", "id", "time_updated", "data")
                            .optional()),
            Set.of(
                    // These hold tokens and secrets.
                    "account",
                    "account_state",
                    "control_account",
                    "credential",
                    "session_share",
                    // These repeat every state of the other tables' rows.
                    "event",
                    "event_sequence",
                    "__drizzle_migrations",
                    "data_migration",
                    "migration",
                    "permission",
                    "project",
                    "project_directory",
                    "session_context_epoch",
                    "workspace"));

    private static final List<Rule> TABLE = CommonRules.only(Rule.table(
            EXTRACTED.rules("/*.{db,sqlite,sqlite3}"),
            TRANSCRIPT.rules("/tool-output/*  /storage/{session,message,part}/**/*.json"),
            MEMORY.rules("/plans/*.md")));

    private OpencodeRules() {}

    /** Takes the name of the database that shows the folder to be this client's. */
    static SourceLayout layout(String id, String database) {
        return new SourceLayout(
                        id,
                        List.of(database, "storage/session", id + "-*.db"),
                        "",
                        TABLE,
                        List.of(),
                        List.of(),
                        UnaryOperator.identity())
                .extracting(ROWS);
    }
}
