package pibmo.recall.host;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.BinaryOperator;

/** Lists the mounts that can be seen, oldest first. Looking a path up touches no file. */
public record MountTable(List<Mount> mounts) {
    private static final int PARENT_FIELD = 1;
    private static final int POINT_FIELD = 4;

    /** Reads the format of {@code /proc/self/mountinfo}. */
    public static MountTable fromMountInfo(String text) {
        record Child(String parent, Mount mount) {}
        List<Child> visible = new ArrayList<>();
        for (String line : text.lines().toList()) {
            List<String> fields = List.of(line.split(" ", -1));
            int dash = fields.indexOf("-");
            if (dash <= POINT_FIELD || dash + 3 >= fields.size()) {
                continue;
            }
            String parent = fields.get(PARENT_FIELD);
            Mount mount = new Mount(
                    unescape(fields.get(POINT_FIELD)),
                    fields.get(dash + 1),
                    unescape(fields.get(dash + 2)),
                    unescape(fields.get(dash + 3)));
            // A mount hides those of its siblings that lie below it.
            visible.removeIf(older ->
                    older.parent().equals(parent) && mount.holds(older.mount().point()));
            visible.add(new Child(parent, mount));
        }
        return new MountTable(visible.stream().map(Child::mount).toList());
    }

    /** The mount that holds a path whose links are resolved: the deepest, and of equals the newest. */
    public Optional<Mount> holding(Path resolved) {
        String path = resolved.toString();
        BinaryOperator<Mount> deeper = BinaryOperator.maxBy(
                Comparator.comparingInt(mount -> mount.point().length()));
        return mounts.stream().filter(mount -> mount.holds(path)).reduce((older, newer) -> deeper.apply(newer, older));
    }

    private static String unescape(String field) {
        return field.replace("\\040", " ")
                .replace("\\011", "\t")
                .replace("\\012", "\n")
                .replace("\\043", "#")
                .replace("\\134", "\\");
    }
}
