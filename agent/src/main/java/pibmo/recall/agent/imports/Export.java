package pibmo.recall.agent.imports;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import pibmo.recall.agent.disk.Disk;
import pibmo.recall.agent.disk.DiskException;
import pibmo.recall.agent.disk.FileStat;
import pibmo.recall.agent.disk.NameBytes;
import pibmo.recall.agent.store.DiskSpaceGuard;

/**
 * Finds the conversations and attachments in what the user has named: zips, zips in zips, folders and plain files. It
 * lists nothing else, which is how account details and login history stay out.
 */
public final class Export implements AutoCloseable {
    private enum Kind {
        CONVERSATIONS,
        ATTACHMENT,
        NAMES
    }

    private record Found(Kind kind, ExportFile file) {}

    private final List<ExportFormat> formats;
    private final Path temporary;
    private final BiConsumer<Path, String> fail;
    private final List<Found> found = new ArrayList<>();
    private final List<ZipFile> open = new ArrayList<>();
    private int filesInFolders;

    /**
     * Starts with no files.
     *
     * @param temporary the folder for a zip that lies in another, and for a large conversation
     * @param fail hears of each part that cannot be read. The others are still listed
     */
    public Export(List<ExportFormat> formats, Path temporary, BiConsumer<Path, String> fail) {
        this.formats = formats;
        this.temporary = temporary;
        this.fail = fail;
    }

    /** Tells whether there was anything to import at this path. */
    public boolean add(Path named) {
        int before = found.size();
        try {
            FileStat stat = FileStat.ofTarget(named);
            if (stat.isFolder()) {
                addFolder(named, named);
            } else if (stat.isRegular()) {
                addFile(named, named, stat);
            } else {
                fail.accept(
                        named,
                        "cannot import " + NameBytes.textOf(named)
                                + ": it is not a file or a folder. Save the export to a file, and name that.");
            }
        } catch (IOException e) {
            fail.accept(named, BadExport.describe(NameBytes.textOf(named), e));
        }
        return found.size() > before;
    }

    public List<ExportFile> conversations() {
        return all(Kind.CONVERSATIONS);
    }

    public List<ExportFile> attachments() {
        return all(Kind.ATTACHMENT);
    }

    /** See {@link ExportFormat.Attachments#namesFile}. */
    public List<ExportFile> nameLists() {
        return all(Kind.NAMES);
    }

    public List<ExportFormat> formats() {
        return formats;
    }

    public ConversationReader read(ExportFile conversations) throws IOException {
        return new ConversationReader(conversations.bytes().open(), formats, temporary);
    }

    @Override
    public void close() {
        open.forEach(Export::release);
    }

    private List<ExportFile> all(Kind kind) {
        return found.stream().filter(one -> one.kind == kind).map(Found::file).toList();
    }

    /** Links are passed over, since an unpacked zip may have left one that leads to any file. */
    private void addFolder(Path origin, Path folder) throws IOException {
        for (Path entry : Disk.list(folder).stream().sorted().toList()) {
            if (++filesInFolders > ZipBudget.MOST_FILES) {
                throw BadExport.overLimit(
                        "it holds more than " + ZipBudget.MOST_FILES + " files",
                        "Name the export's own folder or zips");
            }
            try {
                if (Files.isDirectory(entry, NOFOLLOW_LINKS)) {
                    addFolder(origin, entry);
                } else if (Files.isRegularFile(entry, NOFOLLOW_LINKS)) {
                    addFile(origin, entry, FileStat.of(entry));
                }
            } catch (IOException e) {
                if (filesInFolders > ZipBudget.MOST_FILES) {
                    throw e;
                }
                fail.accept(entry, BadExport.describe(NameBytes.textOf(entry), e));
            }
        }
    }

    private void addFile(Path origin, Path path, FileStat stat) throws IOException {
        String place = NameBytes.textOf(path);
        ExportFile file =
                new ExportFile(origin, place, lastName(place), stat.size(), stat.modified(), () -> open(path));
        Optional<Kind> kind = kindOf(file);
        boolean named = path.equals(origin);
        // A zip that was uploaded stays whole, but a download may be called like an attachment.
        if ((named || !kind.equals(Optional.of(Kind.ATTACHMENT))) && isZip(file) && addZipOrNothing(file, path)) {
            return;
        }
        if (kind.isPresent()) {
            found.add(new Found(kind.get(), file));
        } else if (named && startsWithConversation(file)) {
            found.add(new Found(Kind.CONVERSATIONS, file));
        }
    }

