package pibmo.recall.history.files;

import java.io.File;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import pibmo.recall.clients.api.Client;
import pibmo.recall.clients.api.FileRole;
import pibmo.recall.host.Host;
import pibmo.recall.host.ShellWord;

/** Makes the line for a shell that has a client go on with a conversation. */
public final class ResumeLine {
    private ResumeLine() {}

    /**
     * Empty where no command does that.
     *
     * @param folder the client's folder that has the file
     */
    public static String of(Host host, Client client, String id, FileRole file, Path folder, String cwd) {
        return after(List.of(), host, client, id, file, folder, cwd);
    }

    /**
     * The folder to resume in. A transcript that was restored for a moved project still names the old folder, and only its
     * path tells of the new one.
     */
    public static String projectOf(Client client, FileRole file, String recorded) {
        return recorded.isEmpty()
                        || client.projectKeys(recorded).contains(file.projectKey())
                        || new File(recorded).isDirectory()
                ? recorded
                : client.restorer()
                        .flatMap(restorer -> restorer.projectOf(file))
                        .map(Path::toString)
                        .orElse(recorded);
    }

    /** The same as {@link #of}, with other commands that must run first in the project's folder. */
    public static String after(
            List<String> first, Host host, Client client, String id, FileRole file, Path folder, String cwd) {
        // An id that starts with a dash would be an option.
        String command = id.startsWith("-")
                ? ""
                : client.restorer()
                        .map(restorer -> restorer.resumeCommand(id, file, folder, host))
                        .orElse("");
        if (command.isEmpty()) {
            return "";
        }
        return (cwd.startsWith("/") ? "cd " + ShellWord.quote(cwd) + " && " : "")
                + first.stream().map(one -> one + " && ").collect(Collectors.joining())
                + command;
    }
}
