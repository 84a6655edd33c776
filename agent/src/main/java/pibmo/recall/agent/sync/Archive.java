package pibmo.recall.agent.sync;

import java.time.Clock;
import pibmo.recall.agent.catalog.Catalog;
import pibmo.recall.agent.disk.FsyncPool;
import pibmo.recall.agent.ledger.Ledger;
import pibmo.recall.agent.root.Root;
import pibmo.recall.agent.root.Subtree;
import pibmo.recall.agent.store.Aside;
import pibmo.recall.agent.store.Staging;

/** Holds the parts of a root that is open for one run, under its lock. */
record Archive(
        Root root,
        Subtree subtree,
        Ledger ledger,
        Catalog catalog,
        Staging staging,
        FsyncPool fsyncs,
        Clock clock,
        RunTally tally) {
    Aside aside() {
        return new Aside(subtree, clock);
    }
}
