package pibmo.recall.clients.cline;

import java.nio.file.Path;
import java.util.List;
import pibmo.recall.clients.api.FileRole;
import pibmo.recall.clients.api.FilesOnlyRestorer;
import pibmo.recall.clients.api.Restorer;
import pibmo.recall.host.Host;
import pibmo.recall.host.Links;
import pibmo.recall.host.ShellWord;

/** Resumes a session of Cline from its folder alone. The extension's tasks only go back as files. */
record ClineRestorer(Cline client) implements Restorer {
    @Override
    public String resumeCommand(String id, FileRole main, Path folder, Host host) {
        if (ClineFiles.isTask(main)) {
            return "";
        }
        Path sessions = main.path().text().startsWith("sessions/") ? folder.resolve("sessions") : folder;
        Path usual = host.variable(Cline.SESSIONS_VARIABLE)
                .map(host::path)
                .orElse(client.folder(host).resolve("sessions"));
        return (Links.same(sessions, usual) ? "" : Cline.SESSIONS_VARIABLE + "=" + ShellWord.quote(sessions) + " ")
                + "cline --id " + ShellWord.quote(id);
    }

    @Override
    public List<String> notesOn(FileRole main, Path place) {
        return ClineFiles.isTask(main) ? new FilesOnlyRestorer("Cline's extension").notesOn(main, place) : List.of();
    }
}
