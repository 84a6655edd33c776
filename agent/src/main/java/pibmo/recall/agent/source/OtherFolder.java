package pibmo.recall.agent.source;

import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import pibmo.recall.host.Host;

/**
 * A place besides its usual folder where a client keeps conversations without being told to.
 *
 * @param name the name that its source gets, if that is free
 * @param tail the end of its path, which is the same in every home
 * @param bases the folders that it may lie in
 */
public record OtherFolder(String name, String tail, Function<Host, List<Path>> bases) {
    public List<Path> candidates(Host host) {
        return bases.apply(host).stream()
                .distinct()
                .map(base -> base.resolve(tail))
                .toList();
    }

    /** A scheduler has no {@code XDG_CONFIG_HOME}, and some programs ignore it, so the default counts too. */
    static List<Path> configHomes(Host host) {
        return List.of(host.requireHome().resolve(".config"), host.configHome().orElseThrow());
    }

    /** Where desktop applications keep their data, on macOS and on Linux. */
    static List<Path> applicationHomes(Host host) {
        return Stream.concat(
                        Stream.of(host.requireHome().resolve("Library/Application Support")),
                        configHomes(host).stream())
                .toList();
    }
}
