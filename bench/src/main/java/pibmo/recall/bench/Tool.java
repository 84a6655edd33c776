package pibmo.recall.bench;

import java.util.Locale;

/** Lists the programs that keep a copy of the home at {@code $COPY}, each with its default settings. */
enum Tool {
    RECALL(":", "exec \"$RECALL\" sync --root \"$COPY\""),
    RSYNC(":", "rsync -a .claude .codex \"$COPY\"; sync -f \"$COPY\""),
    RCLONE(":", "rclone copy --config /dev/null . \"$COPY\""),
    RESTIC("restic init -r \"$COPY\"", "restic backup -r \"$COPY\" .claude .codex"),
    BORG("borg init -e none \"$COPY\"", "borg create \"$COPY::{utcnow:%s.%f}\" .claude .codex");

    final String setUp;
    final String copy;

    Tool(String setUp, String copy) {
        this.setUp = setUp;
        this.copy = copy;
    }

    String id() {
        return name().toLowerCase(Locale.ROOT);
    }
}
