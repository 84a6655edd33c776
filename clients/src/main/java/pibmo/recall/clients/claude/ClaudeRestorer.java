package pibmo.recall.clients.claude;

import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import pibmo.recall.agent.disk.Disk;
import pibmo.recall.agent.disk.DiskException;
import pibmo.recall.agent.disk.RelativePath;
import pibmo.recall.clients.api.FileRole;
import pibmo.recall.clients.api.Restorer;
import pibmo.recall.host.Host;
import pibmo.recall.host.ShellWord;
import pibmo.recall.rootcheck.Placement;

/** Puts Claude's files back under the slug of their project. */
record ClaudeRestorer(Claude client) implements Restorer {
    /** Claude Desktop lists its own sessions, and has no command for one. */
    @Override
    public String resumeCommand(String id, FileRole main, Path folder, Host host) {
        return ClaudeFiles.desktopFolderOf(main.path()).isEmpty()
                ? Restorer.assignment(client, Claude.VARIABLE, folder, folder, host) + "claude --resume "
                        + ShellWord.quote(id)
                : "";
    }

    @Override
    public List<String> conversationFolders() {
        return List.of("projects");
    }

    @Override
    public List<String> notesOn(FileRole main, Path place) {
        return ClaudeFiles.desktopFolderOf(main.path()).isEmpty()
                ? List.of()
                : List.of("it is a session of Claude Desktop, which lists it after a restart.");
    }

    @Override
    public Placement placementIn(Path folder) {
        return (role, project, moved) -> moved
                ? new RelativePath(
                        role.path().text().replaceFirst("^projects/[^/]+", "projects/" + ClaudeFiles.slugOf(project)))
                : role.path();
    }

    @Override
    public Optional<Path> projectOf(FileRole file) {
        return folderWithSlug(Path.of("/"), file.projectKey());
    }

    /** A slug cannot be read backwards, so this goes down into each folder whose own slug starts it. */
    private static Optional<Path> folderWithSlug(Path above, String slug) {
        try {
            return Disk.list(above).stream()
                    .filter(entry -> (slug + "-").startsWith(ClaudeFiles.slugOf(entry.toString()) + "-"))
                    .filter(entry -> Files.isDirectory(entry, LinkOption.NOFOLLOW_LINKS))
                    .flatMap(folder -> ClaudeFiles.slugOf(folder.toString()).equals(slug)
                            ? Stream.of(folder)
                            : folderWithSlug(folder, slug).stream())
                    .findFirst();
        } catch (DiskException closed) {
            return Optional.empty();
        }
    }
}
