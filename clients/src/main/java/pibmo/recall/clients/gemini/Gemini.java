package pibmo.recall.clients.gemini;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import pibmo.recall.agent.disk.RelativePath;
import pibmo.recall.agent.disk.RunningHash;
import pibmo.recall.agent.source.SourceSpec;
import pibmo.recall.clients.api.Client;
import pibmo.recall.clients.api.Connector;
import pibmo.recall.clients.api.FileRecords;
import pibmo.recall.clients.api.FileRole;
import pibmo.recall.clients.api.Restorer;
import pibmo.recall.host.Host;
import pibmo.recall.transcript.Parser;
import pibmo.recall.transcript.SessionHeader;

/** Describes Gemini CLI, and Antigravity, which shares its folder. */
public final class Gemini implements Client {
    static final String ID = "gemini";
    /** Names the parent of its folder. */
    static final String VARIABLE = "GEMINI_CLI_HOME";
    /** Where it keeps conversations under the macOS sandbox, which does not let it write to its usual folder. */
    static final String SANDBOX = ".cache/.gemini";

    @Override
    public String id() {
        return ID;
    }

    @Override
    public String title() {
        return "Gemini CLI";
    }

    @Override
    public String colour() {
        return "#5b82f0";
    }

    @Override
    public FileRole classify(RelativePath path) {
        return GeminiFiles.classify(path);
    }

    @Override
    public Parser parser(FileRole role) {
        return GeminiFiles.parser(role);
    }

    @Override
    public int parserVersion() {
        return 2;
    }

    @Override
    public SessionHeader guessHeader(FileRole role) {
        return GeminiFiles.guessHeader(role);
    }

    @Override
    public List<String> projectKeys(String folder) {
        return List.of(RunningHash.of(folder.getBytes(UTF_8)).sha256());
    }

    @Override
    public Optional<FileRecords> fileRecords() {
        return Optional.of(new GeminiFileRecords());
    }

    @Override
    public List<String> startCommand() {
        return List.of("gemini", "-i");
    }

    @Override
    public Optional<Restorer> restorer() {
        return Optional.of(new GeminiRestorer(this));
    }

    @Override
    public List<SourceSpec> sources(Host host) {
        SourceSpec usual =
                SourceSpec.of(ID, ID, "~/.gemini", GeminiRules.LAYOUT).listed(SourceSpec.Listing.ALWAYS);
        List<SourceSpec> sources = new ArrayList<>(List.of(usual));
        usual.movedBy(host, VARIABLE, ".gemini").forEach(sources::add);
        for (String home : Stream.concat(
                        Stream.of("~"), host.variable(VARIABLE).map(host::path).map(Path::toString).stream())
                .toList()) {
            sources.add(SourceSpec.of(ID, "gemini-sandbox", home + "/" + SANDBOX, GeminiRules.LAYOUT)
                    .listed(SourceSpec.Listing.ONCE_FOUND));
        }
        return sources;
    }

    @Override
    public Optional<Connector> connector() {
        return Optional.of(new GeminiConnector(this));
    }
}
