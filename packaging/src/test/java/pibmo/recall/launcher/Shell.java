package pibmo.recall.launcher;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import pibmo.recall.testing.ArchiveInspector;
import pibmo.recall.testing.ScratchHome;

/** Runs the built launcher as a user would, with a scratch home and nothing of the caller's environment. */
public final class Shell {
    public static final Path DISTRIBUTION = Needs.PROJECT.resolve("packaging/target/recall");
    static final String RECALL = DISTRIBUTION.resolve("bin/recall").toString();
    static final String ROOTCHECK = DISTRIBUTION.resolve("bin/rootcheck").toString();
    public static final String PATH = System.getenv("PATH") + ":/usr/sbin:/sbin";

    public final Path scratch;
    public final ScratchHome home;
    public final ArchiveInspector archive;
    public final Map<String, String> environment = new HashMap<>();

    /** A process that is under way. */
    public record Running(Process process, Path out, Path err) {
        public Result finish() throws IOException, InterruptedException {
            if (!process.waitFor(5, TimeUnit.MINUTES)) {
                process.descendants().forEach(ProcessHandle::destroyForcibly);
                process.destroyForcibly();
                throw new AssertionError("no end in sight: " + Files.readString(err));
            }
            return new Result(
                    process.exitValue(),
                    new String(Files.readAllBytes(out), UTF_8),
                    new String(Files.readAllBytes(err), UTF_8));
        }
    }

    public Shell(Path scratch) throws IOException {
        this.scratch = scratch.toRealPath();
        home = new ScratchHome(scratch.resolve("home"));
        boolean mac = System.getProperty("os.name").startsWith("Mac");
        archive = new ArchiveInspector(
                home.path((mac ? "Library/Application Support" : ".local/share") + "/pibmo/recall"));
        environment.put("HOME", home.folder().toString());
        // Nothing is there unless a test puts it there, so Recall finds no real scheduler or desktop.
        environment.put("PATH", scratch.resolve("stand-ins").toString());
        environment.put("JAVA_HOME", System.getProperty("java.home"));
        // Thousands of short runs end before the optimising compiler has paid for itself.
        environment.put("RECALL_JAVA_OPTS", "-XX:TieredStopAtLevel=1");
        // The tests under a real systemd start with another environment, and install in full.
        environment.put("RECALL_QUICK_INSTALL", "1");
    }

    Result recall(String... arguments) throws IOException, InterruptedException {
        return run(Stream.concat(Stream.of(RECALL), Stream.of(arguments)).toArray(String[]::new));
    }

    public Result run(String... command) throws IOException, InterruptedException {
        return start(command).finish();
    }

    /** Runs bash text that stops at the first error, with the launchers on its PATH. */
    Result script(String text, String... wrapper) throws IOException, InterruptedException {
        List<String> command = new ArrayList<>(List.of(
                "/usr/bin/env",
                "PATH=" + scratch.resolve("stand-ins") + ":" + DISTRIBUTION.resolve("bin") + ":" + PATH));
        command.addAll(List.of(wrapper));
        command.addAll(List.of("bash", "-euo", "pipefail", "-c", text));
        return run(command.toArray(String[]::new));
    }

    /** Like {@link #script}, in namespaces of its own, so that no mount or daemon outlives it. */
    Result isolated(String text) throws IOException, InterruptedException {
        Needs.root();
        Needs.programs("unshare");
        return script(text, "unshare", "--mount", "--pid", "--net", "--fork", "--kill-child", "--mount-proc");
    }

    void fillWithExamples() throws IOException, InterruptedException {
        Needs.programs("python3");
        script("python3 '" + Needs.PROJECT.resolve("packaging/src/test/scripts/example-home.py") + "' ~")
                .expect(0);
    }

    /** Puts a script in the place of a program,  first on the PATH. */
    public Path standIn(String name, String script) throws IOException {
        Path file = Files.createDirectories(scratch.resolve("stand-ins")).resolve(name);
        Files.writeString(file, "#!/bin/sh\nPATH=/usr/bin:/bin; cd \"${0%/*}\"\n" + script);
        Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rwx------"));

        return file;
    }

    public Running start(String... command) throws IOException {
        Path out = Files.createTempFile(scratch, "out", "");
        Path err = Files.createTempFile(scratch, "err", "");
        ProcessBuilder builder = new ProcessBuilder(command)
                .directory(scratch.toFile())
                .redirectOutput(out.toFile())
                .redirectError(err.toFile());
        builder.environment().clear();
        builder.environment().putAll(environment);
        Process process = builder.start();
        process.getOutputStream().close();
        return new Running(process, out, err);
    }
}
