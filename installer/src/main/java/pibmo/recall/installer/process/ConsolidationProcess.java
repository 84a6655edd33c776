package pibmo.recall.installer.process;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.function.BiConsumer;
import pibmo.recall.agent.consolidate.Consolidation;
import pibmo.recall.agent.consolidate.ConsolidationResult;
import pibmo.recall.agent.consolidate.Destination;
import pibmo.recall.agent.disk.Workers;
import pibmo.recall.agent.json.Json;
import pibmo.recall.agent.json.JsonException;
import pibmo.recall.agent.json.JsonObject;
import pibmo.recall.agent.report.Formats;
import pibmo.recall.host.Platform;

/**
 * Runs a consolidation in a process of its own, and gives up on one that hangs.
 *
 * <p>A thread would not do. A process that has a file open on a frozen mount cannot even exit, and no scheduler starts
 * the next sync until this one has. {@link ConsolidationMain} is the other end.
 */
public final class ConsolidationProcess {
    /** Without any answer from the destination. */
    private static final Duration SILENCE = Duration.ofSeconds(20);

    /** macOS holds every access while it asks the user whether to allow it. */
    private static final Duration SILENCE_ON_MACOS = Duration.ofMinutes(2);
    /** With answers, but no progress: one step, such as closing a large file on a cloud mount, may take long. */
    private static final Duration STALL = Duration.ofMinutes(10);

    private static final String END = "";

    private final Destination destination;
    private final Consolidation.Options options;
    private final BiConsumer<Long, Long> progress;
    private final BlockingQueue<String> lines = new LinkedBlockingQueue<>();
    private String lastWords = "it was ended";

    /** Prepares a run, whose {@code progress} is told the bytes that are done, and their total. */
    public ConsolidationProcess(
            Destination destination, Consolidation.Options options, BiConsumer<Long, Long> progress) {
        this.destination = destination;
        this.options = options;
        this.progress = progress;
    }

    public ConsolidationResult deliver() {
        try {
            Process process = new ProcessBuilder(ConsolidationMain.command(destination, options))
                    .redirectErrorStream(true)
                    .start();
            try {
                Workers.start(() -> listenTo(process));
                return follow();
            } finally {
                // If it hangs, it dies as soon as the mount lets it, and writes nothing more.
                process.toHandle().destroyForcibly();
            }
        } catch (IOException e) {
            return failed("could not start (" + e.getMessage() + "). Run the command again");
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return failed("was interrupted. Run the command again");
        }
    }

    private ConsolidationResult follow() throws InterruptedException {
        Duration stall =
                options.budget().filter(budget -> budget.compareTo(STALL) < 0).orElse(STALL);
        Duration silence = mayPrompt() ? SILENCE_ON_MACOS : SILENCE;
        long lastStep = System.nanoTime();
        while (System.nanoTime() - lastStep < stall.toNanos()) {
            String line = lines.poll(silence.toSeconds(), TimeUnit.SECONDS);
            if (line == null) {
                return timedOut("no answer", silence);
            }
            if (line.equals(END)) {
                return failed("stopped early: " + lastWords + ". Run the command again");
            }
            try {
                JsonObject message = Json.parse(line.getBytes(UTF_8));
                if (message.has("sent")) {
                    return ConsolidationResult.fromJson(message);
                }
                if (message.has("total")) {
                    lastStep = System.nanoTime();
                    progress.accept(message.number("done"), message.number("total"));
                }
            } catch (JsonException notOurs) {
                lastWords = line.startsWith("\t") ? lastWords : line;
            }
        }
        return timedOut("no progress", stall);
    }

    private void listenTo(Process process) {
        try (BufferedReader output = process.inputReader(UTF_8)) {
            output.lines().filter(line -> !line.equals(END)).forEach(lines::add);
        } catch (IOException | UncheckedIOException e) {
            // The process is gone, as at the end of its output.
        }
        lines.add(END);
    }

    private ConsolidationResult timedOut(String what, Duration limit) {
        return failed("timed out, with " + what + " for " + Formats.span(limit)
                + (mayPrompt()
                        ? ". If macOS asks whether \"java\" may access it, allow that. Otherwise reconnect"
                        : ". Reconnect")
                + " or remount it, and the next run catches up");
    }

    private boolean mayPrompt() {
        return destination.host().platform() == Platform.MACOS;
    }

    private ConsolidationResult failed(String what) {
        Path folder = destination.shared().folder();
        return ConsolidationResult.failed(
                folder, "the consolidation into " + folder + " " + what + "; the local archive is not affected.");
    }
}
