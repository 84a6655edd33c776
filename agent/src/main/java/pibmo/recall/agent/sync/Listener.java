package pibmo.recall.agent.sync;

import pibmo.recall.agent.catalog.Count;
import pibmo.recall.agent.catalog.Problem;
import pibmo.recall.agent.ledger.FileId;
import pibmo.recall.agent.source.Rule;
import pibmo.recall.agent.source.Source;

/** Hears about a run while it goes on. */
public interface Listener {
    /** Whether it wants to hear of each excluded file, even in a run with nothing to do. */
    default boolean listsFiles() {
        return false;
    }

    default void waitingForLock() {}

    /** A client's folder is kept from this run on. */
    default void found(Source source) {}

    /** The survey is over, and this many bytes of source files will be read. */
    default void planned(long bytes) {}

    /** This many of the planned bytes are done. */
    default void reached(long bytes) {}

    /** What became of a file, or in a dry run what would. Not called for files that are as they were. */
    default void counted(Count count, FileId file, long bytes) {}

    default void excluded(FileId file, boolean wholeFolder, Rule rule) {}

    default void warned(String message) {}

    default void failed(Problem problem) {}
}
