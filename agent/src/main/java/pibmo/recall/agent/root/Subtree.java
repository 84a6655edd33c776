package pibmo.recall.agent.root;

import java.nio.file.Path;
import pibmo.recall.agent.disk.RelativePath;

/** One machine's part of a root. It has one writer, and can be verified and restored on its own. */
public record Subtree(Path folder) {
    public static final String RAW = "raw";
    public static final String ODD = "odd";

    public Path ledger() {
        return folder.resolve("ledger");
    }

    public Path aside() {
        return folder.resolve("aside");
    }

    public Path heartbeat() {
        return folder.resolve("heartbeat.json");
    }

    public Path locate(RelativePath stored) {
        return stored.in(folder);
    }
}
