package pibmo.recall.clients.gemini;

import static pibmo.recall.agent.source.RuleClass.APP_CODE;
import static pibmo.recall.agent.source.RuleClass.CREDENTIAL;
import static pibmo.recall.agent.source.RuleClass.LOG;
import static pibmo.recall.agent.source.RuleClass.MEDIA;
import static pibmo.recall.agent.source.RuleClass.MEMORY;
import static pibmo.recall.agent.source.RuleClass.RUNTIME;
import static pibmo.recall.agent.source.RuleClass.SESSION_DATA;
import static pibmo.recall.agent.source.RuleClass.TRANSCRIPT;
import static pibmo.recall.agent.source.RuleClass.USER_FILES;

import java.util.List;
import pibmo.recall.agent.source.Rule;
import pibmo.recall.agent.source.SourceLayout;
import pibmo.recall.clients.api.CommonRules;

/** Lists the rules for Gemini CLI's folder, {@code ~/.gemini}, which Antigravity shares. */
final class GeminiRules {
    private static final String ANTIGRAVITY = "antigravity{,-cli,-ide,-backup}";

    private static final String CONVERSATIONS = ANTIGRAVITY + "/{conversations,implicit,brain}/";

    private static final List<Rule> TABLE = Rule.table(
            TRANSCRIPT.rules("tmp/*/chats/**/*.json*  tmp/*/logs.json  tmp/*/checkpoint-*.json"),
            TRANSCRIPT.rules(
                    inAntigravity(
                            "{conversations,implicit}/*.{db,db-wal,pb}  brain/*/.system_generated/logs/*.jsonl  history.jsonl")),
            MEMORY.rules("tmp/*/memory/**/*.md"),
            SESSION_DATA.rules("{tmp,history}/*/.project_root  tmp/*/*/{plans,tracker,tasks}/*.{md,json}"),
            SESSION_DATA.rules("tmp/*/checkpoints/*.json  tmp/*/shell_history"),
            SESSION_DATA.rules(inAntigravity("brain/*/*.{md,json}")),
            CREDENTIAL.rules("/*browser-profile*/  " + inAntigravity("*oauth-token*")),
            // Only the files of tmp/bin: its folders belong to a project of that name.
            APP_CODE.rules("tmp/bin/*  /extensions/  /whisper_models/  bin/litert/  " + inAntigravity("bin/")),
            LOG.rules(inAntigravity("log/  cli.log")),
            MEDIA.rules(inAntigravity("browser_recordings/")),
            RUNTIME.rules("/state.json*  /installation_id  /projects.json.*"),
            RUNTIME.rules(inAntigravity("code_tracker/  context_state/  playground/")),
            USER_FILES.rules("tmp/*/{tool-outputs,logs}/  /commands/  skills/*/SKILL.md"));

    static final SourceLayout LAYOUT = new SourceLayout(
            "gemini",
            List.of("tmp", "projects.json", "antigravity", "antigravity-cli", "antigravity-ide"),
            "",
            CommonRules.after(TABLE),
            List.of("/tmp/", CONVERSATIONS),
            List.of("/tmp/", "tmp/*/chats/", "/" + ANTIGRAVITY + "/", CONVERSATIONS),
            transcript -> transcript.replaceFirst("session-[^/]*-([^/-]+)\\.jsonl?$", "$1"));

    private GeminiRules() {}

    private static String inAntigravity(String patterns) {
        return patterns.replaceAll("\\S+", ANTIGRAVITY + "/$0");
    }
}
