package pibmo.recall.host;

/** The systems that Recall runs on. */
public enum Platform {
    LINUX,
    WSL,
    MACOS
}
