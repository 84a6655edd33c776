package pibmo.recall.agent.source;

import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import pibmo.recall.agent.disk.Disk;
import pibmo.recall.agent.disk.DiskException;
import pibmo.recall.host.Deadline;
import pibmo.recall.host.Host;
import pibmo.recall.host.Links;

/**
 * Describes a client's folder.
 *
 * @param name its folder under {@code raw/}; never changes
 * @param isUsual whether it is one of the client's own folders, whose absence only means that the client does not use it
 */
public record Source(String name, String client, Path folder, SourceLayout layout, boolean isUsual) {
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

    /** Why a folder cannot be read into this root, if there is a reason. No flag overrides these. */
    static Optional<String> objectionTo(Path folder, Host host, Path root, List<SourceLayout> layouts) {
        if (host.home().filter(home -> Links.contains(folder, home)).isPresent()) {
            return Optional.of("it is the home folder or holds it");
        }
        if (Links.overlap(folder, root)) {
            return Optional.of("it overlaps the archive at " + root);
        }
        return Optional.ofNullable(Links.resolve(folder).getFileName())
                .filter(name -> Rules.isCredentialFolder(name.toString(), layouts))
                .map(name -> "it is a folder of credentials");
    }
}
