package pibmo.recall.agent.imports;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import pibmo.recall.agent.disk.DiskException;
import pibmo.recall.host.Host;

/** Makes the private files that an import needs for a while. They lie outside the archive, since they may hold account details. */
public final class TemporaryFile {
    private TemporaryFile() {}

    /** Prefers /var/tmp, since /tmp is often kept in memory. */
    public static Path folderOn(Host host) {
        Path onDisk = Path.of("/var/tmp");
        return host.variable("TMPDIR").map(host::path).orElse(Files.isWritable(onDisk) ? onDisk : Path.of("/tmp"));
    }

    static Path create(Path folder) throws IOException {
        try {
            Path file = Files.createTempFile(folder, "recall-import-", "");
            // For Ctrl-C.
            file.toFile().deleteOnExit();
            return file;
        } catch (IOException e) {
            throw unusable(new DiskException("create a temporary file in", folder, e));
        }
    }

    static BadExport unusable(DiskException cause) {
        return new BadExport(cause.getMessage() + ". Name another folder in TMPDIR, and run the command again.", false);
    }
}
