package pibmo.recall.cli;

import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import pibmo.recall.cli.archive.SyncCommand;
import pibmo.recall.cli.archive.VerifyCommand;
import pibmo.recall.cli.command.Invocation;
import pibmo.recall.cli.command.Subcommand;
import pibmo.recall.cli.memory.ContextCommand;
import pibmo.recall.cli.read.SearchCommand;
import pibmo.recall.cli.read.UsageCommand;
import pibmo.recall.cli.serve.HookCommand;

/**
 * Understands the lines that schedulers and hooks run, and a plain search, without picocli: its start alone takes a
 * fifth of such a run. Any other word, and any mistake, leaves the whole line to picocli.
 */
final class UsualLines {
    private UsualLines() {}

    static Optional<Subcommand> parse(Invocation invocation, List<String> words) {
        Iterator<String> rest = words.iterator();
        Subcommand command = switch (rest.hasNext() ? rest.next() : "") {
            case "sync" -> new SyncCommand();
            case "search" -> new SearchCommand();
            case "usage" -> new UsageCommand();
            case "context" -> new ContextCommand();
            case "hook" -> new HookCommand();
            case "verify" -> new VerifyCommand();
            default -> null;
        };
        try {
            while (command != null && rest.hasNext()) {
                String word = rest.next();
                if (word.equals("--root")) {
                    invocation.setRoot(Subcommand.valueFrom(rest));
                } else if (word.equals("--json")) {
                    invocation.setJson(true);
                } else if (!command.takeUsual(word, rest)) {
                    command = null;
                }
            }
        } catch (RuntimeException mistake) {
            command = null;
        }
        if (command == null || !command.isComplete()) {
            invocation.setJson(false);
            invocation.setRoot(null);
            return Optional.empty();
        }
        return Optional.of(command);
    }
}
