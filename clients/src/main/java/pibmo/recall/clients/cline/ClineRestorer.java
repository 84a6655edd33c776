package pibmo.recall.clients.cline;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import pibmo.recall.agent.disk.Disk;
import pibmo.recall.agent.disk.OpenFile;
import pibmo.recall.agent.json.Json;
import pibmo.recall.clients.api.FileRole;
import pibmo.recall.clients.api.FilesOnlyRestorer;
import pibmo.recall.clients.api.Restorer;
import pibmo.recall.host.Host;
import pibmo.recall.host.Links;
import pibmo.recall.host.ShellWord;

/** Resumes a session of Cline from its folder alone. The extension's tasks only go back as files. */
record ClineRestorer(Cline client) implements Restorer {
    /** The start of a path in a session's metadata, up to the file's name. */
    private static final Pattern OWN_FOLDER = Pattern.compile("(\"(?:messages|compaction)_path\"\\s*:\\s*)\"[^\"]*/");

    /** Cline finds the messages by an absolute path, and starts with none if the folder is elsewhere now. */
    @Override
    public void prepare(FileRole role, OpenFile draft, Instant now) throws IOException {
        if (role.holds() != FileRole.Holds.PROJECT) {
            return;
        }
        String quoted = Json.quoted(Disk.parentOf(draft.path()).toString());
        String folder = quoted.substring(0, quoted.length() - 1) + "/";
        String metadata = new String(Files.readAllBytes(draft.path()), UTF_8);
        String moved = OWN_FOLDER.matcher(metadata).replaceAll("$1" + Matcher.quoteReplacement(folder));
        if (!moved.equals(metadata)) {
            draft.cutTo(0);
            draft.write(UTF_8.encode(moved), 0);
        }
    }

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
