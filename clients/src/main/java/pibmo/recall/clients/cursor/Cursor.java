package pibmo.recall.clients.cursor;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import pibmo.recall.agent.disk.RelativePath;
import pibmo.recall.agent.source.Extraction;
import pibmo.recall.agent.source.SourceSpec;
import pibmo.recall.clients.api.Client;
import pibmo.recall.clients.api.Connector;
import pibmo.recall.clients.api.EditorFolders;
import pibmo.recall.clients.api.FileRole;
import pibmo.recall.clients.api.FilesOnlyRestorer;
import pibmo.recall.clients.api.Restorer;
import pibmo.recall.clients.api.ServerSettings;
import pibmo.recall.host.Host;
import pibmo.recall.transcript.Parser;

/** Describes Cursor. One conversation may be both in its editor's database and in a transcript, under the same id. */
public final class Cursor implements Client {
    static final String ID = "cursor";
    private static final String USUAL = "~/.cursor";

    @Override
    public String id() {
        return ID;
    }

    @Override
    public String title() {
        return "Cursor";
    }

    @Override
    public String colour() {
        return "#5c6b7a";
    }

    @Override
    public int parserVersion() {
        return 1;
    }

    @Override
    public List<SourceSpec> sources(Host host) {
        SourceSpec usual = SourceSpec.of(ID, ID, USUAL, CursorRules.LAYOUT);
        List<SourceSpec> sources = new ArrayList<>(List.of(usual));
        usual.movedBy(host, "CURSOR_DATA_DIR", "").forEach(sources::add);
        usual.movedBy(host, "CURSOR_CONFIG_DIR", "").forEach(sources::add);
        EditorFolders.of("Cursor", host)
                .forEach(folder -> sources.add(SourceSpec.of(ID, "cursor-editor", folder, CursorRules.EDITOR_LAYOUT)));
        return sources;
    }

    @Override
    public Optional<Extraction> extraction() {
        return Optional.of(CursorRules.ROWS);
    }

    @Override
    public FileRole classify(RelativePath path) {
        return CursorFiles.TABLE.classify(path);
    }

    @Override
    public Parser parser(FileRole role) {
        return CursorFiles.parser(role);
    }

    @Override
    public List<String> projectKeys(String folder) {
        return List.of(CursorFiles.slugOf(folder));
    }

    @Override
    public Optional<Restorer> restorer() {
        return Optional.of(new FilesOnlyRestorer(title()));
    }

    @Override
    public Path settingsFolder(Host host) {
        return host.path(USUAL);
    }

    @Override
    public Optional<Connector> connector() {
        return Optional.of((folder, isUsual) ->
                new ServerSettings(folder.resolve("mcp.json"), ServerSettings.Syntax.JSON, "mcpServers"));
    }
}
