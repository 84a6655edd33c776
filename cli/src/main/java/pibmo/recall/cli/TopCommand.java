package pibmo.recall.cli;

/** Gives a subcommand what only {@code recall} itself has. */
interface TopCommand {
    Invocation invocation();

    /** The script that completes every command in bash and zsh. */
    String completionScript();
}
