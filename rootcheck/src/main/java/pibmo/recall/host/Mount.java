package pibmo.recall.host;

/**
 * Describes one mounted file system.
 *
 * @param point the absolute path where it is mounted
 * @param type such as {@code ext4} or {@code fuse.rclone}
 * @param source the device, server or folder that it shows
 */
public record Mount(String point, String type, String source, String options) {
    /** The options of a macOS mount that lacks the {@code MNT_LOCAL} flag. */
    public static final String NOT_LOCAL = "not-local";

    boolean holds(String path) {
        return point.equals("/") || path.equals(point) || path.startsWith(point + "/");
    }
}
