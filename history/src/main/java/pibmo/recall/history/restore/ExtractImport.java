package pibmo.recall.history.restore;

import java.io.File;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import pibmo.recall.agent.disk.Disk;
import pibmo.recall.agent.disk.DiskException;
import pibmo.recall.agent.disk.RelativePath;
import pibmo.recall.agent.source.Extraction;
import pibmo.recall.clients.api.Client;
import pibmo.recall.history.files.ArchivedFile;
import pibmo.recall.history.files.FileCopies;
import pibmo.recall.history.files.LiveFiles;
import pibmo.recall.host.Host;
import pibmo.recall.host.Programs;
import pibmo.recall.host.ShellWord;
import pibmo.recall.transcript.Text;

/**
 * Gives a conversation back to a client that keeps all of them in one database. Recall never writes into that: each
 * extract becomes a file in the client's own exchange format, which the client's own command takes in.
 */
final class ExtractImport {
    private static final String FOLDER = "recall-import/";
    private static final Duration PATIENCE = Duration.ofMinutes(10);

    private final Host host;
    private final RestoreTargets targets;
    private final FileRestore.Run run;
    private final List<Restored.Outcome> outcomes = new ArrayList<>();
    private final List<String> commandsLeft = new ArrayList<>();

    ExtractImport(Host host, RestoreTargets targets, FileRestore.Run run) {
        this.host = host;
        this.targets = targets;
        this.run = run;
    }

    /** Whether the file goes back by a command of its client. */
    static boolean takes(Host host, ArchivedFile file, Path folder) {
        return commandFor(host, file, folder).isPresent();
    }

    /** Takes the folder that the client is to file the conversation under. */
    void put(FileCopies copies, String project) throws DiskException {
        ArchivedFile file = copies.best();
        Path folder = targets.folderOf(file);
        Path database = Extraction.databaseOf(file.path()).orElseThrow().in(folder);
        if (targets.whereItIs(copies).isPresent()) {
            outcomes.add(
                    run.request().asOf().isPresent()
                            ? FileRestore.later(database).outcome()
                            : new Restored.Outcome(
                                    database,
                                    Restored.Fate.PRESENT,
                                    "it has " + file.role().stem()));
            return;
        }
        Path place = pathFor(file).in(folder);
        if (!run.request().dryRun()) {
            // An earlier restore made it, from a state that may be out of date.
            Disk.delete(place);
        }
        FileRestore restore = FileRestore.of(copies, folder, pathFor(file), run);
        FileRestore.publish(List.of(restore), run.group());
        String command = commandFor(host, file, folder).orElseThrow();
        if (restore.outcome().fate() != Restored.Fate.RESTORED || run.request().dryRun()) {
            outcomes.add(restore.outcome());
        } else if (canRun(file.client(), project)) {
            outcomes.add(importFile(file, place, "cd " + ShellWord.quote(project) + " && " + command));
        } else {
            outcomes.add(restore.outcome());
            commandsLeft.add(command);
        }
    }

    List<Restored.Outcome> outcomes() {
        return outcomes;
    }

    /** The imports that the user must still run in the project's folder, since they could not be run from here. */
    List<String> commandsLeft() {
        return commandsLeft;
    }

    private boolean canRun(Client client, String project) {
        return run.request().home().isEmpty()
                && project.startsWith("/")
                && new File(project).isDirectory()
                && new Programs(host).find(client.id()).isPresent();
    }

    /** The database is asked afterwards, since a client may report a failure with exit code 0. */
    private Restored.Outcome importFile(ArchivedFile file, Path place, String line) throws DiskException {
        Path folder = targets.folderOf(file);
        Programs.Exit exit = new Programs(host).run(List.of("sh", "-c", line), PATIENCE);
        if (!exit.succeeded()
                || new LiveFiles(file.client(), folder).find(file.role()).isEmpty()) {
            return new Restored.Outcome(
                    place,
                    Restored.Fate.FAILED,
                    Text.line(exit.complaint(), 1000) + ". The file stays, so that you can run that command yourself.");
        }
        Disk.delete(place);
        return new Restored.Outcome(
                Extraction.databaseOf(file.path()).orElseThrow().in(folder),
                Restored.Fate.RESTORED,
                file.role().stem() + " was imported by " + file.client().title());
    }

    private static Optional<String> commandFor(Host host, ArchivedFile file, Path folder) {
        return file.client()
                .restorer()
                .filter(restorer -> Extraction.databaseOf(file.path()).isPresent())
                .flatMap(restorer ->
                        restorer.importCommand(file.role(), pathFor(file).in(folder), folder, host));
    }

    private static RelativePath pathFor(ArchivedFile file) {
        return new RelativePath(FOLDER + file.role().stem() + ".json");
    }
}
