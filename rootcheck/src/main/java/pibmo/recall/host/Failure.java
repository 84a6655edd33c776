package pibmo.recall.host;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** Stops a command. Its text is for the user: what went wrong, why, and what to do about it. */
public final class Failure extends RuntimeException {
    /** Each kind has its own exit code. */
    public enum Kind {
        FAILED,
        USAGE,
        BUSY,
        NOT_FOUND
    }

    private final Kind kind;
    private final List<String> lines;
    private final boolean isError;

    public Failure(String message) {
        this(Kind.FAILED, message);
    }

    public Failure(String message, Throwable cause) {
        this(Kind.FAILED, List.of(message), cause);
    }

    public Failure(Kind kind, String message) {
        this(kind, List.of(message), null);
    }

    public Failure(List<String> lines) {
        this(Kind.FAILED, lines, null);
    }

    private Failure(Kind kind, List<String> lines, @Nullable Throwable cause) {
        this(kind, lines, cause, true);
    }

    private Failure(Kind kind, List<String> lines, @Nullable Throwable cause, boolean isError) {
        super(String.join("\n", lines), cause);
        this.kind = kind;
        this.lines = List.copyOf(lines);
        this.isError = isError;
    }

    /** Ends a command whose list of results is empty. Scripts get the exit code, and people no word of an error. */
    public static Failure nothingFound(String message) {
        return new Failure(Kind.NOT_FOUND, List.of(message), null, false);
    }

    /** Ends a command to whose question the user has answered no. */
    public static Failure declined(String message) {
        return new Failure(Kind.FAILED, List.of(message), null, false);
    }

    public boolean isError() {
        return isError;
    }

    public Kind kind() {
        return kind;
    }

    /** The lines apart, so that a newline inside a file's name cannot pass for one of ours. */
    public List<String> lines() {
        return lines;
    }

    @Override
    public String getMessage() {
        return String.join("\n", lines);
    }
}
