package pibmo.recall.clients.codex;

import static pibmo.recall.agent.source.RuleClass.APP_CODE;
import static pibmo.recall.agent.source.RuleClass.CACHE;
import static pibmo.recall.agent.source.RuleClass.CREDENTIAL;
import static pibmo.recall.agent.source.RuleClass.LOG;
import static pibmo.recall.agent.source.RuleClass.MEMORY;
import static pibmo.recall.agent.source.RuleClass.RUNTIME;
import static pibmo.recall.agent.source.RuleClass.SETTINGS;
import static pibmo.recall.agent.source.RuleClass.TRANSCRIPT;
import static pibmo.recall.agent.source.RuleClass.USER_FILES;

import java.util.List;
import java.util.function.UnaryOperator;
import pibmo.recall.agent.source.Rule;
import pibmo.recall.agent.source.SourceLayout;
import pibmo.recall.clients.api.CommonRules;

/** Lists the rules for Codex's folder, {@code ~/.codex}. */
final class CodexRules {
    private static final List<Rule> TABLE = Rule.table(
            TRANSCRIPT.rules("/history.jsonl  /session_index.jsonl  {sessions,archived_sessions}/**/rollout-*"),
            MEMORY.rules("memories/**/*.md"),
            // .tmpXXXXXX is how a file such as auth.json or config.toml looks just before it is renamed into place.
            CREDENTIAL.rules("/secrets*/  /.sandbox-secrets*/  /.tmp??????"),
            SETTINGS.rules("/config.{json,yaml,yml}"),
            APP_CODE.rules("/packages/  /worktrees/  /vendor_imports/  skills/.system/"),
            APP_CODE.rules("plugins/{cache,.plugin-appserver}/"),
            // Codex rebuilds these two databases from the rollouts.
            CACHE.rules("{state,thread_history}_*.sqlite*  /{,sqlite/}db-backups/  /cache/  /models_cache.json"),
            LOG.rules("/log/  logs_*.sqlite*"),
            RUNTIME.rules("""
                    /tmp/  /.tmp/  /app-server-*/  /thread-writer-locks/  /tui-thread-reference-capabilities/
                    /installation_id  /slash_command_usage.json  /.sandbox_migration"""),
            USER_FILES.rules("/{,sqlite/}{memories,goals,queue,turn_metadata}_*.sqlite  /prompts/  skills/*/SKILL.md"));

    private static final List<String> SESSIONS = List.of("/sessions/", "/archived_sessions/");

    static final SourceLayout LAYOUT = new SourceLayout(
            "codex",
            List.of("sessions", "archived_sessions", "session_index.jsonl", "history.jsonl"),
            "",
            CommonRules.after(TABLE),
            SESSIONS,
            SESSIONS,
            UnaryOperator.identity());

    private CodexRules() {}
}
