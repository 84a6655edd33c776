package pibmo.recall.clients.claude;

import static pibmo.recall.agent.source.RuleClass.APP_CODE;
import static pibmo.recall.agent.source.RuleClass.CREDENTIAL;
import static pibmo.recall.agent.source.RuleClass.LOG;
import static pibmo.recall.agent.source.RuleClass.MEMORY;
import static pibmo.recall.agent.source.RuleClass.SESSION_DATA;
import static pibmo.recall.agent.source.RuleClass.SETTINGS;
import static pibmo.recall.agent.source.RuleClass.TRANSCRIPT;
import static pibmo.recall.agent.source.RuleClass.USER_FILES;

import java.util.List;
import pibmo.recall.agent.source.Rule;
import pibmo.recall.agent.source.SourceLayout;
import pibmo.recall.clients.api.CommonRules;

/**
 * Lists the rules for Claude Desktop's local sessions. Each lies under an organisation and an account, and has a whole
 * {@code .claude}.
 */
final class ClaudeDesktopRules {
    static final String FOLDER = "local-agent-mode-sessions";

    private static final String ACCOUNT = "*/*/";
    private static final String SESSION = ACCOUNT + "{,agent/}local_*";
    private static final String CLAUDE = SESSION + "/.claude/";

    private static final List<Rule> TABLE = Rule.table(
            Rule.movedInto(CLAUDE, ClaudeRules.LAYOUT.rules()),
            TRANSCRIPT.rules(SESSION + "/audit.jsonl"),
            MEMORY.rules(ACCOUNT + "{,agent/,spaces/*/}memory/**/*.md"),
            SESSION_DATA.rules(SESSION + ".json"),
            CREDENTIAL.rules(".audit-key*  " + ACCOUNT + "*auth*.json*"),
            SETTINGS.rules(ACCOUNT + "*settings*.json*"),
            APP_CODE.rules("/skills-plugin/  " + ACCOUNT + "{rpm,cowork_plugins}/"),
            LOG.rules(ACCOUNT + "debug/"),
            USER_FILES.rules(SESSION + "/{uploads,outputs}/*"));

    static final SourceLayout LAYOUT = new SourceLayout(
            "claude-desktop",
            List.of(),
            FOLDER,
            CommonRules.after(TABLE),
            List.of(CLAUDE + "projects/"),
            List.of(),
            ClaudeRules.LAYOUT.companions());

    private ClaudeDesktopRules() {}
}
