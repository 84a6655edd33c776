package pibmo.recall.agent.catalog;

import java.time.Instant;
import pibmo.recall.agent.disk.Content;
import pibmo.recall.agent.disk.RelativePath;
import pibmo.recall.agent.ledger.FileId;

/** Describes one stored file, with all of it that the ledger records. No version of a file is a prefix of another. */
public record Version(FileId file, RelativePath stored, Content content, boolean snapshot, Instant created) {
    public long length() {
        return content.length();
    }
}
