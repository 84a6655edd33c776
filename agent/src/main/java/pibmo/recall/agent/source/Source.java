package pibmo.recall.agent.source;

import java.nio.file.Path;
import java.time.Duration;
import java.util.Optional;
import pibmo.recall.agent.disk.Disk;
import pibmo.recall.agent.disk.DiskException;
import pibmo.recall.host.Deadline;
import pibmo.recall.host.Host;
import pibmo.recall.host.Links;

/**
 * A client's folder.
 *
 * @param name its folder under {@code raw/}; never changes
 */
public record Source(String name, Client client, Path folder) {
    private static final Duration PATIENCE = Duration.ofSeconds(10);

    /** Where the folder leads, or nothing if its file system does not answer. */
    public Optional<Path> locate() {
        return Deadline.within(PATIENCE, () -> {
            try {
                // Names and stamps may come from the kernel's cache, but a listing has to be asked for.
                Disk.list(folder);
            } catch (DiskException e) {
                // That is an answer too, and the walk reports it.
            }
            return Links.resolve(folder);
        });
    }

    public SourceLayout layout() {
        return client.layoutOf(folder);
    }

    /** Whether this is one of the client's own folders, whose absence only means that the client does not use it. */
    public boolean isDefault() {
        return name.equals(client.id())
                || client.otherFolders().stream()
                        .anyMatch(other -> name.equals(other.name()) && folder.endsWith(other.tail()));
    }

    /** Why a folder cannot be read into this root, if there is a reason. No flag overrides these. */
    public static Optional<String> objectionTo(Path folder, Host host, Path root) {
        if (host.home().filter(home -> Links.contains(folder, home)).isPresent()) {
            return Optional.of("it is the home folder or holds it");
        }
        if (Links.overlap(folder, root)) {
            return Optional.of("it overlaps the archive at " + root);
        }
        return Optional.ofNullable(Links.resolve(folder).getFileName())
                .filter(name -> Rules.isCredentialFolder(name.toString()))
                .map(name -> "it is a folder of credentials");
    }
}
