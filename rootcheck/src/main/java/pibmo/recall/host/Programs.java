package pibmo.recall.host;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.stream.Stream;

/** Runs other programs with the host's environment, never through a shell, and waits no longer than allowed. */
public record Programs(Host host) {
    private static final Duration USUAL_LIMIT = Duration.ofSeconds(30);
    private static final int NOT_RUN = -1;

    /** How a program ended. One that is missing or too slow ends with a negative status and a reason. */
    public record Exit(List<String> command, int status, ByteBuffer output, String errors) {
        public boolean succeeded() {
            return status == 0;
        }

        public String text() {
            return UTF_8.decode(output.duplicate()).toString();
        }

        /** Such as: "crontab -l" failed: Permission denied */
        public String complaint() {
            String said = (errors.isBlank() ? text() : errors).strip().replaceAll("\\s+", " ");
            return "\"" + ShellWord.join(command) + "\" failed: "
                    + (said.isEmpty() ? "exit code " + status : said.replaceAll("\\.$", ""));
        }

        public Exit orFail(String remedy) {
            if (!succeeded()) {
                throw new Failure(complaint() + ". " + remedy);
            }
            return this;
        }
    }

    public List<Path> searchPath() {
        return Stream.of(host.variable("PATH").orElse("/usr/bin:/bin").split(":", -1))
                .filter(folder -> folder.startsWith("/"))
                .map(folder -> Path.of(folder).normalize())
                .toList();
    }

    public Optional<Path> find(String name) {
        return searchPath().stream()
                .map(folder -> folder.resolve(name))
                .filter(file -> Files.isRegularFile(file) && Files.isExecutable(file))
                .findFirst();
    }

    public Exit run(String... command) {
        return run(List.of(command), USUAL_LIMIT);
    }

    public Exit run(List<String> command, Duration limit) {
        return run(command, new byte[0], limit);
    }

    /** Starts a program that may outlive this one, and tells whether it has not failed within the wait. */
    public boolean start(List<String> command, Duration wait) {
        try {
            Optional<ProcessBuilder> builder = builderFor(command);
            if (builder.isEmpty()) {
                return false;
            }
            Process process = builder.get()
                    .redirectErrorStream(true)
                    .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                    .start();
            process.getOutputStream().close();
            return !process.waitFor(wait.toMillis(), TimeUnit.MILLISECONDS) || process.exitValue() == 0;
        } catch (IOException e) {
            return false;
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return false;
        }
    }

    /** Gives a program this one's terminal, with the user's own locale, and waits for its exit code. Nothing if it does not start. */
    public Optional<Integer> attend(List<String> command, Path folder) {
        Optional<ProcessBuilder> builder = builderFor(command);
        if (builder.isEmpty()) {
            return Optional.empty();
        }
        // The launcher has set the locale for Java, and noted the user's.
        Map<String, String> environment = builder.get().environment();
        String locale = environment.remove("RECALL_USER_LC_ALL");
        if (locale != null) {
            environment.compute("LC_ALL", (name, ours) -> locale.isEmpty() ? null : locale);
        }
        environment.put("PWD", folder.toString());
        try {
            Process process =
                    builder.get().directory(folder.toFile()).inheritIO().start();
            // Ctrl-C reaches both. The shell must not get the terminal back while the program goes on.
            Runtime.getRuntime()
                    .addShutdownHook(new Thread(() -> process.onExit().join()));
            return Optional.of(process.onExit().join().exitValue());
        } catch (IOException e) {
            return Optional.empty();
        }
    }

    public Exit feed(byte[] input, String... command) {
        return run(List.of(command), input, USUAL_LIMIT);
    }

    private Optional<ProcessBuilder> builderFor(List<String> command) {
        return find(command.get(0)).map(program -> {
            ProcessBuilder builder = new ProcessBuilder(new ArrayList<>(command));
            builder.command().set(0, program.toString());
            builder.environment().clear();
            builder.environment().putAll(host.environment());
            return builder;
        });
    }

    private Exit run(List<String> command, byte[] input, Duration limit) {
        Optional<ProcessBuilder> builder = builderFor(command);
        if (builder.isEmpty()) {
            return notRun(command, "there is no such program");
        }
        try {
            return await(command, builder.get().start(), input, limit);
        } catch (IOException | ExecutionException e) {
            return notRun(command, String.valueOf(e.getMessage()));
        } catch (TimeoutException e) {
            return notRun(command, "no answer within " + limit.toSeconds() + " seconds");
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return notRun(command, "interrupted");
        }
    }

    private static Exit await(List<String> command, Process process, byte[] input, Duration limit)
            throws ExecutionException, InterruptedException, TimeoutException {
        Future<byte[]> output = meanwhile(process.getInputStream()::readAllBytes);
        Future<byte[]> errors = meanwhile(process.getErrorStream()::readAllBytes);
        try (OutputStream in = process.getOutputStream()) {
            in.write(input);
        } catch (IOException e) {
            // A program that does not read its input says why through its own status.
        }
        if (!process.waitFor(limit.toMillis(), TimeUnit.MILLISECONDS)) {
            process.destroyForcibly();
            throw new TimeoutException();
        }
        return new Exit(
                command,
                process.exitValue(),
                ByteBuffer.wrap(output.get(limit.toMillis(), TimeUnit.MILLISECONDS)),
                new String(errors.get(limit.toMillis(), TimeUnit.MILLISECONDS), UTF_8));
    }

    private static Future<byte[]> meanwhile(Callable<byte[]> work) {
        FutureTask<byte[]> task = new FutureTask<>(work);
        Thread thread = new Thread(task, "pipe");
        thread.setDaemon(true);
        thread.start();
        return task;
    }

    private static Exit notRun(List<String> command, String reason) {
        return new Exit(command, NOT_RUN, ByteBuffer.allocate(0), reason);
    }
}
