package pibmo.recall.clients.pi;

import java.nio.file.Path;
import java.util.List;
import pibmo.recall.agent.disk.RelativePath;
import pibmo.recall.clients.api.FileRole;
import pibmo.recall.clients.api.Restorer;
import pibmo.recall.host.Host;
import pibmo.recall.host.ShellWord;
import pibmo.recall.rootcheck.Placement;

/** Puts pi's files back under the name of their project. */
record PiRestorer(Pi client) implements Restorer {
    /** An id is looked for only where pi would now put a conversation. Elsewhere, the file must be named. */
    @Override
    public String resumeCommand(String id, FileRole main, Path folder, Host host) {
        return main.projectKey().isEmpty()
                        || host.variable(Pi.SESSIONS_VARIABLE).isPresent()
                ? "pi --session " + ShellWord.quote(main.path().in(folder))
                : Restorer.assignment(client, Pi.VARIABLE, folder, folder, host) + "pi --session "
                        + ShellWord.quote(id);
    }

    @Override
    public List<String> conversationFolders() {
        return List.of("sessions");
    }

    @Override
    public Placement placementIn(Path folder) {
        return (role, project, moved) -> moved
                ? new RelativePath(
                        "sessions/" + Pi.keyOf(project) + "/" + role.path().name())
                : role.path();
    }
}
