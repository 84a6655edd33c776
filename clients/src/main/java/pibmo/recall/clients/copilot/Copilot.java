package pibmo.recall.clients.copilot;

import static pibmo.recall.agent.source.RuleClass.SESSION_DATA;
import static pibmo.recall.agent.source.RuleClass.TRANSCRIPT;
import static pibmo.recall.clients.api.PathTable.row;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import pibmo.recall.agent.disk.RelativePath;
import pibmo.recall.agent.source.Rule;
import pibmo.recall.agent.source.SourceLayout;
import pibmo.recall.agent.source.SourceSpec;
import pibmo.recall.clients.api.Client;
import pibmo.recall.clients.api.CommonRules;
import pibmo.recall.clients.api.Connector;
import pibmo.recall.clients.api.FileRole;
import pibmo.recall.clients.api.FileRole.Holds;
import pibmo.recall.clients.api.FileRole.Part;
import pibmo.recall.clients.api.PathTable;
import pibmo.recall.clients.api.Restorer;
import pibmo.recall.host.Host;
import pibmo.recall.host.ShellWord;
import pibmo.recall.transcript.Parser;
import pibmo.recall.transcript.parse.JsonFileParser;
import pibmo.recall.transcript.parse.ParseState;
import pibmo.recall.transcript.parse.TextParser;

/** Describes GitHub's Copilot CLI. */
public final class Copilot implements Client {
    static final String ID = "copilot";
    static final String VARIABLE = "COPILOT_HOME";
    static final String SESSIONS = "session-state";

    /** The rest is logins, settings, logs, a search index and copies of the user's files. */
    private static final List<Rule> RULES = CommonRules.only(Rule.table(
            TRANSCRIPT.rules("/session-state/*/events.jsonl  /session-state/*.jsonl"),
            SESSION_DATA.rules("/session-state/*/{workspace.yaml,plan.md,session.db,checkpoints/*.md}")));

    private static final SourceLayout LAYOUT = new SourceLayout(
            ID,
            List.of(SESSIONS),
            "",
            RULES,
            List.of("/session-state/"),
            List.of("/session-state/"),
            transcript -> transcript.replaceFirst("events\\.jsonl$", ""));

    private static final PathTable FILES = new PathTable(
            // Early versions gave a conversation no folder.
            row(Holds.TRANSCRIPT, Part.MAIN, "session-state/(?<identity>(?<id>[^/]+)(?:/events)?\\.jsonl)"),
            row(Holds.PROMPTS, Part.COMPANION, "session-state/(?<identity>(?<id>[^/]+)/workspace\\.yaml)"),
            row(Holds.NOTHING, Part.COMPANION, "session-state/(?<identity>(?<id>[^/]+)/.+)"));

    @Override
    public String id() {
        return ID;
    }

    @Override
    public String title() {
        return "Copilot CLI";
    }

    @Override
    public String colour() {
        return "#2aa3b8";
    }

    @Override
    public List<SourceSpec> sources(Host host) {
        SourceSpec usual = SourceSpec.of(ID, ID, "~/.copilot", LAYOUT);
        return Stream.concat(Stream.of(usual), usual.movedBy(host, VARIABLE, ""))
                .toList();
    }

    @Override
    public FileRole classify(RelativePath path) {
        return FILES.classify(path);
    }

    @Override
    public Parser parser(FileRole role) {
        return role.holds() == Holds.PROMPTS
                ? new TextParser(() -> new ParseState(role.conversation(), ""), new CopilotWorkspace())
                : new JsonFileParser(
                        JsonFileParser.Form.LINES, new CopilotRecords(), () -> new ParseState(role.conversation(), ""));
    }

    @Override
    public int parserVersion() {
        return 1;
    }

    @Override
    public List<String> startCommand() {
        return List.of("copilot", "-i");
    }

    @Override
    public Optional<Restorer> restorer() {
        return Optional.of((id, main, folder, host) ->
                Restorer.assignment(this, VARIABLE, folder, folder, host) + "copilot --resume=" + ShellWord.quote(id));
    }

    @Override
    public Optional<Connector> connector() {
        return Optional.of(new CopilotConnector(this));
    }
}
