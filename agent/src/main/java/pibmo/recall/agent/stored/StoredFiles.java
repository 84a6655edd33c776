package pibmo.recall.agent.stored;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import pibmo.recall.agent.disk.Chunks;
import pibmo.recall.agent.disk.Content;
import pibmo.recall.agent.disk.Disk;
import pibmo.recall.agent.disk.DiskException;
import pibmo.recall.agent.disk.FileBytes;
import pibmo.recall.agent.disk.FileStat;
import pibmo.recall.agent.disk.OpenFile;
import pibmo.recall.agent.disk.RelativePath;
import pibmo.recall.agent.root.Subtree;

/**
 * Opens the stored files of one subtree by their stored paths, whatever form each has. It needs no lock: a file's new form
 * is in place before the old one goes. Where an interrupted run has left two forms, the first in {@link Form} counts.
 *
 * @param isCopy whether others may have written there, so that no link is followed
 */
public record StoredFiles(Subtree subtree, boolean isCopy) {
    /** The most patches that are decoded for one read. */
    public static final int LONGEST_CHAIN = 4;

    public static StoredFiles of(Subtree own) {
        return new StoredFiles(own, false);
    }

    public Path locate(RelativePath stored, Form form) {
        return subtree.locate(form.placeOf(stored));
    }

    /** The form that counts, if the file is there. */
    public Optional<Form> formOf(RelativePath stored) {
        return formsOf(stored).findFirst();
    }

    public List<Form> packedFormsOf(RelativePath stored) {
        return Form.PACKED.stream().filter(form -> isFile(locate(stored, form))).toList();
    }

    /** Whether the file is certainly not there, in any form. */
    public boolean isMissing(RelativePath stored) {
        return Files.notExists(subtree.locate(stored)) && formOf(stored).isEmpty();
    }

    /** Each form that is there. */
    public Stream<FileCopy> copies(RelativePath stored) {
        return formsOf(stored)
                .map(form -> new FileCopy(locate(stored, form), () -> {
                    try {
                        return open(stored, form, 0);
                    } catch (DiskException e) {
                        if (!e.isAbsence()) {
                            throw e;
                        }
                        return open(stored);
                    }
                }));
    }

    /** Fails with the plain file's error if it has no form. */
    public FileBytes open(RelativePath stored) throws DiskException {
        return open(stored, 0);
    }

    /** Opens the base that a header of this file names, if it names one. */
    public @Nullable FileBytes openBase(RelativePath stored, PackHeader header) throws DiskException {
        return header.base().isPresent()
                ? open(stored.withName(header.base().get().name()))
                : null;
    }

    /** Whether the file can be read, and starts with this content. */
    public boolean holds(RelativePath stored, Content content, Chunks chunks) {
        return copies(stored)
                .findFirst()
                .filter(copy -> copy.holds(content, chunks))
                .isPresent();
    }

    /** Opens a packed form of a stored file, which need not be in its place yet. */
    public PackedFile openPacked(Path file, RelativePath stored) throws DiskException {
        return openPacked(file, stored, 0);
    }

    /** Nothing unless the form that counts is a packed one with a sound header. */
    public Optional<PackHeader> headerOf(RelativePath stored) {
        Form form = formOf(stored).orElse(Form.PLAIN);
        if (form == Form.PLAIN) {
            return Optional.empty();
        }
        try (PackedFile file = openPacked(locate(stored, form), stored)) {
            return Optional.of(file.header());
        } catch (DiskException damaged) {
            return Optional.empty();
        }
    }

    /** The versions that cannot be read without what follows the first {@code kept} bytes of this one. */
    public List<RelativePath> patchesOn(RelativePath base, long kept) throws DiskException {
        return Disk.listIfFolder(Disk.parentOf(locate(base, Form.PATCH))).stream()
                .flatMap(file -> Form.packedAt(RelativePath.between(subtree.folder(), file)).stream())
                .distinct()
                .filter(other -> formOf(other).equals(Optional.of(Form.PATCH)))
                .filter(other -> headerOf(other)
                        .flatMap(PackHeader::base)
                        .filter(needed -> needed.name().equals(base.name()) && needed.length() > kept)
                        .isPresent())
                .toList();
    }

    /** The stored paths of all packed files, whether the ledger records them or not. */
    public List<RelativePath> allPacked() throws DiskException {
        return Disk.listDeep(subtree.packed()).stream()
                .filter(this::isFile)
                .flatMap(file -> Form.packedAt(RelativePath.between(subtree.folder(), file)).stream())
                .distinct()
                .toList();
    }

    /** Whether this place in the subtree has a regular file. */
    public boolean isFile(Path place) {
        return Files.isRegularFile(place, NOFOLLOW_LINKS)
                && (!isCopy
                        || Disk.foldersAbove(List.of(place), subtree.folder()).stream()
                                .noneMatch(Files::isSymbolicLink));
    }

    /** The plain form is looked for last as well, since the file may have been unpacked between two looks. */
    private Stream<Form> formsOf(RelativePath stored) {
        return Stream.of(Form.PLAIN, Form.COMPRESSED, Form.PATCH, Form.PLAIN)
                .filter(form -> isFile(locate(stored, form)))
                .distinct();
    }

    private FileBytes open(RelativePath stored, int depth) throws DiskException {
        Path plain = subtree.locate(stored);
        for (int attempt = 1; ; attempt++) {
            Optional<Form> form = formOf(stored);
            if (form.isEmpty()) {
                throw DiskException.damage(plain, "a " + FileStat.of(plain).typeName() + " has taken its place");
            }
            try {
                return open(stored, form.get(), depth);
            } catch (DiskException e) {
                // Otherwise it has changed its form since the look.
                if (!e.isAbsence() || attempt == Form.values().length) {
                    throw e;
                }
            }
        }
    }

    private FileBytes open(RelativePath stored, Form form, int depth) throws DiskException {
        Path place = locate(stored, form);
        return form == Form.PLAIN ? OpenFile.read(place) : openPacked(place, stored, depth);
    }

    private PackedFile openPacked(Path file, RelativePath stored, int depth) throws DiskException {
        return PackedFile.open(file, name -> {
            // A damaged header could lead round in a circle.
            if (depth >= 2 * LONGEST_CHAIN) {
                throw DiskException.damage(file, "its chain of patches has no end");
            }
            return open(stored.withName(name), depth + 1);
        });
    }
}
