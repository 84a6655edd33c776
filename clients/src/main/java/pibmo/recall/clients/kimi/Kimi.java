package pibmo.recall.clients.kimi;

import static pibmo.recall.agent.source.RuleClass.SESSION_DATA;
import static pibmo.recall.agent.source.RuleClass.TRANSCRIPT;
import static pibmo.recall.clients.api.PathTable.row;

import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import pibmo.recall.agent.disk.RelativePath;
import pibmo.recall.agent.source.Rule;
import pibmo.recall.agent.source.SourceLayout;
import pibmo.recall.agent.source.SourceSpec;
import pibmo.recall.clients.api.Client;
import pibmo.recall.clients.api.CommonRules;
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

/** Describes Kimi Code. Its folder also has its login, so only the sessions are taken. */
public final class Kimi implements Client {
    private static final String ID = "kimi";
    private static final String VARIABLE = "KIMI_CODE_HOME";
    private static final SourceLayout LAYOUT = new SourceLayout(
            ID,
            List.of("sessions/*/*/agents", "sessions/*/*/state.json"),
            "",
            CommonRules.only(Rule.table(
                    TRANSCRIPT.rules("/sessions/*/*/agents/*/wire.jsonl"),
                    SESSION_DATA.rules("/sessions/*/*/state.json  /session_index.jsonl"))),
            List.of("sessions/"),
            List.of("sessions"),
            UnaryOperator.identity());

    private static final String SESSION = "sessions/(?<project>[^/]+)/(?<identity>(?<id>[^/]+)/";
    private static final PathTable FILES = new PathTable(
            row(Holds.TRANSCRIPT, Part.MAIN, SESSION + "agents/main/wire\\.jsonl)"),
            row(Holds.TRANSCRIPT, Part.COMPANION, SESSION + "agents/[^/]+/wire\\.jsonl)"),
            row(Holds.PROJECT, Part.COMPANION, SESSION + "state\\.json)"));

    @Override
    public String id() {
        return ID;
    }

    @Override
    public String title() {
        return "Kimi Code";
    }

    @Override
    public String colour() {
        return "#3aa6a0";
    }

    @Override
    public int parserVersion() {
        return 1;
    }

    @Override
    public List<SourceSpec> sources(Host host) {
        SourceSpec usual = SourceSpec.of(ID, ID, "~/.kimi-code", LAYOUT);
        return Stream.concat(Stream.of(usual), usual.movedBy(host, VARIABLE, ""))
                .toList();
    }

    @Override
    public FileRole classify(RelativePath path) {
        return FILES.classify(path);
    }

    @Override
    public Parser parser(FileRole role) {
        List<String> names = role.path().names();
        boolean isSubagents = role.holds() == Holds.TRANSCRIPT && role.part() == Part.COMPANION;
        return new JsonFileParser(
                JsonFileParser.Form.of(role.path().text()),
                new KimiRecords(),
                () -> new ParseState(role.conversation(), isSubagents ? names.get(names.size() - 2) : ""));
    }

    @Override
    public String shortId(String id) {
        return Client.super.shortId(id.replaceFirst("^session_", ""));
    }

    @Override
    public Optional<Restorer> restorer() {
        return Optional.of((id, main, folder, host) ->
                Restorer.assignment(this, VARIABLE, folder, folder, host) + "kimi --session " + ShellWord.quote(id));
    }
}
