package pibmo.recall.agent.reader;

import java.io.IOException;
import java.nio.channels.SeekableByteChannel;
import pibmo.recall.agent.disk.Content;
import pibmo.recall.agent.disk.RelativePath;

/** Names some recorded bytes: the start of one machine's stored file. */
public record StoredContent(String machine, RelativePath stored, Content content) {
    /** Opens one copy of them. */
    @FunctionalInterface
    public interface Opener {
        SeekableByteChannel open() throws IOException;
    }

    public long length() {
        return content.length();
    }

    @Override
    public String toString() {
        return stored + " of " + machine;
    }
}
