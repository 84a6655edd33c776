package pibmo.recall.memory.notes;

import pibmo.recall.agent.disk.Disk;
import pibmo.recall.agent.disk.DiskException;
import pibmo.recall.agent.disk.RelativePath;
import pibmo.recall.agent.forgotten.Forgotten;
import pibmo.recall.agent.json.JsonObject;
import pibmo.recall.agent.ledger.FileId;
import pibmo.recall.agent.report.Formats;
import pibmo.recall.agent.root.Root;
import pibmo.recall.agent.root.Subtree;
import pibmo.recall.agent.source.Journal;

/**
 * Counts what a root's journals hold, without the index.
 *
 * @param notes also those that were replaced, but not those that are forgotten
 */
public record JournalSize(long notes, long forgotten) {
    public static JournalSize of(Root root) {
        try {
            Forgotten forgotten = Forgotten.in(root);
            long notes = 0;
            for (Subtree subtree : root.subtrees()) {
                notes += Disk.listIfFolder(subtree.journal().resolve(Journal.NOTES)).stream()
                        .filter(file -> !forgotten.covers(
                                new FileId(Journal.SOURCE, RelativePath.between(subtree.journal(), file))))
                        .count();
            }
            return new JournalSize(notes, forgotten.requests().size());
        } catch (DiskException e) {
            throw e.asFailure();
        }
    }

    public String words() {
        return Formats.count(notes, "note") + " saved here"
                + (forgotten == 0 ? "" : ", and " + Formats.count(forgotten, "request") + " to forget");
    }

    public JsonObject toJson() {
        return new JsonObject().put("notes", notes).put("forgotten", forgotten);
    }
}
