package pibmo.recall.cli.command;

import static java.util.Objects.requireNonNull;

import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import pibmo.recall.agent.disk.DiskException;
import pibmo.recall.doctor.HeartbeatCheck;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

/** Runs one command below {@code recall}, at any depth. */
public abstract class Subcommand implements Callable<Integer> {
    @Spec
    private @Nullable CommandSpec spec;

    /** Returns the exit code, or throws a {@link pibmo.recall.host.Failure}. */
    protected abstract int run(Invocation invocation) throws DiskException;

    @Override
    public final Integer call() {
        return runAndRemind(top().invocation());
    }

    /** The command above all others, which a usual line does not have. */
    protected final TopCommand top() {
        return (TopCommand) requireNonNull(spec).root().userObject();
    }

    /** Takes a word, with its value if it has one, and tells whether it is one that needs no picocli. */
    public boolean takeUsual(String word, Iterator<String> rest) {
        return false;
    }

    /** Whether the words that were taken make a whole command. */
    public boolean isComplete() {
        return true;
    }

    /** The whole command line, as it was typed, or nothing for a usual line. */
    protected final List<String> arguments() {
        return spec == null
                ? List.of()
                : spec.root().commandLine().getParseResult().originalArgs();
    }

    /** Whether a person is there to read that preservation has stalled. */
    protected boolean isInteractive() {
        return true;
    }

    /** Nobody runs a doctor unprompted, so every command that looks at an archive says when its heartbeat is stale. */
    public final int runAndRemind(Invocation invocation) {
        try {
            return run(invocation);
        } catch (DiskException e) {
            throw e.asFailure();
        } finally {
            if (isInteractive()) {
                invocation
                        .foundRoot()
                        .flatMap(root -> HeartbeatCheck.staleness(invocation.host(), root))
                        .ifPresent(invocation.terminal()::warning);
            }
        }
    }

    /** Takes an option's value on a usual line, and throws if there is none. */
    public static String valueFrom(Iterator<String> rest) {
        return Optional.of(rest.next()).filter(value -> !value.startsWith("-")).orElseThrow();
    }
}
