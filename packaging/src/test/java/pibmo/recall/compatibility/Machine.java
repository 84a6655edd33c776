package pibmo.recall.compatibility;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.stream.Stream;
import pibmo.recall.launcher.Result;
import pibmo.recall.launcher.Shell;
import pibmo.recall.testing.ArchiveInspector;
import pibmo.recall.testing.ScratchHome;

/** A scratch home in which any build can run. Machines in one folder have the same shared root. */
final class Machine {
    final String name;
    final Shell shell;
    final ScratchHome home;
    final ArchiveInspector archive;
    final Path shared;

    /** The file in which the stand-in for {@code crontab} keeps the table. */
    final Path crontab;

    Machine(Path folder, String name) throws IOException {
        this.name = name;
        shell = new Shell(Files.createDirectories(folder.resolve(name)));
        home = shell.home;
        archive = shell.archive;
        shared = shell.scratch.resolveSibling("shared");
        crontab = shell.standIn("crontab", "if [ \"$1\" = - ]; then cat >table; else touch table; cat table; fi")
                .resolveSibling("table");
    }

    Result run(Build build, String... arguments) throws IOException, InterruptedException {
        return shell.run(
                Stream.concat(Stream.of(build.launcher()), Stream.of(arguments)).toArray(String[]::new));
    }

    /** Runs a command that must succeed, and returns its JSON. */
    JsonNode json(Build build, String... arguments) throws IOException, InterruptedException {
        return run(
                        build,
                        Stream.concat(Stream.of(arguments), Stream.of("--json")).toArray(String[]::new))
                .expect(0)
                .json();
    }

    /** Syncs, consolidates into the shared root, and indexes. */
    JsonNode sync(Build build) throws IOException, InterruptedException {
        return json(build, "sync", "--consolidate", shared.toString(), "--index");
    }

    /** Starts bash text in which {@code recall} and {@code rootcheck} are the build's, and see only stand-ins. */
    Shell.Running startScript(Build build, String text) throws IOException {
        Path launchers = Files.createDirectories(shell.scratch.resolve("launchers"));
        for (String program : List.of("recall", "rootcheck")) {
            Path file = Files.writeString(
                    launchers.resolve(program),
                    "#!/bin/sh\nPATH='%s' exec '%s/bin/%s' \"$@\"\n"
                            .formatted(shell.environment.get("PATH"), build.folder(), program));
            Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rwx------"));
        }
        return shell.start(
                "/usr/bin/env", "PATH=" + launchers + ":" + Shell.PATH, "bash", "-euo", "pipefail", "-c", text);
    }
}
