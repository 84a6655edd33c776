package pibmo.recall.agent.root;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import pibmo.recall.agent.disk.Disk;
import pibmo.recall.agent.disk.DiskException;
import pibmo.recall.agent.source.KnownSources;
import pibmo.recall.host.Failure;
import pibmo.recall.host.Host;
import pibmo.recall.host.Links;
import pibmo.recall.rootcheck.Guard;
import pibmo.recall.rootcheck.Placement;

/** Creates a root, after the checks that are made only then. */
public final class RootSetup {
    private RootSetup() {}

    /** The settings that a new root would get. Writes nothing, and fails if there must be no root here. */
    public static Config plan(
            KnownSources known, Root root, Optional<String> machine, boolean force, Consumer<String> warn) {
        Host host = known.host();
        Placement placement = admit(host, root, force);
        Config config = Config.fresh(
                        machine.orElseGet(() -> MachineName.make(host.kernel().hostname())), !placement.isLocal())
                .withUsualSources(known);
        refuseOverlap(known, root, config);
        refuseOccupied(root, force);
        warnAbout(placement, warn);
        return config;
    }

    /** The guard for a root that exists already, which may have been moved since. Tells whether it takes force. */
    public static boolean recheck(KnownSources known, Root root, boolean force, Consumer<String> warn) {
        Config config = ConfigFile.read(root);
        Placement placement = admit(known.host(), root, force || config.forced());
        refuseOverlap(known, root, config);
        warnAbout(placement, warn);
        return !placement.isLocal();
    }

    /** Makes a root that exists private again, and remembers if it is used against the guard's advice. */
    public static void renew(Root root, boolean forced) throws DiskException {
        Disk.makePrivate(root.folder());
        ConfigFile.update(root, config -> forced ? config.markedForced() : config);
    }

    /** Tells whether it was this call that created the root, since several first runs may start at once. */
    public static boolean create(Root root, Config config) throws DiskException {
        Disk.createFolders(Links.resolve(root.folder()));
        Disk.syncAncestors(Links.resolve(root.folder()));
        try (Lock lock = ConfigFile.lock(root)) {
            if (root.isInitialised()) {
                return false;
            }
            Disk.makePrivate(root.folder());
            ConfigFile.write(root, config);
            return true;
        }
    }

    /** The error for a folder that has machines but no settings. */
    static Optional<Failure> lostConfig(Root root) {
        if (Files.exists(Marker.file(root)) && !Files.exists(root.database())) {
            return Optional.of(
                    new Failure(root.folder() + " is a destination, which can be read but not synced into. Nothing was"
                            + " changed. To send this machine's archive there, use --consolidate instead of --root."));
        }
        List<String> machines;
        try {
            machines = visibleNames(root.machines());
        } catch (DiskException noMachines) {
            return Optional.empty();
        }
        return Optional.of(new Failure(List.of(
                root.folder() + " holds machines/ but no config.json, so it is not a working local root."
                        + " Nothing was changed.",
                "If it is a copy or a destination, name another folder with --root.",
                "If it is this machine's archive, put config.json back, or write this line into it and add your"
                        + " exclusions again:",
                "  " + ConfigFile.minimal(root, machines.size() == 1 ? machines.get(0) : "THIS-MACHINES-FOLDER"))));
    }

    private static Placement admit(Host host, Root root, boolean force) {
        Placement placement = Guard.examine(host, root.folder());
        if (!placement.isLocal() && !force) {
            throw new Failure(placement.refusal());
        }
        return placement;
    }

    private static void warnAbout(Placement placement, Consumer<String> warn) {
        if (!placement.isLocal()) {
            placement.forcedAcceptance().forEach(warn);
        }
        if (placement.inMemory()) {
            warn.accept(placement.path() + " is kept in memory (tmpfs), so the archive will not outlive a reboot."
                    + " Name a folder on a disk with --root.");
        }
    }

    /** A source that a root must not be put in or around, if there is one. */
    public static Optional<Path> sourceOverlapping(KnownSources known, Path folder, Config config) {
        Host host = known.host();
        List<Path> sources = new ArrayList<>();
        config.withUsualSources(known).sources().stream()
                .filter(SourceSetting::enabled)
                .forEach(source -> sources.add(source.location(host)));
        known.specs().stream()
                .filter(spec -> !spec.variable().isEmpty())
                .map(spec -> host.path(spec.folder()))
                .filter(moved -> !Links.contains(moved, host.requireHome()))
                .forEach(sources::add);
        return sources.stream().filter(source -> Links.overlap(source, folder)).findFirst();
    }

    private static void refuseOverlap(KnownSources known, Root root, Config config) {
        sourceOverlapping(known, root.folder(), config).ifPresent(source -> {
            throw new Failure("cannot keep the archive at " + root.folder() + ": it overlaps the source " + source
                    + ", and --force does not change that. Name a folder of its own with --root.");
        });
    }

    private static void refuseOccupied(Root root, boolean force) {
        List<String> names;
        try {
            names = new ArrayList<>(Files.exists(root.folder()) ? visibleNames(root.folder()) : List.of());
        } catch (DiskException e) {
            throw new Failure(
                    "cannot keep the archive at " + root.folder() + ": " + e.reason()
                            + ". Name a folder of yours with --root.",
                    e);
        }
        // What an interrupted creation leaves, or another that is under way.
        Stream.of(root.configLock(), Disk.draftOf(root.configFile()))
                .forEach(ours -> names.remove(String.valueOf(ours.getFileName())));
        if (names.isEmpty() || root.isInitialised()) {
            return;
        }
        boolean clash = Stream.of(root.machines(), Marker.file(root), root.database(), root.staging())
                .anyMatch(Files::exists);
        if (clash || !force) {
            throw lostConfig(root)
                    .orElseGet(() -> new Failure(root.folder() + " is not an archive, and holds other files ("
                            + names.get(0) + "). Name an empty or a new folder with --root"
                            + (clash ? "." : ", or add --force.")));
        }
    }

    private static List<String> visibleNames(Path folder) throws DiskException {
        return Disk.list(folder).stream()
                .map(entry -> String.valueOf(entry.getFileName()))
                .filter(name -> !name.startsWith(".") && !name.equals("lost+found"))
                .toList();
    }
}
