package pibmo.recall.host;

/** Lists the systems that Recall runs on. */
public enum Platform {
    LINUX,
    WSL,
    MACOS
}
