package pibmo.recall.clients.vscode;

import static pibmo.recall.agent.source.RuleClass.SESSION_DATA;
import static pibmo.recall.agent.source.RuleClass.TRANSCRIPT;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import pibmo.recall.agent.disk.RelativePath;
import pibmo.recall.agent.source.Rule;
import pibmo.recall.agent.source.SourceLayout;
import pibmo.recall.agent.source.SourceSpec;
import pibmo.recall.clients.api.Client;
import pibmo.recall.clients.api.CommonRules;
import pibmo.recall.clients.api.EditorFolders;
import pibmo.recall.clients.api.FileRole;
import pibmo.recall.clients.api.FilesOnlyRestorer;
import pibmo.recall.clients.api.Restorer;
import pibmo.recall.host.Host;
import pibmo.recall.transcript.Parser;

/** Describes Copilot Chat in VS Code. Its folder is the editor's, so only the chats and their workspaces' names are taken. */
public final class VsCode implements Client {
    private static final String ID = "vscode";
    private static final SourceLayout LAYOUT = new SourceLayout(
            ID,
            List.of("workspaceStorage/*/chatSessions", "globalStorage/emptyWindowChatSessions"),
            "",
            CommonRules.only(
                    Rule.table(TRANSCRIPT.rules("""
                            /workspaceStorage/*/chatSessions/*.{json,jsonl}
                            /workspaceStorage/*/GitHub.copilot-chat/transcripts/*.jsonl
                            /{,profiles/*/}globalStorage/emptyWindowChatSessions/*.{json,jsonl}"""), SESSION_DATA.rules("/workspaceStorage/*/workspace.json"))),
            List.of(),
            List.of("workspaceStorage"),
            UnaryOperator.identity());

    @Override
    public String id() {
        return ID;
    }

    @Override
    public String title() {
        return "VS Code";
    }

    @Override
    public String colour() {
        return "#2489ca";
    }

    @Override
    public int parserVersion() {
        return 1;
    }

    @Override
    public List<SourceSpec> sources(Host host) {
        List<SourceSpec> sources = new ArrayList<>();
        EditorFolders.ofVsCode(host)
                .forEach((edition, folders) ->
                        folders.forEach(folder -> sources.add(SourceSpec.of(ID, edition, folder, LAYOUT))));
        return sources;
    }

    @Override
    public FileRole classify(RelativePath path) {
        return VsCodeFiles.TABLE.classify(path);
    }

    @Override
    public Parser parser(FileRole role) {
        return VsCodeFiles.parser(role);
    }

    @Override
    public Optional<Restorer> restorer() {
        return Optional.of(new FilesOnlyRestorer(title()));
    }
}
