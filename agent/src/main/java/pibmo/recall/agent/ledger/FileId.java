package pibmo.recall.agent.ledger;

import org.jspecify.annotations.Nullable;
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

    // By hand, for the reason that RelativePath gives.
    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof FileId id && source.equals(id.source) && path.equals(id.path);
    }

    @Override
    public int hashCode() {
        return 31 * source.hashCode() + path.hashCode();
    }
}
