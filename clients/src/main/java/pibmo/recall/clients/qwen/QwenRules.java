package pibmo.recall.clients.qwen;

import static pibmo.recall.agent.source.RuleClass.MEMORY;
import static pibmo.recall.agent.source.RuleClass.SESSION_DATA;
import static pibmo.recall.agent.source.RuleClass.TRANSCRIPT;

import java.util.List;
import pibmo.recall.agent.source.Rule;
import pibmo.recall.agent.source.SourceLayout;
import pibmo.recall.clients.api.CommonRules;

/** Lists what is taken from Qwen Code's folder. The rest is logins, settings, logs and copies of the user's files. */
final class QwenRules {
    private static final List<Rule> TABLE = CommonRules.only(Rule.table(
            TRANSCRIPT.rules("/projects/*/{chats,subagents}/**/*.jsonl  /tmp/*/*.output"),
            MEMORY.rules("/QWEN.md  /{memories,plans}/**/*.md  /projects/*/memory/**/*.md"),
            SESSION_DATA.rules("/projects/*/subagents/**/*.meta.json  /todos/*.json")));

    static final SourceLayout LAYOUT = new SourceLayout(
            Qwen.ID,
            List.of("projects/*/chats"),
            ".qwen",
            TABLE,
            List.of("/projects/"),
            List.of("/projects/"),
            transcript -> transcript.replaceFirst("/chats/([^/]+)\\.jsonl$", "/subagents/$1"));

    private QwenRules() {}
}
