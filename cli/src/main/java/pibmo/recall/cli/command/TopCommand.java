package pibmo.recall.cli.command;

/** Gives a subcommand what only {@code recall} itself has. */
public interface TopCommand {
    Invocation invocation();

    /** The script that completes every command in bash and zsh. */
    String completionScript();
}
