package pibmo.recall.bench;

import java.io.IOException;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Times the scheduler's line when it has nothing to do, and a first run on a file system that clones. */
record KeepingSuites(Runner runner) {
    private static final int IDLE_RUNS = 21;
    private static final int FIRST_LINES = 2000;
    private static final String SCHEDULED = Tool.RECALL.copy + " --index --scheduled 1h";

    /** An idle run reads no transcript, so the large home's are cut short, which spares indexing 20 GB. */
    String idle(int scale) throws IOException, InterruptedException {
        new Home(runner.home, scale).generate(scale == 1 ? Long.MAX_VALUE : FIRST_LINES);
        runner.run(Tool.RECALL.copy + " --index");
        String rsync = "COPY=../rsync; " + Tool.RSYNC.copy;
        runner.run(rsync);
        for (int run = 0; run < IDLE_RUNS; run++) {
            if (run % 4 == 0) {
                // As after any run that kept something.
                runner.run("rm -f \"$COPY\"/idle.bin");
                runner.measure("the first idle run", Tool.RECALL.id(), SCHEDULED);
                runner.measure("the first idle run", Tool.RSYNC.id(), rsync);
            }
            runner.measure("further idle runs", Tool.RECALL.id(), SCHEDULED);
            runner.measure("further idle runs", Tool.RSYNC.id(), rsync);
        }
        return runner.table();
    }

    /** {@code bench/run} has put the home and the copies on one XFS. */
    String clones(int rounds) throws IOException, InterruptedException {
        new Home(runner.home, 1).generate();
        String used = "sync -f .; df -B1 --output=used . | tail -n 1 | tr -d ' '";
        Map<Tool, Long> room = new EnumMap<>(Tool.class);
        for (int round = 0; round < rounds; round++) {
            for (Tool tool : List.of(Tool.RECALL, Tool.RSYNC)) {
                // XFS frees a deleted file's blocks in the background.
                long before =
                        runner.number("rm -rf \"$COPY\"; find . -type f -exec cat {} + >/dev/null; sleep 2; " + used);
                runner.measure("first run", tool.id(), tool.copy);
                room.put(tool, runner.number(used) - before);
            }
        }
        long own = room.getOrDefault(Tool.RECALL, 0L);
        long peer = room.getOrDefault(Tool.RSYNC, 0L);
        return runner.table()
                + String.format(
                        Locale.ROOT,
                        "%nThe archive took %.0f MB of the disk, which is %.1f%% of rsync's %.0f MB.%n",
                        own / 1e6,
                        100.0 * own / peer,
                        peer / 1e6);
    }
}
