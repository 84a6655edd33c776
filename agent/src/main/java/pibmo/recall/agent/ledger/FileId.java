package pibmo.recall.agent.ledger;

import pibmo.recall.agent.disk.RelativePath;
import pibmo.recall.agent.source.SourceFile;

/** Identifies a file by its source's name and its path there. */
public record FileId(String source, RelativePath path) {
    public static FileId of(SourceFile file) {
        return new FileId(file.source().name(), file.path());
    }

    @Override
    public String toString() {
        return source + "/" + path;
    }
}
