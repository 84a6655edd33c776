package pibmo.recall.agent.disk;

import java.io.IOException;
import java.io.StreamCorruptedException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import java.nio.file.NotDirectoryException;
import java.nio.file.Path;
import java.util.stream.Stream;
import pibmo.recall.host.Failure;

/** Reports a failed file operation. Unlike Java's own, it always names the step, the path and the cause. */
public final class DiskException extends IOException {
    private final transient Path path;
    private final String reason;

    /** Takes the step as words that fit between "cannot" and the path, such as "append to". */
    public DiskException(String step, Path path, IOException cause) {
        super("cannot " + step + " " + NameBytes.textOf(path) + ": " + reasonOf(cause), cause);
        this.path = path;
        this.reason = reasonOf(cause);
    }

    /** The error for a file whose bytes cannot be what was written. */
    public static DiskException damage(Path path, String reason) {
        return new DiskException("read", path, new StreamCorruptedException(reason));
    }

    public boolean isDamage() {
        return getCause() instanceof StreamCorruptedException;
    }

    public Path path() {
        return path;
    }

    /** The operating system's words, such as "Permission denied". The launcher keeps them in English. */
    public String reason() {
        return reason;
    }

    /** Whether the file is certainly not there, as opposed to out of reach. */
    public boolean isAbsence() {
        return getCause() instanceof NoSuchFileException || reason.startsWith("Not a directory");
    }

    /** Whether the disk itself is in trouble, so that another name would fare no better. */
    public boolean isDiskTrouble() {
        return isFull() || isReadOnly() || isUnreachable();
    }

    /** Whether the file's bytes are being withheld, by a cloud client or by the system, and may well be sound. */
    public boolean isWithheld() {
        return isEvicted() || isForbidden() || reason.contains("timed out");
    }

    /** Whether the file system lacks the call, as opposed to having failed at it. */
    boolean isUnsupportedCall() {
        return Stream.of("Invalid argument", "not supported", "Inappropriate ioctl")
                .anyMatch(reason::contains);
    }

    /** What went wrong and what to do about it. */
    public String advice() {
        return getMessage() + ". " + nextStep() + (isDamage() ? "." : "; nothing archived was lost.");
    }

    /** What to do about it, as a sentence without its full stop. */
    public String nextStep() {
        return remedy() + " and run the command again";
    }

    public Failure asFailure() {
        return new Failure(advice(), this);
    }

    private String remedy() {
        return isDamage() ? "Run \"recall verify --repair\"" : remedyOnTheSystem();
    }

    private String remedyOnTheSystem() {
        if (isFull()) {
            return "Free some space on that disk";
        }
        if (isReadOnly()) {
            return "Mount that disk for writing";
        }
        if (isUnreachable()) {
            return "Check that disk or mount";
        }
        if (isEvicted()) {
            return "Its content is only in the cloud, and this run may not download it. Run \"recall install\" again, which lets"
                    + " launchd's runs download, or have the cloud client keep that folder downloaded,";
        }
        if (isForbidden()) {
            return "On macOS, allow the access under System Settings > Privacy & Security (Files and Folders, or Full Disk"
                    + " Access): for \"java\" if the run was scheduled, and otherwise for your terminal. Elsewhere, give this user"
                    + " access to it (chown, chattr),";
        }
        if (getCause() instanceof AccessDeniedException) {
            return "Give this user access to it (chmod, chown)";
        }
        if (reason.startsWith("Too many levels")) {
            return "Point the link at a real folder";
        }
        if (reason.startsWith("File too large")) {
            return "Raise the file size limit (ulimit -f), or use a file system without one,";
        }
        return "Correct that path";
    }

    public boolean isFull() {
        return reason.startsWith("No space") || reason.contains("quota") || reason.contains("disk is full");
    }

    /** EDEADLK is how macOS refuses to fetch a cloud file whose content has been evicted. */
    private boolean isEvicted() {
        return reason.startsWith("Resource deadlock");
    }

    private boolean isForbidden() {
        return reason.startsWith("Operation not permitted");
    }

    private boolean isReadOnly() {
        return reason.startsWith("Read-only");
    }

    private boolean isUnreachable() {
        return Stream.of(
                        "Input/output",
                        "I/O error",
                        "not connected",
                        "Stale",
                        "connection abort",
                        "timed out",
                        "is down")
                .anyMatch(reason::contains);
    }

    private static String reasonOf(IOException cause) {
        if (cause instanceof AccessDeniedException) {
            return "Permission denied";
        }
        if (cause instanceof NoSuchFileException) {
            return "No such file or directory";
        }
        if (cause instanceof FileAlreadyExistsException) {
            return "File exists";
        }
        if (cause instanceof NotDirectoryException) {
            return "Not a directory";
        }
        String reason = cause instanceof FileSystemException named ? named.getReason() : cause.getMessage();
        return reason == null
                ? cause.getClass().getSimpleName()
                : reason.replace(" or unable to access attributes of symbolic link", "");
    }
}
