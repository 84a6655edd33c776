package pibmo.recall.agent.imports;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.time.Instant;

/**
 * Describes one file of an export, in a folder or in a zip.
 *
 * @param origin the zip or folder that the user named, or the file itself
 * @param place where it is, for messages. No path is ever made of this
 * @param name the last part of that
 */
public record ExportFile(Path origin, String place, String name, long size, Instant modified, Opener bytes) {
    /** Reads the file from its start, as often as needed. */
    @FunctionalInterface
    public interface Opener {
        InputStream open() throws IOException;
    }
}
