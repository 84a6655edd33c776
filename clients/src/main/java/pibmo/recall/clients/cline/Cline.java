package pibmo.recall.clients.cline;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import pibmo.recall.agent.disk.RelativePath;
import pibmo.recall.agent.source.SourceSpec;
import pibmo.recall.clients.api.Client;
import pibmo.recall.clients.api.Connector;
import pibmo.recall.clients.api.EditorFolders;
import pibmo.recall.clients.api.FileRole;
import pibmo.recall.clients.api.Restorer;
import pibmo.recall.clients.api.ServerSettings;
import pibmo.recall.host.Host;
import pibmo.recall.transcript.Parser;
import pibmo.recall.transcript.Text;

/** Describes Cline. Its command line program keeps sessions, and its extension keeps tasks. */
public final class Cline implements Client {
    static final String ID = "cline";
    static final String SESSIONS_VARIABLE = "CLINE_SESSION_DATA_DIR";
    private static final String USUAL = "~/.cline/data";

    @Override
    public String id() {
        return ID;
    }

    @Override
    public String title() {
        return "Cline";
    }

    @Override
    public String colour() {
        return "#9b6bd6";
    }

    @Override
    public int parserVersion() {
        return 1;
    }

    @Override
    public List<SourceSpec> sources(Host host) {
        SourceSpec usual = SourceSpec.of(ID, ID, USUAL, ClineRules.LAYOUT);
        List<SourceSpec> sources = new ArrayList<>(List.of(usual));
        usual.movedBy(host, "CLINE_DATA_DIR", "").forEach(sources::add);
        usual.movedBy(host, "CLINE_DIR", "data").forEach(sources::add);
        // In its usual place, the folder of sessions is part of another source.
        usual.movedBy(host, SESSIONS_VARIABLE, "")
                .filter(spec -> !host.path(spec.folder()).equals(folder(host).resolve("sessions")))
                .forEach(sources::add);
        Map<String, List<String>> editors = new LinkedHashMap<>(EditorFolders.ofVsCode(host));
        editors.put("cursor", EditorFolders.of("Cursor", host));
        editors.put("windsurf", EditorFolders.of("Windsurf", host));
        editors.forEach((editor, folders) -> folders.forEach(folder -> sources.add(SourceSpec.of(
                ID,
                ID + "-" + editor,
                folder + "/globalStorage/" + ClineRules.EXTENSION,
                ClineRules.EXTENSION_LAYOUT))));
        return sources;
    }

    @Override
    public Path folder(Host host) {
        return host.path(host.variable("CLINE_DATA_DIR")
                .or(() -> host.variable("CLINE_DIR").map(folder -> folder + "/data"))
                .orElse(USUAL));
    }

    @Override
    public FileRole classify(RelativePath path) {
        return ClineFiles.TABLE.classify(path);
    }

    @Override
    public Parser parser(FileRole role) {
        return ClineFiles.parser(role);
    }

    @Override
    public String shortId(String id) {
        return id.matches("\\d{13}.*") ? Text.tail(id, 8) : Client.super.shortId(id);
    }

    @Override
    public Optional<Restorer> restorer() {
        return Optional.of(new ClineRestorer(this));
    }

    @Override
    public Optional<Connector> connector() {
        return Optional.of((folder, isUsual) -> new ServerSettings(
                folder.resolve("settings/cline_mcp_settings.json"), ServerSettings.Syntax.JSON, "mcpServers"));
    }
}
