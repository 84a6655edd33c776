package pibmo.recall.clients.claude;

import static pibmo.recall.agent.source.RuleClass.APP_CODE;
import static pibmo.recall.agent.source.RuleClass.CACHE;
import static pibmo.recall.agent.source.RuleClass.CREDENTIAL;
import static pibmo.recall.agent.source.RuleClass.LOG;
import static pibmo.recall.agent.source.RuleClass.MEMORY;
import static pibmo.recall.agent.source.RuleClass.RUNTIME;
import static pibmo.recall.agent.source.RuleClass.SESSION_DATA;
import static pibmo.recall.agent.source.RuleClass.SETTINGS;
import static pibmo.recall.agent.source.RuleClass.TRANSCRIPT;
import static pibmo.recall.agent.source.RuleClass.USER_FILES;

import java.util.List;
import pibmo.recall.agent.source.Rule;
import pibmo.recall.agent.source.SourceLayout;
import pibmo.recall.clients.api.CommonRules;

/** Lists the rules for Claude Code's folder, {@code ~/.claude}. */
final class ClaudeRules {
    private static final List<Rule> TABLE = Rule.table(
            TRANSCRIPT.rules("/history.jsonl  projects/**/*.jsonl  projects/**/*.jsonl.*  projects/*/*/tool-results/*"),
            MEMORY.rules("projects/*/memory/**/*.md"),
            SESSION_DATA.rules("projects/*/*/custom-title.json  projects/*/*/subagents/**/*.meta.json"),
            // history.jsonl names a long paste only by its hash, so paste-cache can hold the last copy.
            SESSION_DATA.rules("projects/*/*/workflows/**/*.json  {tasks,todos}/**/*.json  paste-cache/*.txt"),
            CREDENTIAL.rules("**/ide/*.lock"),
            SETTINGS.rules("/.config.json  /config.json"),
            APP_CODE.rules("/local/  /downloads/  /rm-guard/  plugins/{cache,marketplaces,repos,store}/"),
            APP_CODE.rules("remote/{ccd-cli,srv}/  security/agent-sdk-venv/"),
            CACHE.rules("/cache/  /statsig/"),
            LOG.rules("/debug/  /logs/  /telemetry/"),
            RUNTIME.rules("/sessions/  /ide/  /daemon/  /.last-cleanup"),
            USER_FILES.rules("/{file-history,image-cache,plans,agents,commands}/  skills/*/SKILL.md"));

    static final SourceLayout LAYOUT = new SourceLayout(
            "claude",
            List.of("projects", "history.jsonl", ".claude.json", "shell-snapshots"),
            "",
            CommonRules.after(TABLE),
            List.of("/projects/"),
            List.of("/projects/"),
            transcript -> transcript.replaceFirst("\\.jsonl$", ""));

    private ClaudeRules() {}
}
