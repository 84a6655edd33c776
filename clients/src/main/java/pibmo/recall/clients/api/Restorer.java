package pibmo.recall.clients.api;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import pibmo.recall.agent.disk.DiskException;
import pibmo.recall.agent.disk.OpenFile;
import pibmo.recall.agent.disk.RelativePath;
import pibmo.recall.host.Host;
import pibmo.recall.host.Links;
import pibmo.recall.host.ShellWord;

/** Says how a client's files must go back so that it resumes them. By default each goes to the path that it had. */
public interface Restorer {
    /**
     * The command that resumes a conversation in its project's folder, or empty if there is none.
     *
     * @param folder the client's folder that has the conversation
     */
    String resumeCommand(String id, FileRole main, Path folder, Host host);

    /**
     * The shell command that, in the project's folder, has the client take in a file that {@link #prepare} made of an
     * extract. Empty if an extract only goes back as a file.
     */
    default Optional<String> importCommand(FileRole extract, Path file, Path folder, Host host) {
        return Optional.empty();
    }

    /** The folders of the client in which it moves or renames the files of conversations. */
    default List<String> conversationFolders() {
        return List.of();
    }

    /** Whether the client may leave an outdated copy of a transcript behind when it moves one. */
    default boolean leavesCopies() {
        return true;
    }

    /** Decides the paths in one of the client's folders, for one run. */
    default Placement placementIn(Path folder) throws DiskException {
        return (role, project, moved) -> role.path();
    }

    /** Changes a restored file before it gets its name, where the client would otherwise delete it again. */
    default void prepare(FileRole role, OpenFile draft, Instant now) throws IOException {}

    /** The folder on this machine whose project a file is filed under, if the file's path tells that. */
    default Optional<Path> projectOf(FileRole file) {
        return Optional.empty();
    }

    /** What the user should know about a main file that has gone back to this place. */
    default List<String> notesOn(FileRole main, Path place) throws DiskException {
        return List.of();
    }

    /** What must stand before a client's command for it to look in another folder than it would. */
    static String assignment(Client client, String variable, Path folder, Path value, Host host) {
        return Links.same(folder, client.folder(host)) ? "" : variable + "=" + ShellWord.quote(value) + " ";
    }

    /** Decides the paths in one folder of a client. */
    @FunctionalInterface
    interface Placement {
        /**
         * The path of a file that is filed under a project.
         *
         * @param project the folder that it is to belong to
         * @param moved whether the user has named that as the project's new place
         */
        RelativePath pathOf(FileRole role, String project, boolean moved);

        /** Small files that the client needs in order to find a file at this path, by their paths. */
        default Map<RelativePath, String> markersFor(RelativePath path, String project) {
            return Map.of();
        }
    }
}
