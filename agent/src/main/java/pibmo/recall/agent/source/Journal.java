package pibmo.recall.agent.source;

import java.nio.file.Path;
import java.util.List;
import pibmo.recall.agent.disk.RelativePath;

/**
 * Names the source that holds what the user and agents tell Recall. It has no folder to walk: each entry is a small file
 * that is handed to the archive once, and never changes.
 */
public final class Journal {
    /** No source of the user's can have this name. */
    public static final String SOURCE = "_journal";

    /** What the ledger and the output have in the place of a client. */
    public static final String CLIENT = "note";

    /** The folders for the kinds of entry. */
    public static final String NOTES = "notes";

    public static final String REPOSITORIES = "repositories";
    public static final String FORGOTTEN = "forgotten";

    private Journal() {}

    public static RelativePath pathOf(String kind, String id) {
        return new RelativePath(kind + "/" + id + ".jsonl");
    }

    public static Source sourceIn(Path root) {
        SourceLayout none = new SourceLayout(CLIENT, List.of(), "", List.of(), List.of(), List.of(), path -> path);
        return new Source(SOURCE, CLIENT, root.resolve("held"), none, false);
    }
}
