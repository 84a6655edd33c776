package pibmo.recall.clients.codex;

import java.io.IOException;
import java.nio.channels.SeekableByteChannel;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import pibmo.recall.agent.disk.RelativePath;
import pibmo.recall.agent.source.SourceSpec;
import pibmo.recall.clients.api.Client;
import pibmo.recall.clients.api.Connector;
import pibmo.recall.clients.api.FileRecords;
import pibmo.recall.clients.api.FileRole;
import pibmo.recall.clients.api.RecapSource;
import pibmo.recall.clients.api.Restorer;
import pibmo.recall.host.Host;
import pibmo.recall.transcript.Parser;
import pibmo.recall.transcript.SessionHeader;

/** Describes Codex. */
public final class Codex implements Client {
    static final String ID = "codex";
    static final String VARIABLE = "CODEX_HOME";

    @Override
    public String id() {
        return ID;
    }

    @Override
    public String title() {
        return "Codex";
    }

    @Override
    public String colour() {
        return "#22a08c";
    }

    @Override
    public FileRole classify(RelativePath path) {
        return CodexFiles.classify(path);
    }

    @Override
    public Parser parser(FileRole role) {
        return CodexFiles.parser(role);
    }

    @Override
    public int parserVersion() {
        return 3;
    }

    @Override
    public SessionHeader header(FileRole role, SeekableByteChannel file) throws IOException {
        return CodexFiles.header(role, file);
    }

    @Override
    public Optional<FileRecords> fileRecords() {
        return Optional.of(new CodexFileRecords());
    }

    @Override
    public List<String> startCommand() {
        return List.of("codex");
    }

    @Override
    public Optional<Restorer> restorer() {
        return Optional.of(new CodexRestorer(this));
    }

    @Override
    public Optional<RecapSource> recap() {
        return Optional.of(new CodexRecap());
    }

    @Override
    public List<SourceSpec> sources(Host host) {
        SourceSpec usual = SourceSpec.of(ID, ID, "~/.codex", CodexRules.LAYOUT).listed(SourceSpec.Listing.ALWAYS);
        List<SourceSpec> sources = new ArrayList<>(List.of(usual));
        usual.movedBy(host, VARIABLE, "").forEach(sources::add);
        return sources;
    }

    @Override
    public Optional<Connector> connector() {
        return Optional.of(new CodexConnector());
    }
}
