package pibmo.recall.clients.api;

import java.nio.file.Path;

/**
 * Says why a client will not run something that Recall registered with it.
 *
 * @param advice the cause and its remedy, in whole sentences
 */
public record Obstacle(Part part, String advice) {
    public enum Part {
        HOOKS,
        SERVER
    }

    public static Obstacle toHooks(String advice) {
        return new Obstacle(Part.HOOKS, advice);
    }

    public static Obstacle toServer(String advice) {
        return new Obstacle(Part.SERVER, advice);
    }

    public static Obstacle allHooksOff(Path file) {
        return toHooks(file + " turns all hooks off. Turn them on there.");
    }
}
