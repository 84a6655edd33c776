package pibmo.recall.clients.qwen;

import java.io.IOException;
import java.nio.channels.SeekableByteChannel;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import pibmo.recall.agent.disk.RelativePath;
import pibmo.recall.agent.source.SourceSpec;
import pibmo.recall.clients.api.Client;
import pibmo.recall.clients.api.Connector;
import pibmo.recall.clients.api.FileRole;
import pibmo.recall.clients.api.NamedFolders;
import pibmo.recall.clients.api.Restorer;
import pibmo.recall.host.Host;
import pibmo.recall.transcript.Parser;
import pibmo.recall.transcript.SessionHeader;

/** Describes Qwen Code. */
public final class Qwen implements Client {
    static final String ID = "qwen";
    private static final String HOME_VARIABLE = "QWEN_HOME";

    /** It moves the conversations away from the settings, and so overrules the other variable. */
    static final String DATA_VARIABLE = "QWEN_RUNTIME_DIR";

    @Override
    public String id() {
        return ID;
    }

    @Override
    public String title() {
        return "Qwen Code";
    }

    @Override
    public String colour() {
        return "#7a5ce6";
    }

    @Override
    public List<SourceSpec> sources(Host host) {
        return NamedFolders.of(host, QwenRules.LAYOUT, DATA_VARIABLE, HOME_VARIABLE);
    }

    @Override
    public Path settingsFolder(Host host) {
        return host.path(host.variable(HOME_VARIABLE).orElse("~/" + QwenRules.LAYOUT.folderName()));
    }

    @Override
    public FileRole classify(RelativePath path) {
        return QwenFiles.TABLE.classify(path);
    }

    @Override
    public Parser parser(FileRole role) {
        return QwenFiles.parser(role);
    }

    @Override
    public int parserVersion() {
        return 1;
    }

    @Override
    public SessionHeader guessHeader(FileRole role) {
        return SessionHeader.of(role.conversation(), QwenFiles.agentOf(role));
    }

    /** A fork's first records are its origin's, so the file's name is what counts. */
    @Override
    public SessionHeader header(FileRole role, SeekableByteChannel file) throws IOException {
        SessionHeader guess = guessHeader(role);
        return SessionHeader.read(
                        parser(role),
                        file,
                        guess,
                        folder -> role.part() != FileRole.Part.MAIN
                                || QwenFiles.slugOf(folder).equals(role.projectKey()))
                .named(guess.id());
    }

    @Override
    public List<String> projectKeys(String folder) {
        return List.of(QwenFiles.slugOf(folder));
    }

    @Override
    public List<String> startCommand() {
        return List.of("qwen", "-i");
    }

    @Override
    public Optional<Restorer> restorer() {
        return Optional.of(new QwenRestorer(this));
    }

    @Override
    public Optional<Connector> connector() {
        return Optional.of(new QwenConnector());
    }
}
