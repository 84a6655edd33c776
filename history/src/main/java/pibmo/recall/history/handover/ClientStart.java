package pibmo.recall.history.handover;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import pibmo.recall.agent.disk.Disk;
import pibmo.recall.agent.disk.DiskException;
import pibmo.recall.agent.disk.RunningHash;
import pibmo.recall.clients.api.Client;
import pibmo.recall.host.Failure;
import pibmo.recall.host.Host;
import pibmo.recall.host.Programs;
import pibmo.recall.host.ShellWord;

/**
 * Starts a client with a hand-over as its first prompt.
 *
 * @param file holds the hand-over, for the user alone
 */
public record ClientStart(Client client, Path folder, Path file, String handover) {
    /** Hand-overs repeat the archive, so they are not kept for longer than it takes to use one. */
    private static final Duration KEPT = Duration.ofDays(1);

    /** For when something is forgotten that a hand-over may hold. */
    public static void discardFiles(Host host) throws DiskException {
        for (Path file : host.home().isEmpty() ? List.<Path>of() : Disk.listIfFolder(folderOfFiles(host))) {
            Disk.delete(file);
        }
    }

    /** Writes the hand-over's file. */
    public static ClientStart prepare(Host host, Client client, Path folder, String handover) throws DiskException {
        Path files = folderOfFiles(host);
        Disk.createFolders(files);
        for (Path old : Disk.list(files)) {
            if (old.toFile().lastModified() < host.clock().instant().minus(KEPT).toEpochMilli()) {
                Disk.delete(old);
            }
        }
        byte[] bytes = handover.getBytes(UTF_8);
        Path file = files.resolve(RunningHash.digits(bytes, 8) + ".md");
        Disk.writeAtomically(file, bytes);
        return new ClientStart(client, folder, file, handover);
    }

    /** The line for a shell. */
    public String command() {
        return "cd " + ShellWord.quote(folder) + " && " + ShellWord.join(client.startCommand()) + " \"$(cat "
                + ShellWord.quote(file) + ")\"";
    }

    /** Gives the client the terminal until it ends, and returns its exit code. */
    public int run(Host host) {
        List<String> words = new ArrayList<>(client.startCommand());
        words.add(handover);
        return new Programs(host)
                .attend(words, folder)
                .orElseThrow(() -> new Failure("cannot start " + words.get(0)
                        + ", which must be on your PATH. Once it is, run:\n  " + command()));
    }

    private static Path folderOfFiles(Host host) {
        return host.cacheHome().resolve("pibmo/recall-handovers");
    }
}
