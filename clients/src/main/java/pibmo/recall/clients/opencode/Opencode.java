package pibmo.recall.clients.opencode;

import java.io.IOException;
import java.nio.channels.SeekableByteChannel;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import pibmo.recall.agent.disk.Disk;
import pibmo.recall.agent.disk.RelativePath;
import pibmo.recall.agent.source.Extraction;
import pibmo.recall.agent.source.SourceSpec;
import pibmo.recall.clients.api.Client;
import pibmo.recall.clients.api.Connector;
import pibmo.recall.clients.api.FileRole;
import pibmo.recall.clients.api.Restorer;
import pibmo.recall.host.Host;
import pibmo.recall.transcript.Parser;
import pibmo.recall.transcript.SessionHeader;
import pibmo.recall.transcript.Text;
import pibmo.recall.transcript.parse.TextParser;

/** Describes opencode or Kilo. The id is also the name of the program, of its folders and of its database. */
public record Opencode(String id, String title, String colour) implements Client {
    public static Opencode itself() {
        return new Opencode("opencode", "opencode", "#7d7a75");
    }

    public static Opencode kilo() {
        return new Opencode("kilo", "Kilo", "#b5a400");
    }

    @Override
    public List<SourceSpec> sources(Host host) {
        SourceSpec usual = SourceSpec.of(id, id, "~/.local/share/" + id, OpencodeRules.layout(id, id + ".db"));
        List<SourceSpec> sources = new ArrayList<>(List.of(usual));
        usual.movedBy(host, "XDG_DATA_HOME", id).forEach(sources::add);
        // A relative name is one more database in the usual folder.
        host.variable(databaseVariable())
                .filter(value -> value.matches("/.+/[^/]+"))
                .map(host::path)
                .map(file -> new SourceSpec(
                        id,
                        "",
                        Disk.parentOf(file).toString(),
                        databaseVariable(),
                        OpencodeRules.layout(id, String.valueOf(file.getFileName())),
                        usual.listing()))
                .ifPresent(spec -> sources.add(1, spec));
        return sources;
    }

    @Override
    public Optional<Extraction> extraction() {
        return Optional.of(OpencodeRules.ROWS);
    }

    @Override
    public FileRole classify(RelativePath path) {
        return OpencodeFiles.TABLE.classify(path);
    }

    @Override
    public Parser parser(FileRole role) {
        return role.holds() == FileRole.Holds.MEMORY
                ? TextParser.ofMemory(role.path().text())
                : OpencodeFiles.parser(role, new OpencodeRecords());
    }

    @Override
    public int parserVersion() {
        return 1;
    }

    @Override
    public SessionHeader header(FileRole role, SeekableByteChannel file) throws IOException {
        return OpencodeFiles.header(role, file);
    }

    @Override
    public String shortId(String conversation) {
        return conversation.startsWith("ses_") ? Text.tail(conversation, 8) : Client.super.shortId(conversation);
    }

    @Override
    public List<String> startCommand() {
        return List.of(id, "--prompt");
    }

    @Override
    public Optional<Restorer> restorer() {
        return Optional.of(new OpencodeRestorer(this));
    }

    @Override
    public Path settingsFolder(Host host) {
        return host.path(host.variable("XDG_CONFIG_HOME").orElse("~/.config")).resolve(id);
    }

    @Override
    public Optional<Connector> connector() {
        return Optional.of(new OpencodeConnector(id));
    }

    String databaseVariable() {
        return id.toUpperCase(Locale.ROOT) + "_DB";
    }
}
