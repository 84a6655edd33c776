package pibmo.recall.agent.sync;

import java.time.Clock;
import java.util.Optional;
import pibmo.recall.agent.catalog.Catalog;
import pibmo.recall.agent.disk.Chunks;
import pibmo.recall.agent.disk.Cloner;
import pibmo.recall.agent.disk.FsyncPool;
import pibmo.recall.agent.ledger.Ledger;
import pibmo.recall.agent.root.Root;
import pibmo.recall.agent.root.Subtree;
import pibmo.recall.agent.store.Aside;
import pibmo.recall.agent.store.Copier;
import pibmo.recall.agent.store.Staging;
import pibmo.recall.agent.store.Unpacker;
import pibmo.recall.agent.stored.StoredFiles;
import pibmo.recall.host.Host;

/** Holds the parts of a root that is open for one run, under its lock. */
record Archive(
        Root root,
        Subtree subtree,
        Ledger ledger,
        Catalog catalog,
        Staging staging,
        FsyncPool fsyncs,
        Unpacker unpacker,
        Cloner cloner,
        Clock clock,
        RunTally tally) {
    static Archive of(Host host, Root root, Subtree subtree, Catalog catalog, FsyncPool fsyncs, RunTally tally) {
        Staging staging = new Staging(root.staging());
        return new Archive(
                root,
                subtree,
                new Ledger(subtree),
                catalog,
                staging,
                fsyncs,
                new Unpacker(subtree, staging, host),
                new Cloner(host, root.folder()),
                host.clock(),
                tally);
    }

    StoredFiles files() {
        return StoredFiles.of(subtree);
    }

    /** Copies from sources, by cloning where the file system can. */
    Copier copier(Chunks chunks) {
        return new Copier(staging, chunks, Optional.of(cloner));
    }

    Aside aside() {
        return new Aside(subtree, clock);
    }
}