    /** Tells whether the zip had anything. Nothing of a bomb is taken, not even what came before the limit. */
    private boolean addZipOrNothing(ExportFile file, Path path) throws IOException {
        int before = found.size();
        try {
            ZipBudget budget = new ZipBudget(file.size());
            budget.enter(1);
            addZip(file, openZip(path), budget, 1);
            return found.size() > before;
        } catch (IOException e) {
            found.subList(before, found.size()).clear();
            throw e;
        }
    }

    private void addZip(ExportFile outer, ZipFile zip, ZipBudget budget, int depth) throws IOException {
        int before = found.size();
        open.add(zip);
        budget.take(zip);
        for (ZipEntry entry : Collections.list(zip.entries())) {
            ExportFile file = new ExportFile(
                    outer.origin(),
                    outer.place() + "/" + entry.getName(),
                    lastName(entry.getName().replace('\\', '/')),
                    entry.getSize(),
                    outer.modified(),
                    () -> new ZipEntryStream(zip.getInputStream(entry), entry));
            try {
                addEntry(file, budget, depth);
            } catch (IOException e) {
                if (e instanceof BadExport bad && bad.isOverLimit()) {
                    throw e;
                }
                fail.accept(outer.origin(), BadExport.describe(file.place(), e));
            }
        }
        if (found.size() == before) {
            open.remove(zip);
            release(zip);
        }
    }

    private void addEntry(ExportFile file, ZipBudget budget, int depth) throws IOException {
        Optional<Kind> kind = kindOf(file);
        if (kind.equals(Optional.of(Kind.ATTACHMENT))) {
            found.add(new Found(Kind.ATTACHMENT, file));
        } else if (isZip(file)) {
            budget.enter(depth + 1);
            addZip(file, unpackZip(file), budget, depth + 1);
        } else if (kind.isPresent()) {
            // Rows are stored long before the end of their file, and a damaged one would stay for good.
            try (InputStream in = file.bytes().open()) {
                in.transferTo(OutputStream.nullOutputStream());
            }
            found.add(new Found(kind.get(), file));
        }
    }

    /** A zip is read from its end, so one inside another needs a file. That has no name once it is open. */
    private ZipFile unpackZip(ExportFile file) throws IOException {
        Path copy = TemporaryFile.create(temporary);
        try {
            try {
                new DiskSpaceGuard(temporary).take(file.size());
            } catch (DiskException e) {
                throw TemporaryFile.unusable(e);
            }
            try (InputStream in = file.bytes().open();
                    OutputStream out = Files.newOutputStream(copy)) {
                in.transferTo(out);
            }
            return openZip(copy);
        } finally {
            Disk.delete(copy);
        }
    }

    private Optional<Kind> kindOf(ExportFile file) {
        String name = file.name().toLowerCase(Locale.ROOT);
        if (formats.stream().anyMatch(format -> format.attachmentId(file.name()).isPresent())) {
            return Optional.of(Kind.ATTACHMENT);
        }
        if (formats.stream()
                .flatMap(format -> format.attachments().stream())
                .anyMatch(known -> known.namesFile().equals(name))) {
            return Optional.of(Kind.NAMES);
        }
        return Optional.of(Kind.CONVERSATIONS)
                .filter(kind -> name.startsWith("conversations") && name.contains(".json"));
    }

    private boolean startsWithConversation(ExportFile file) throws IOException {
        try (ConversationReader reader = read(file)) {
            return reader.advance() && reader.conversation().isPresent();
        } catch (BadExport notOne) {
            return false;
        }
    }

    private static boolean isZip(ExportFile file) throws IOException {
        try (InputStream in = file.bytes().open()) {
            return new String(in.readNBytes(4), ISO_8859_1).equals("PK\3\4");
        }
    }

    /** With a charset in which every name is valid. Entries that are marked as UTF-8 are still read as that. */
    private static ZipFile openZip(Path path) throws IOException {
        return new ZipFile(path.toFile(), ISO_8859_1);
    }

    private static InputStream open(Path path) throws DiskException {
        try {
            return Files.newInputStream(path);
        } catch (IOException e) {
            throw new DiskException("read", path, e);
        }
    }

    private static void release(ZipFile zip) {
        try {
            zip.close();
        } catch (IOException e) {
            // It was only read.
        }
    }

    private static String lastName(String path) {
        return path.substring(path.lastIndexOf('/') + 1);
    }
}
