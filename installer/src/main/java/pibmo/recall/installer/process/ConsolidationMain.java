package pibmo.recall.installer.process;

import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.locks.LockSupport;
import pibmo.recall.agent.consolidate.Consolidation;
import pibmo.recall.agent.consolidate.Destination;
import pibmo.recall.agent.disk.Workers;
import pibmo.recall.agent.json.Json;
import pibmo.recall.agent.json.JsonObject;
import pibmo.recall.agent.root.Root;
import pibmo.recall.clients.Clients;
import pibmo.recall.host.Host;

/** Consolidates in the process that {@link ConsolidationProcess} starts. It answers in JSON lines: progress, signs of life, and last its result. */
public final class ConsolidationMain {
    private static final Duration SIGN_OF_LIFE = Duration.ofSeconds(4);
    private static final int ABANDONED = 1;
    private static final Duration STEP = Duration.ofMillis(100);

    private final OutputStream out = new FileOutputStream(FileDescriptor.out);
    private long lastStep = System.nanoTime();

    private ConsolidationMain() {}

    static List<String> command(Destination destination, Consolidation.Options options) {
        return List.of(
                // Under the path that macOS has given its rights to.
                System.getProperty("recall.java", System.getProperty("java.home") + "/bin/java"),
                "-XX:+UseSerialGC",
                "-Xms32m",
                "-Xmn16m",
                "-XX:-UsePerfData",
                System.getProperty("recall.classes", "-Xshare:auto"),
                "-Xlog:disable",
                "-cp",
                System.getProperty("java.class.path"),
                "-Drecall.folder=" + ThisProgram.folder(),
                ConsolidationMain.class.getName(),
                destination.root().folder().toString(),
                destination.shared().folder().toString(),
                Boolean.toString(options.rescan()),
                options.patience().toString(),
                options.budget().orElse(Duration.ZERO).toString());
    }

    public static void main(String[] args) {
        NativeLibraries.useUnpacked();
        Destination destination = new Destination(
                Clients.sources(Host.ofThisProcess()), new Root(Path.of(args[0])), new Root(Path.of(args[1])));
        Optional<Duration> budget = Optional.of(Duration.parse(args[4])).filter(time -> !time.isZero());
        Consolidation.Options options =
                new Consolidation.Options(Boolean.parseBoolean(args[2]), Duration.parse(args[3]), budget);
        ConsolidationMain main = new ConsolidationMain();
        Workers.start(ConsolidationMain::endWithTheParent);
        Workers.start(() -> main.reportLife(destination.shared().folder()));
        main.say(Consolidation.run(destination, options, main::reached).toJson());
    }

    private void reached(long done, long total) {
        if (System.nanoTime() - lastStep > STEP.toNanos()) {
            lastStep = System.nanoTime();
            say(new JsonObject().put("done", done).put("total", total));
        }
    }

    /** Tells a slow destination from a hung one: no cache answers for free space. */
    private void reportLife(Path folder) {
        while (true) {
            LockSupport.parkNanos(SIGN_OF_LIFE.toNanos());
            say(new JsonObject().put("free", folder.toFile().getUsableSpace()));
        }
    }

    private synchronized void say(JsonObject message) {
        try {
            out.write(Json.line(message));
        } catch (IOException nobodyListens) {
            Runtime.getRuntime().halt(ABANDONED);
        }
    }

    private static void endWithTheParent() {
        try {
            System.in.readAllBytes();
        } catch (IOException e) {
            // The pipe is gone either way.
        }
        Runtime.getRuntime().halt(ABANDONED);
    }
}
