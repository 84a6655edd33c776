package pibmo.recall.compatibility;

import java.nio.file.Path;
import pibmo.recall.launcher.Shell;

/** A built distribution of Recall. */
record Build(Path folder) {
    static final Build CURRENT = new Build(Shell.DISTRIBUTION);

    String launcher() {
        return folder.resolve("bin/recall").toString();
    }
}
