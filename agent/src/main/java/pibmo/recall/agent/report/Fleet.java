package pibmo.recall.agent.report;

import java.nio.file.Path;
import java.time.Clock;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import pibmo.recall.agent.json.JsonObject;
import pibmo.recall.agent.root.Destinations;
import pibmo.recall.agent.root.Root;
import pibmo.recall.host.Host;

/** Lists every machine that a root knows of: those in it, and those at its last destination. */
public record Fleet(Overview root, Optional<Overview> destination, Optional<String> lastError) {
    public static Fleet of(Overview.Local local, Optional<Path> destination, Overview.Depth depth) {
        return new Fleet(
                Overview.of(local.root().folder(), Optional.of(local), Overview.Depth.HEARTBEATS),
                destination
                        .filter(folder -> !folder.equals(local.root().folder()))
                        .map(folder -> Overview.of(folder, Optional.of(local), depth)),
                Destinations.last(local.root()).map(Destinations.Known::error).filter(error -> !error.isEmpty()));
    }

    public static Fleet of(Overview.Local local, Overview.Depth depth) {
        return of(local, Destinations.last(local.root()).map(Destinations.Known::folder), depth);
    }

    /** For a consolidated root that is looked at on its own. */
    public static Fleet ofCopy(Host host, Root root) {
        return new Fleet(
                Overview.of(root.folder(), Overview.Local.of(host), Overview.Depth.HEARTBEATS),
                Optional.empty(),
                Optional.empty());
    }

    public List<Machine> machines() {
        return Machine.merge(
                Stream.concat(Stream.of(root), destination.stream()).flatMap(overview -> overview.machines().stream()));
    }

    public JsonObject addTo(JsonObject json, Clock clock) {
        return json.put(
                        "machines",
                        machines().stream()
                                .map(machine -> machine.toJson(clock))
                                .toList())
                .put(
                        "destination",
                        destination
                                .map(overview -> overview.toJson(clock).put("last_error", lastError.orElse(null)))
                                .orElse(null));
    }
}
