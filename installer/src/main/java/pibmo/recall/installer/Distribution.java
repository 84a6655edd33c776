package pibmo.recall.installer;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import pibmo.recall.agent.disk.Disk;
import pibmo.recall.agent.disk.DiskException;
import pibmo.recall.agent.disk.RunningHash;
import pibmo.recall.agent.root.Release;
import pibmo.recall.host.Host;
import pibmo.recall.host.Programs;
import pibmo.recall.installer.process.ThisProgram;

/**
 * Identifies and copies the program that is running.
 *
 * @param folder holds {@code bin/} and {@code lib/}
 * @param javaHome the Java that runs it
 * @param completion the script for bash, which only the commands themselves can produce
 */
public record Distribution(Path folder, Path javaHome, Supplier<String> completion) {
    private static final List<String> PARTS = List.of("bin", "lib", "share", "LICENSE", "NOTICE");
    private static final Duration JLINK_LIMIT = Duration.ofMinutes(5);

    /** The one that this process was started from. */
    public static Distribution running(Supplier<String> completion) {
        return new Distribution(ThisProgram.folder(), Path.of(System.getProperty("java.home")), completion);
    }

    /** Equal for two distributions that would install the same program. */
    String identity() throws DiskException {
        StringBuilder all = new StringBuilder(System.getProperty("java.vm.version", ""));
        for (String part : List.of("bin", "lib")) {
            for (Path file : Folders.files(folder.resolve(part))) {
                all.append(folder.relativize(file))
                        .append(RunningHash.of(Disk.readAll(file)).sha256());
            }
        }
        return Release.VERSION + "-" + RunningHash.digits(all.toString().getBytes(UTF_8), 8);
    }

    /** Makes a copy with a Java of its own, which no upgrade or removal of the system's can break. */
    void copyTo(Path copy, Host host) throws DiskException {
        for (String part : PARTS) {
            Folders.copy(folder.resolve(part), copy.resolve(part));
        }
        Path script = copy.resolve(Shortcuts.COMPLETION);
        Disk.createFolders(Disk.parentOf(script));
        Disk.writeAtomically(script, completion.get().getBytes(UTF_8));

        Path runtime = copy.resolve("runtime");
        Programs programs = new Programs(new Host(host.kernel(), Map.of("LC_ALL", "C.UTF-8"), copy, host.clock()));
        List<String> jlink = List.of(
                javaHome.resolve("bin/jlink").toString(),
                // It ends before the optimising compiler has paid for itself.
                "-J-XX:TieredStopAtLevel=1",
                "-J-XX:+UseSerialGC",
                "@" + folder.resolve("lib/jlink.options"),
                "--output",
                runtime.toString());
        if (programs.run(jlink, JLINK_LIMIT).succeeded()) {
            // Shared classes only make it start faster, so it does not matter if this fails.
            programs.run(
                    List.of(runtime.resolve("bin/java").toString(), "-Xshare:dump", "-XX:-UsePerfData"), JLINK_LIMIT);
        } else {
            // A runtime that came with the program has no jlink, and some JDKs lack what it needs.
            Folders.delete(runtime);
            for (String part : List.of("bin", "conf", "legal", "lib", "release")) {
                Folders.copy(javaHome.resolve(part), runtime.resolve(part));
            }
        }
        programs.run(runtime.resolve("bin/java").toString(), "-XX:-UsePerfData", "-version")
                .orFail("The copy of Java in " + runtime
                        + " does not start. Check that its disk is not mounted noexec.");
        if (host.variable("RECALL_QUICK_INSTALL").isEmpty()) {
            programs.run(List.of("/bin/sh", copy.resolve("lib/share-classes").toString()), JLINK_LIMIT);
        }
    }
}
