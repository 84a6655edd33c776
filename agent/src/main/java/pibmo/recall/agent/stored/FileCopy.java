package pibmo.recall.agent.stored;

import java.nio.file.Path;
import pibmo.recall.agent.disk.Chunks;
import pibmo.recall.agent.disk.Content;
import pibmo.recall.agent.disk.DiskException;
import pibmo.recall.agent.disk.FileBytes;
import pibmo.recall.agent.disk.OpenFile;

/** Names a file that may hold some recorded content, and opens that content. */
public record FileCopy(Path place, Opener opener) {
    /** Opens the content. */
    @FunctionalInterface
    public interface Opener {
        FileBytes open() throws DiskException;
    }

    public static FileCopy plain(Path place) {
        return new FileCopy(place, () -> OpenFile.read(place));
    }

    public FileBytes open() throws DiskException {
        return opener.open();
    }

    /** Whether it can be read, and starts with this content. */
    public boolean holds(Content content, Chunks chunks) {
        try (FileBytes bytes = open()) {
            return chunks.startsWith(bytes, content);
        } catch (DiskException unreadable) {
            return false;
        }
    }
}
