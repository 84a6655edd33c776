package pibmo.recall.clients.droid;

import static pibmo.recall.agent.source.RuleClass.SESSION_DATA;
import static pibmo.recall.agent.source.RuleClass.TRANSCRIPT;
import static pibmo.recall.clients.api.PathTable.row;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import pibmo.recall.agent.disk.Disk;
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

/** Describes Droid. Its folder also has its login and its keys for models, so only the sessions are taken. */
public final class Droid implements Client {
    private static final String ID = "droid";

    /** Names the parent of its folder. */
    private static final String VARIABLE = "FACTORY_HOME_OVERRIDE";

    private static final SourceLayout LAYOUT = new SourceLayout(
            ID,
            List.of("sessions/*/*.settings.json", "sessions/*.settings.json"),
            "",
            CommonRules.only(Rule.table(
                    TRANSCRIPT.rules("/sessions/{,*/}*.jsonl"), SESSION_DATA.rules("/sessions/{,*/}*.settings.json"))),
            List.of("sessions/"),
            List.of("sessions"),
            path -> path.replaceFirst("jsonl$", ""));

    private static final String SESSION = "sessions/(?:[^/]+/)?(?<identity>(?<id>[^/.]+)";
    private static final PathTable FILES = new PathTable(
            row(Holds.TRANSCRIPT, Part.MAIN, SESSION + "\\.jsonl)"),
            row(Holds.TRANSCRIPT, Part.COMPANION, SESSION + "\\.settings\\.json)"));

    @Override
    public String id() {
        return ID;
    }

    @Override
    public String title() {
        return "Droid";
    }

    @Override
    public String colour() {
        return "#e0592a";
    }

    @Override
    public int parserVersion() {
        return 1;
    }

    @Override
    public List<SourceSpec> sources(Host host) {
        SourceSpec usual = SourceSpec.of(ID, ID, "~/.factory", LAYOUT);
        return Stream.concat(Stream.of(usual), usual.movedBy(host, VARIABLE, ".factory"))
                .toList();
    }

    @Override
    public FileRole classify(RelativePath path) {
        return FILES.classify(path);
    }

    @Override
    public Parser parser(FileRole role) {
        return new JsonFileParser(
                JsonFileParser.Form.of(role.path().text()),
                new DroidRecords(),
                () -> new ParseState(role.conversation(), ""));
    }

    @Override
    public Optional<Restorer> restorer() {
        return Optional.of(
                (id, main, folder, host) -> Restorer.assignment(this, VARIABLE, folder, Disk.parentOf(folder), host)
                        + "droid --resume " + ShellWord.quote(id));
    }
}
