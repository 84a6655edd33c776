package pibmo.recall.cli;

import pibmo.recall.agent.root.Outcome;
import pibmo.recall.host.Failure;

/** Names the exit codes that scripts rely on. */
final class ExitCode {
    static final int DONE = 0;
    static final int FAILED = 1;
    static final int USAGE = 2;
    static final int PARTIAL = 3;
    static final int BUSY = 4;
    static final int NOT_FOUND = 5;

    private ExitCode() {}

    static int of(Failure.Kind kind) {
        return switch (kind) {
            case FAILED -> FAILED;
            case USAGE -> USAGE;
            case BUSY -> BUSY;
            case NOT_FOUND -> NOT_FOUND;
        };
    }

    static int of(Outcome outcome) {
        return switch (outcome) {
            case OK -> DONE;
            case PARTIAL -> PARTIAL;
            case FAILED -> FAILED;
        };
    }
}
