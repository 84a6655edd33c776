package pibmo.recall.clients.claude;

import java.io.IOException;
import java.nio.channels.SeekableByteChannel;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import pibmo.recall.agent.disk.RelativePath;
import pibmo.recall.agent.source.SourceSpec;
import pibmo.recall.clients.api.Client;
import pibmo.recall.clients.api.Connector;
import pibmo.recall.clients.api.FileRecords;
import pibmo.recall.clients.api.FileRole;
import pibmo.recall.clients.api.RecapSource;
import pibmo.recall.clients.api.Restorer;
import pibmo.recall.host.Host;
import pibmo.recall.host.Platform;
import pibmo.recall.transcript.Parser;
import pibmo.recall.transcript.SessionHeader;

/** Describes Claude Code, also as it runs inside Claude Desktop. */
public final class Claude implements Client {
    static final String ID = "claude";
    static final String VARIABLE = "CLAUDE_CONFIG_DIR";

    @Override
    public String id() {
        return ID;
    }

    @Override
    public String title() {
        return "Claude Code";
    }

    @Override
    public String colour() {
        return "#dd7a4b";
    }

    @Override
    public FileRole classify(RelativePath path) {
        return ClaudeFiles.classify(path);
    }

    @Override
    public Parser parser(FileRole role) {
        return ClaudeFiles.parser(role);
    }

    @Override
    public int parserVersion() {
        return 3;
    }

    @Override
    public SessionHeader guessHeader(FileRole role) {
        return ClaudeFiles.guessHeader(role);
    }

    @Override
    public SessionHeader header(FileRole role, SeekableByteChannel file) throws IOException {
        return ClaudeFiles.header(role, file);
    }

    @Override
    public List<String> projectKeys(String folder) {
        return List.of(ClaudeFiles.slugOf(folder));
    }

    @Override
    public Optional<FileRecords> fileRecords() {
        return Optional.of(new ClaudeFileRecords());
    }

    @Override
    public List<String> startCommand() {
        return List.of("claude");
    }

    @Override
    public Optional<Restorer> restorer() {
        return Optional.of(new ClaudeRestorer(this));
    }

    @Override
    public Optional<RecapSource> recap() {
        return Optional.of(new ClaudeRecap());
    }

    @Override
    public List<SourceSpec> sources(Host host) {
        SourceSpec usual =
                SourceSpec.of(ID, ID, "~/.claude", ClaudeRules.LAYOUT).listed(SourceSpec.Listing.ALWAYS);
        List<SourceSpec> sources = new ArrayList<>(List.of(usual));
        usual.movedBy(host, VARIABLE, "").forEach(sources::add);
        // A scheduler has no XDG_CONFIG_HOME, so the default counts too.
        List<String> configHomes = Stream.concat(
                        Stream.of("~/.config"), host.configHome().map(host::abbreviate).stream())
                .distinct()
                .toList();
        for (String home : configHomes) {
            sources.add(SourceSpec.of(ID, "claude-config", home + "/claude", ClaudeRules.LAYOUT)
                    .listed(SourceSpec.Listing.ONCE_FOUND));
        }
        // This system's own place comes first, since a restore goes there.
        List<String> applicationHomes = new ArrayList<>(configHomes);
        applicationHomes.add(
                host.platform() == Platform.MACOS ? 0 : applicationHomes.size(), "~/Library/Application Support");
        for (String home : applicationHomes) {
            for (String edition : List.of("", "-3p")) {
                sources.add(SourceSpec.of(
                        ID,
                        "claude-desktop" + edition,
                        home + "/Claude" + edition + "/" + ClaudeDesktopRules.FOLDER,
                        ClaudeDesktopRules.LAYOUT));
            }
        }
        return sources;
    }

    @Override
    public Optional<Connector> connector() {
        return Optional.of(new ClaudeConnector());
    }
}
