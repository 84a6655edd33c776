package pibmo.recall.clients.pi;

import java.io.IOException;
import java.nio.channels.SeekableByteChannel;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import pibmo.recall.agent.disk.RelativePath;
import pibmo.recall.agent.source.RuleClass;
import pibmo.recall.agent.source.SourceLayout;
import pibmo.recall.agent.source.SourceSpec;
import pibmo.recall.clients.api.Client;
import pibmo.recall.clients.api.CommonRules;
import pibmo.recall.clients.api.Connector;
import pibmo.recall.clients.api.FileRole;
import pibmo.recall.clients.api.NamedFolders;
import pibmo.recall.clients.api.PathTable;
import pibmo.recall.clients.api.Restorer;
import pibmo.recall.host.Host;
import pibmo.recall.transcript.Parser;
import pibmo.recall.transcript.SessionHeader;
import pibmo.recall.transcript.Text;
import pibmo.recall.transcript.parse.JsonFileParser;
import pibmo.recall.transcript.parse.ParseState;

/** Describes pi. */
public final class Pi implements Client {
    static final String ID = "pi";
    static final String VARIABLE = "PI_CODING_AGENT_DIR";

    /** It moves the conversations alone, which then lie at the top of that folder. */
    static final String SESSIONS_VARIABLE = "PI_CODING_AGENT_SESSION_DIR";

    private static final Pattern STARTS_WITH_TIME =
            Pattern.compile("\\p{XDigit}{8}-\\p{XDigit}{4}-7[\\p{XDigit}-]{21}");

    private static final SourceLayout LAYOUT = new SourceLayout(
            ID,
            List.of("sessions/--*--", "????-??-??T*_*.jsonl"),
            ".pi/agent",
            CommonRules.only(RuleClass.TRANSCRIPT.rules("/sessions/**/*.jsonl  /????-??-??T*_*.jsonl")),
            List.of("/sessions/"),
            List.of("/sessions/"),
            UnaryOperator.identity());

    private static final PathTable FILES = new PathTable(PathTable.row(
            FileRole.Holds.TRANSCRIPT,
            FileRole.Part.MAIN,
            "(?:sessions/(?:(?<project>--[^/]*--)/)?)?(?<identity>\\d{4}-[^/_]+_(?<id>[^/]+)\\.jsonl)"));

    @Override
    public String id() {
        return ID;
    }

    @Override
    public String title() {
        return "pi";
    }

    @Override
    public String colour() {
        return "#d1569b";
    }

    @Override
    public List<SourceSpec> sources(Host host) {
        return NamedFolders.of(host, LAYOUT, VARIABLE, SESSIONS_VARIABLE);
    }

    @Override
    public Path folder(Host host) {
        return host.path(host.variable(VARIABLE).orElse("~/" + LAYOUT.folderName()));
    }

    @Override
    public FileRole classify(RelativePath path) {
        return FILES.classify(path);
    }

    @Override
    public Parser parser(FileRole role) {
        return new JsonFileParser(
                JsonFileParser.Form.LINES,
                new PiRecords(role.conversation()),
                () -> new ParseState(role.conversation(), ""));
    }

    @Override
    public int parserVersion() {
        return 1;
    }

    /** A fork's first records are its origin's, so the file's name is what counts. */
    @Override
    public SessionHeader header(FileRole role, SeekableByteChannel file) throws IOException {
        return Client.super.header(role, file).named(role.conversation());
    }

    @Override
    public String shortId(String id) {
        return STARTS_WITH_TIME.matcher(id).matches() ? Text.tail(id, 8) : Client.super.shortId(id);
    }

    @Override
    public List<String> projectKeys(String folder) {
        return List.of(keyOf(folder));
    }

    @Override
    public List<String> startCommand() {
        return List.of("pi");
    }

    @Override
    public Optional<Restorer> restorer() {
        return Optional.of(new PiRestorer(this));
    }

    @Override
    public Optional<Connector> connector() {
        return Optional.of(new PiConnector());
    }

    /** The name of a project's folder under {@code sessions/}. */
    static String keyOf(String project) {
        return "--" + project.replaceFirst("^/", "").replaceAll("[/\\\\:]", "-") + "--";
    }
}
