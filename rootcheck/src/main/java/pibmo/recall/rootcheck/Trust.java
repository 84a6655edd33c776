package pibmo.recall.rootcheck;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermission;
import java.util.Optional;
import java.util.Set;
import pibmo.recall.host.Host;

/** Checks whether only this user can have put something at a path. */
public final class Trust {
    /** Why a path is not trusted, in words that follow its name. */
    public enum Doubt {
        MISSING("does not exist"),
        UNREADABLE("cannot be examined"),
        NOT_A_FOLDER("is not a folder"),
        OTHER_OWNER("belongs to another user"),
        WRITABLE_BY_OTHERS("is writable by group or others");

        private final String description;

        Doubt(String description) {
            this.description = description;
        }

        public String description() {
            return description;
        }
    }

    private Trust() {}

    public static Optional<Doubt> doubtAboutFolder(Host host, Path folder) {
        if (Files.exists(folder) && !Files.isDirectory(folder)) {
            return Optional.of(Doubt.NOT_A_FOLDER);
        }
        return doubtAbout(host, folder);
    }

    public static Optional<Doubt> doubtAbout(Host host, Path path) {
        try {
            if ((Integer) Files.getAttribute(path, "unix:uid") != host.kernel().userId()) {
                return Optional.of(Doubt.OTHER_OWNER);
            }
            Set<PosixFilePermission> permissions = Files.getPosixFilePermissions(path);
            boolean open = permissions.contains(PosixFilePermission.GROUP_WRITE)
                    || permissions.contains(PosixFilePermission.OTHERS_WRITE);
            return open ? Optional.of(Doubt.WRITABLE_BY_OTHERS) : Optional.empty();
        } catch (IOException e) {
            return Optional.of(Files.notExists(path) ? Doubt.MISSING : Doubt.UNREADABLE);
        }
    }
}
