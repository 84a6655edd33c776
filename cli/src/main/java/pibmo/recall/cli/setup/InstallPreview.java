package pibmo.recall.cli.setup;

import java.util.HashMap;
import java.util.Map;
import java.util.TreeMap;
import pibmo.recall.agent.catalog.Count;
import pibmo.recall.agent.catalog.Run;
import pibmo.recall.agent.ledger.FileId;
import pibmo.recall.agent.report.Formats;
import pibmo.recall.agent.root.Root;
import pibmo.recall.agent.source.Source;
import pibmo.recall.agent.sync.Listener;
import pibmo.recall.agent.sync.Sync;
import pibmo.recall.agent.sync.SyncOptions;
import pibmo.recall.cli.command.Invocation;
import pibmo.recall.clients.Clients;
import pibmo.recall.host.ShellWord;
import pibmo.recall.installer.process.ThisProgram;

/** Prints what the first sync would keep, added up for each source. */
final class InstallPreview implements Listener {
    private final Map<String, Long> files = new TreeMap<>();
    private final Map<String, Long> bytes = new HashMap<>();

    private InstallPreview() {}

    static void show(Invocation invocation, Root root, SyncOptions dryRun) {
        InstallPreview preview = new InstallPreview();
        Run run = Sync.run(Clients.sources(invocation.host()), root, dryRun, preview)
                .run();
        invocation.document().put("bytes_to_write", run.bytesWritten());
        invocation.print("A sync would add " + Formats.size(run.bytesWritten()) + " to " + root.folder());
        preview.files.forEach((source, count) -> invocation.print("  " + source + ": "
                + (count == 0
                        ? "the conversations in its database, if any; a dry run does not measure them"
                        : Formats.count(count, "file") + ", " + Formats.size(preview.bytes.getOrDefault(source, 0L)))));
        if (run.count(Count.EXCLUDED) > 0) {
            invocation.print("It leaves out " + Formats.count(run.count(Count.EXCLUDED), "path")
                    + ", such as credentials, settings, caches and logs. To list every file, run: "
                    + ShellWord.quote(ThisProgram.launcher()) + " sync --dry-run");
        }
        run.errors().forEach(error -> invocation.terminal().warning(error.message()));
    }

    /** A new source may have nothing to copy yet. */
    @Override
    public void found(Source source) {
        files.putIfAbsent(source.name(), 0L);
    }

    @Override
    public void counted(Count count, FileId file, long size) {
        if (count == Count.COPIED || size > 0) {
            files.merge(file.source(), 1L, Long::sum);
            bytes.merge(file.source(), size, Long::sum);
        }
    }
}
