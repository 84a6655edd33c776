package pibmo.recall.clients.codex;

import java.nio.file.Path;
import java.util.List;
import pibmo.recall.clients.api.FileRole;
import pibmo.recall.clients.api.Restorer;
import pibmo.recall.host.Host;
import pibmo.recall.host.ShellWord;

/** Puts Codex's rollouts back at the paths that they had, which name no project. */
record CodexRestorer(Codex client) implements Restorer {
    @Override
    public String resumeCommand(String id, FileRole main, Path folder, Host host) {
        String codex = Restorer.assignment(client, Codex.VARIABLE, folder, folder, host) + "codex ";
        String word = ShellWord.quote(id);
        return (main.path().text().startsWith("archived_sessions/") ? codex + "unarchive " + word + " && " : "") + codex
                + "resume " + word;
    }

    @Override
    public List<String> conversationFolders() {
        return List.of("sessions", "archived_sessions");
    }

    @Override
    public boolean leavesCopies() {
        return false;
    }
}
