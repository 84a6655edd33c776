package pibmo.recall.rootcheck;

import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import pibmo.recall.host.Deadline;
import pibmo.recall.host.Host;
import pibmo.recall.host.Links;
import pibmo.recall.host.Mount;
import pibmo.recall.host.Platform;

/** Tells plain local storage from cloud folders and remote mounts. Writes nothing, and outlasts a hung mount. */
public final class Guard {
    private static final Duration PATIENCE = Duration.ofSeconds(5);

    private Guard() {}

    public static Placement examine(Host host, Path path) {
        return Deadline.within(PATIENCE, () -> examineWithoutLimit(host, path)).orElseGet(() -> silent(host, path));
    }

    private static Placement examineWithoutLimit(Host host, Path path) {
        // Resolving comes first, because looking at an automounted folder is what mounts it.
        Path resolved = Links.resolve(path);
        Optional<Mount> mount = host.kernel().mounts().holding(resolved);
        List<Concern> concerns = new ArrayList<>(concernsAt(host, resolved));
        if (concerns.isEmpty()) {
            mount.flatMap(MountTypes::backingFolder).ifPresent(folder -> concerns.addAll(concernsBehind(host, folder)));
        }
        if (host.platform() == Platform.MACOS) {
            concerns.replaceAll(Concern::onMacos);
            PathNames.fencedOff(resolved, host.home().map(Links::resolve)).ifPresent(concerns::add);
        }
        return new Placement(
                path, resolved, concerns, mount.filter(MountTypes::isInMemory).isPresent());
    }

    private static List<Concern> concernsAt(Host host, Path resolved) {
        List<Concern> concerns = new ArrayList<>(PathNames.cloudNames(resolved));
        Optional<Concern> mount = mountConcern(host, resolved);
        mount.ifPresent(concerns::add);
        if (mount.isEmpty()) {
            concerns.addAll(SyncMarkers.above(host, resolved));
        }
        return concerns;
    }

    /** An encrypted or bound view is only as local as the folder that it shows. */
    private static List<Concern> concernsBehind(Host host, String folder) {
        return concernsAt(host, Links.resolve(host.path(folder))).stream()
                .map(concern -> new Concern("it is a view of " + folder + ": " + concern.reason(), concern.risks()))
                .toList();
    }

    private static Placement silent(Host host, Path path) {
        List<Concern> concerns = new ArrayList<>(PathNames.cloudNames(path));
        mountConcern(host, path).ifPresent(concerns::add);
        concerns.add(Concern.remote("its file system did not answer within " + PATIENCE.toSeconds() + " seconds"));
        return new Placement(path, path, concerns, false);
    }

    private static Optional<Concern> mountConcern(Host host, Path resolved) {
        return host.kernel().mounts().holding(resolved).flatMap(mount -> MountTypes.judge(mount, host.platform()));
    }
}
