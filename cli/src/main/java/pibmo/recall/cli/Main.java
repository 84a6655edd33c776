package pibmo.recall.cli;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import pibmo.recall.cli.command.ExitCode;
import pibmo.recall.cli.command.Invocation;
import pibmo.recall.cli.command.Subcommand;
import pibmo.recall.cli.terminal.Terminal;
import pibmo.recall.clients.Clients;
import pibmo.recall.clients.api.Client;
import pibmo.recall.host.Failure;
import pibmo.recall.host.Host;
import pibmo.recall.installer.process.NativeLibraries;
import picocli.CommandLine;
import picocli.CommandLine.ParameterException;

/** Starts the program, and is the one place where failures become messages and exit codes. */
public final class Main {
    private static final Map<String, String> SHORT_OPTIONS = Map.of("-h", "--help", "-V", "--version");

    private Main() {}

    public static void main(String[] args) throws IOException {
        NativeLibraries.useUnpacked();
        // By reflection, picocli would load converters for types that no option has.
        System.setProperty("picocli.converters.excludes", "java.*");
        // Lucene logs remarks on the Java that it runs on. An empty configuration has no handler to print them.
        System.setProperty("java.util.logging.config.file", "/dev/null");
        if (Boolean.getBoolean("recall.rehearse")) {
            CdsTraining.run(Host.ofThisProcess());
            System.exit(ExitCode.DONE);
        } else {
            System.exit(run(Host.ofThisProcess(), Terminal.ofThisProcess(), args));
        }
    }

    static int run(Host host, Terminal terminal, String... args) {
        Invocation invocation = new Invocation(host, terminal);
        int code;
        try {
            Optional<Subcommand> usual = UsualLines.parse(invocation, List.of(args));
            code = usual.isPresent() ? usual.get().runAndRemind(invocation) : parseAndRun(invocation, args);
        } catch (RuntimeException | OutOfMemoryError | LinkageError e) {
            code = failed(invocation, e);
        }
        invocation.printDocument();
        code = terminal.flush() || code != ExitCode.DONE ? code : ExitCode.FAILED;
        // Any other code would have the client show an error, or even stop what it was about to do.
        return args.length > 0 && args[0].equals("hook") ? ExitCode.DONE : code;
    }

    private static int parseAndRun(Invocation invocation, String... args) {
        StringWriter help = new StringWriter();
        CommandLine commandLine = RecallCommand.forCall(invocation, args.length > 0 ? args[0] : "")
                .registerConverter(
                        Client.class,
                        typed -> Clients.named(typed)
                                .orElseThrow(() -> new CommandLine.TypeConversionException(
                                        "expected " + Clients.ids("or") + " but was '" + typed + "'")))
                .setOut(new PrintWriter(help))
                .setColorScheme(CommandLine.Help.defaultColorScheme(CommandLine.Help.Ansi.OFF))
                .setCaseInsensitiveEnumValuesAllowed(true)
                .setOverwrittenOptionsAllowed(true)
                // A file's name may start with @.
                .setExpandAtFiles(false)
                .setParameterExceptionHandler((error, arguments) -> misused(invocation, error, List.of(arguments)))
                .setExecutionExceptionHandler((error, command, parsed) -> failed(invocation, error));
        int code = commandLine.execute(spelledOut(args));
        help.toString().lines().forEach(invocation.terminal()::result);
        if (!help.getBuffer().isEmpty()) {
            invocation.setJson(false);
        }
        return code;
    }

    private static String[] spelledOut(String... args) {
        List<String> words = new ArrayList<>(List.of(args));
        words.subList(0, words.contains("--") ? words.indexOf("--") : words.size())
                .replaceAll(word -> SHORT_OPTIONS.getOrDefault(word, word));
        if (words.indexOf("help") == 0) {
            words.remove(0);
            words.add("--help");
        }
        return words.toArray(String[]::new);
    }

    private static int misused(Invocation invocation, ParameterException error, List<String> arguments) {
        // Parsing may have stopped before it came to the flag.
        invocation.setJson(arguments.contains("--json"));
        List<String> guesses =
                error instanceof CommandLine.UnmatchedArgumentException unknown ? Suggestions.of(unknown) : List.of();
        String hint = guesses.isEmpty() ? "" : " Did you mean " + String.join(" or ", guesses) + "?";
        String command = error.getCommandLine().getCommandSpec().qualifiedName();
        String message = String.valueOf(error.getMessage())
                .replaceFirst("^Error: ", "")
                .replaceFirst(
                        "^Unmatched arguments? (?:from|at) index \\d+: ('[^']*').*",
                        error.getCommandLine().getSubcommands().isEmpty()
                                ? "did not expect $1"
                                : "there is no command $1")
                .replaceFirst("^Unknown options?: ('[^']*').*", "there is no option $1");
        return failed(
                invocation, new Failure(Failure.Kind.USAGE, message + "." + hint + " See \"" + command + " --help\"."));
    }

    private static int failed(Invocation invocation, Throwable error) {
        Failure failure = error instanceof Failure known
                ? known
                : new Failure(
                        "unexpected error: " + error + ". Nothing archived was lost. Run again with --verbose for the"
                                + " details, and report them as a bug.",
                        error);
        invocation.report(failure);
        return ExitCode.of(failure.kind());
    }
}
