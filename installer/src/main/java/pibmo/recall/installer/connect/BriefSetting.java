package pibmo.recall.installer.connect;

import java.nio.file.Path;
import java.util.Optional;
import pibmo.recall.agent.json.JsonObject;
import pibmo.recall.host.Failure;
import pibmo.recall.host.Host;
import pibmo.recall.host.Links;

/** Tells a hook whether the conversation that starts is to get a brief. */
public final class BriefSetting {
    private static final String TRANSCRIPT = "transcript_path";

    private BriefSetting() {}

    /** Goes by the record of connections for a client whose hooks cannot hold the choice, and else by the flag. */
    public static boolean isOn(Host host, JsonObject event, boolean flag) {
        try {
            for (Connection connection : new ConnectionManager(host).connections()) {
                Optional<Path> place = placeOf(event, connection, host);
                if (place.isPresent()
                        && isInside(connection.folder(), place.get())
                        && connection.keepsBriefInRecord()) {
                    return connection.brief();
                }
            }
            return flag;
        } catch (Failure unreadable) {
            // The doctor reports the record. A conversation's start must not fail for it.
            return flag;
        }
    }

    private static Optional<Path> placeOf(JsonObject event, Connection connection, Host host) {
        if (event.get(TRANSCRIPT) instanceof String path) {
            return path.isEmpty() ? Optional.empty() : Optional.of(host.path(path));
        }
        // A client may send null for a conversation that it does not store. Its hooks inherit its variables.
        return event.names().contains(TRANSCRIPT)
                ? Optional.of(connection.client().folder(host))
                : Optional.empty();
    }

    /** Also where a folder on the way from the client's own is a link to elsewhere. */
    private static boolean isInside(Path folder, Path place) {
        return place.startsWith(folder) || place.startsWith(Links.resolve(folder)) || Links.contains(folder, place);
    }
}
