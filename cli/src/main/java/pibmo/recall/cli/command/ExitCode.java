package pibmo.recall.cli.command;

import pibmo.recall.agent.root.Outcome;
import pibmo.recall.host.Failure;

/** Names the exit codes that scripts rely on. */
public final class ExitCode {
    public static final int DONE = 0;
    public static final int FAILED = 1;
    public static final int USAGE = 2;
    public static final int PARTIAL = 3;
    public static final int BUSY = 4;
    public static final int NOT_FOUND = 5;

    private ExitCode() {}

    public static int of(Failure.Kind kind) {
        return switch (kind) {
            case FAILED -> FAILED;
            case USAGE -> USAGE;
            case BUSY -> BUSY;
            case NOT_FOUND -> NOT_FOUND;
        };
    }

    public static int of(Outcome outcome) {
        return switch (outcome) {
            case OK -> DONE;
            case PARTIAL -> PARTIAL;
            case FAILED -> FAILED;
        };
    }
}
