package pibmo.recall.cli;

import static java.util.Objects.requireNonNull;

import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

/** A command below {@code recall}, at any depth. */
abstract class Subcommand implements Callable<Integer> {
    @Spec
    private @Nullable CommandSpec spec;

    /** Returns the exit code, or throws a {@link pibmo.recall.host.Failure}. */
    abstract int run(Invocation invocation);

    @Override
    public final Integer call() {
        return run(((RecallCommand) requireNonNull(spec).root().userObject()).invocation());
    }
}
