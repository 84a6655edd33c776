package pibmo.recall.compatibility;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.FileLock;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import pibmo.recall.launcher.Needs;
import pibmo.recall.testing.Trees;

/** A released commit, and the archive format that it writes. */
record Release(int format, String commit) {
    private static final Path BUILDS = Needs.PROJECT.resolve("packaging/target/releases");

    /** The releases, oldest first. */
    static List<Release> all() throws IOException {
        return DataFile.rows("releases.txt").stream()
                .map(row -> new Release(Integer.parseInt(row[0]), row[1]))
                .toList();
    }

    /** Builds the commit, unless an earlier test has. The lock keeps the tests' two JVMs from both doing so. */
    Build build() throws IOException, InterruptedException {
        Needs.programs("git", "tar");
        Path sources = Files.createDirectories(BUILDS).resolve(commit);
        Path finished = sources.resolve("built");
        try (FileChannel file = FileChannel.open(
                        BUILDS.resolve(commit + ".lock"), StandardOpenOption.CREATE, StandardOpenOption.WRITE);
                FileLock lock = file.lock()) {
            if (!Files.exists(finished)) {
                extractTo(sources);
                run(
                        sources,
                        "cannot build the released commit " + commit,
                        System.getProperty("recall.maven"),
                        "-B",
                        "-q",
                        "-DskipTests",
                        "-pl",
                        "packaging",
                        "-am",
                        "-Dmaven.repo.local=" + System.getProperty("recall.maven.repository"),
                        "package");
                Files.createFile(finished);
            }
        }
        return new Build(sources.resolve("packaging/target/recall"));
    }

    private void extractTo(Path sources) throws IOException, InterruptedException {
        Trees.delete(sources);
        String tar = Files.createDirectories(sources).resolve("sources.tar").toString();
        run(
                Needs.PROJECT,
                "cannot read the released commit " + commit + " from git history. These tests need a full clone;"
                        + " in a shallow one, run \"git fetch --unshallow\"",
                "git",
                "archive",
                "--output",
                tar,
                commit);
        run(sources, "cannot unpack " + tar, "tar", "-xf", tar);
    }

    private void run(Path folder, String failure, String... command) throws IOException, InterruptedException {
        Path log = BUILDS.resolve(commit + ".log");
        Process process = new ProcessBuilder(command)
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .redirectOutput(log.toFile())
                .start();
        process.getOutputStream().close();
        if (process.waitFor() != 0) {
            throw new AssertionError(failure + ":\n" + Files.readString(log));
        }
    }
}
