package pibmo.recall.doctor;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import pibmo.recall.agent.catalog.Version;
import pibmo.recall.agent.disk.Disk;
import pibmo.recall.agent.disk.DiskException;
import pibmo.recall.agent.disk.FileStat;
import pibmo.recall.agent.disk.NameBytes;
import pibmo.recall.agent.disk.RelativePath;
import pibmo.recall.agent.report.Formats;
import pibmo.recall.agent.root.Subtree;
import pibmo.recall.agent.stored.Form;
import pibmo.recall.agent.stored.StoredFiles;
import pibmo.recall.host.ShellWord;

/** Checks whether each recorded file is there, long enough, and open to the next append. Reads no content. */
final class StoredFilesCheck {
    private static final String ID = "stored_files";

    private StoredFilesCheck() {}

    /** Takes apart the files that had some forgotten text, and are gone. */
    static Finding judge(Subtree subtree, List<Version> versions, List<Version> removed, Remedies remedies) {
        StoredFiles files = StoredFiles.of(subtree);
        List<RelativePath> lost = new ArrayList<>();
        Optional<Path> closed = Optional.empty();
        for (Version version : versions) {
            Form form = files.formOf(version.stored()).orElse(Form.PLAIN);
            Path file = files.locate(version.stored(), form);
            try {
                Optional<Long> length = form == Form.PLAIN
                        ? FileStat.ifPresent(file).map(FileStat::size)
                        : files.headerOf(version.stored())
                                .map(header -> header.content().length());
                if (length.orElse(-1L) < version.length()) {
                    lost.add(version.stored());
                } else if (!Files.isWritable(file) || !Files.isWritable(Disk.parentOf(file))) {
                    closed = Optional.of(file);
                }
            } catch (DiskException e) {
                closed = Optional.of(file);
            }
        }
        if (closed.isPresent()) {
            String chmod = "chmod -R u+rwX " + ShellWord.quote(remedies.root().folder());
            return Finding.fail(
                    ID,
                    NameBytes.textOf(closed.get()) + " or its folder cannot be written",
                    chmod + " && " + remedies.sync());
        }
        if (!lost.isEmpty()) {
            return Finding.fail(
                    ID,
                    Formats.count(lost.size(), "stored file") + " missing or cut short, such as " + lost.get(0),
                    remedies.recall("verify", "--repair"));
        }
        return Finding.ok(
                ID,
                Formats.count(versions.size(), "file") + ", each with its recorded length"
                        + (removed.isEmpty()
                                ? ""
                                : "; " + Formats.count(removed.size(), "file")
                                        + " with forgotten text removed and no longer synced, such as "
                                        + removed.get(0).file()));
    }
}
