package pibmo.recall.cli.command;

import pibmo.recall.host.Failure;
import picocli.CommandLine.IModelTransformer;
import picocli.CommandLine.Model.CommandSpec;

/** Lets an argument start with one dash, as the names of some clients' project folders do. */
public final class DashesAreText implements IModelTransformer {
    /** Two dashes still mean an option, so that a misspelt one is not taken for a name. */
    public static String require(String argument) {
        if (argument.startsWith("--")) {
            throw new Failure(Failure.Kind.USAGE, "Unknown option: '" + argument + "'. See --help.");
        }
        return argument;
    }

    @Override
    public CommandSpec transform(CommandSpec command) {
        command.parser().unmatchedOptionsArePositionalParams(true);
        return command;
    }
}
