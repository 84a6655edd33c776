package pibmo.recall.agent.consolidate;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import pibmo.recall.agent.disk.Disk;
import pibmo.recall.agent.disk.DiskException;
import pibmo.recall.agent.root.Config;
import pibmo.recall.agent.root.Destinations;
import pibmo.recall.agent.root.Marker;
import pibmo.recall.agent.root.Owner;
import pibmo.recall.agent.root.Root;
import pibmo.recall.agent.root.RootSetup;
import pibmo.recall.agent.root.Subtree;
import pibmo.recall.agent.source.KnownSources;
import pibmo.recall.host.Failure;
import pibmo.recall.host.Host;
import pibmo.recall.host.Links;
import pibmo.recall.host.ShellWord;

/** Checks and prepares the folder that a consolidation is told to write to. */
public record Destination(KnownSources known, Root root, Root shared) {
    public Host host() {
        return known.host();
    }

    public boolean isTheRootItself() {
        return Links.same(root.folder(), shared.folder());
    }

    /** Writes nothing. No flag overrides these. */
    public void refuseOverlap(Config config) {
        if (isTheRootItself()) {
            return;
        }
        Optional<String> other = Links.overlap(root.folder(), shared.folder())
                ? Optional.of("the archive at " + root.folder())
                : RootSetup.sourceOverlapping(known, shared.folder(), config).map(source -> "the source " + source);
        other.ifPresent(what -> {
            throw new Failure("cannot consolidate into " + shared.folder() + ": it overlaps " + what
                    + ". Name a folder of its own.");
        });
    }

    /** Returns this machine's subtree there. A folder that is new to this root is created, and gets its marker. */
    Subtree open(Config config, Destinations memory) throws DiskException {
        refuseOverlap(config);
        if (Owner.standing(host(), root, config) != Owner.Standing.OWNS) {
            throw new Failure("this archive is a copy of one that another machine or home writes as " + config.machine()
                    + ", so nothing was sent to " + shared.folder() + ". If the other is gone for good, run \""
                    + Owner.command(root, "claim")
                    + "\". To give this machine a new name, run \"" + Owner.command(root, "rename") + "\".");
        }
        Path resolved = Links.resolve(shared.folder());
        Optional<Destinations.Known> remembered = memory.at(shared.folder()).or(() -> memory.at(resolved));
        if (!Marker.isIn(shared)) {
            if (remembered.isPresent()) {
                throw unmounted(remembered.get().folder());
            }
            if (Files.isRegularFile(resolved)) {
                throw new Failure("cannot consolidate into " + shared.folder() + ": it is a file. Name a folder.");
            }
            Disk.createFolders(resolved);
            Marker.write(shared);
        }
        if (remembered.isEmpty()) {
            Marker.makeDurable(shared);
        }
        Destinations.update(root, old -> old.using(shared.folder(), resolved));
        Subtree subtree = shared.subtree(config.machine());
        subtree.refuseLinks();
        return subtree;
    }

    /** Fails if the disk has gone since the start. */
    void requireMounted() throws DiskException {
        if (!Marker.isIn(shared)) {
            throw unmounted(shared.folder());
        }
    }

    private Failure unmounted(Path knownAs) {
        return new Failure(Marker.absence(shared)
                + ", and nothing was written there. Once it is back, the next run catches up. If the marker was deleted, or the folder"
                + " emptied on purpose, run \"recall config remove destination " + ShellWord.quote(knownAs)
                + "\" to use it as it is.");
    }
}
