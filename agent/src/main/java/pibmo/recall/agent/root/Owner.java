package pibmo.recall.agent.root;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import pibmo.recall.agent.disk.Disk;
import pibmo.recall.agent.disk.DiskException;
import pibmo.recall.agent.disk.FileStat;
import pibmo.recall.agent.disk.RunningHash;
import pibmo.recall.agent.json.Json;
import pibmo.recall.agent.json.JsonException;
import pibmo.recall.agent.json.JsonObject;
import pibmo.recall.host.Failure;
import pibmo.recall.host.Host;
import pibmo.recall.host.Links;
import pibmo.recall.host.ShellWord;

/**
 * Records the machine and home that write to a root, in {@code owner.json}.
 *
 * @param system a digest of the operating system's id for this installation, or empty if it has none
 * @param inode of the root's folder, which tells that very folder from a copy of it
 */
public record Owner(String system, String home, long inode) {
    /** How the machine that is running stands to a root. */
    public enum Standing {
        OWNS,
        /** It has a copy of another's root. It may add to that, but not send it on under the other's name. */
        HAS_COPY,
        /** The other may still write to this same folder. */
        SHARES
    }

    public static Standing standing(Host host, Root root, Config config) throws DiskException {
        Owner here = here(host, root);
        Owner recorded = read(root).orElse(here);
        boolean otherSystem =
                !here.system.isEmpty() && !recorded.system.isEmpty() && !here.system.equals(recorded.system);
        // A home that is no longer where it was has been moved, not doubled.
        boolean otherHome = !here.home.equals(recorded.home)
                && Files.exists(host.path(recorded.home))
                && !Links.same(host.path(recorded.home), host.requireHome());
        if (!otherSystem && !otherHome) {
            return Standing.OWNS;
        }
        // In a cloud folder, one root has another inode on each machine.
        return here.inode == recorded.inode || config.forced() ? Standing.SHARES : Standing.HAS_COPY;
    }

    /** Fails before a second machine's files could mix with the first one's. */
    public static Standing admit(Host host, Root root, Config config) throws DiskException {
        Standing standing = standing(host, root, config);
        if (standing == Standing.SHARES) {
            throw new Failure(List.of(
                    "the archive at " + root.folder() + " is written by another machine or home, as " + config.machine()
                            + ". Nothing was written.",
                    "If both use this folder, give this one an archive and a name of its own: recall install --root NEW-FOLDER",
                    "If this machine is a clone, give it a new name: " + command(root, "rename"),
                    "If it is the same machine, reinstalled: " + command(root, "claim")));
        }
        return standing;
    }

    /** The line that runs {@code recall machine} on a root. */
    public static String command(Root root, String action) {
        return "recall machine " + action + " --root " + ShellWord.quote(root.folder());
    }

    /** Makes the running machine the owner. The caller holds the root's lock. */
    public static void record(Host host, Root root) throws DiskException {
        String text = here(host, root).text();
        if (!read(root).map(Owner::text).equals(Optional.of(text))) {
            Disk.writeAtomically(file(root), text.getBytes(UTF_8));
        }
    }

    private String text() {
        return Json.pretty(
                new JsonObject().put("system", system).put("home", home).put("inode", inode));
    }

    private static Owner here(Host host, Root root) throws DiskException {
        // The id itself is confidential, and a root may be copied anywhere.
        String system = host.kernel()
                .systemId()
                .map(id -> RunningHash.digits(("pibmo.recall " + id).getBytes(UTF_8), 16))
                .orElse("");
        return new Owner(
                system,
                host.requireHome().toString(),
                FileStat.ofTarget(root.folder()).inode());
    }

    private static Optional<Owner> read(Root root) throws DiskException {
        try {
            JsonObject json = Json.parse(Disk.readSmall(file(root)).orElse(new byte[0]));
            return Optional.of(new Owner(json.text("system"), json.text("home"), json.number("inode")))
                    .filter(owner -> owner.home.startsWith("/"));
        } catch (JsonException absentOrDamaged) {
            return Optional.empty();
        }
    }

    public static Path file(Root root) {
        return root.folder().resolve("owner.json");
    }
}
