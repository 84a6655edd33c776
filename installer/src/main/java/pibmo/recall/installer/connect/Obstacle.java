package pibmo.recall.installer.connect;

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

    static Obstacle toHooks(String advice) {
        return new Obstacle(Part.HOOKS, advice);
    }
}
