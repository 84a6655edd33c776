package pibmo.recall.host;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Objects;
import java.util.Optional;

/** Resolves symbolic links as the kernel would, also where the path or a link's target does not exist yet. */
public final class Links {
    private static final int MOST_LINKS = 40;

    private Links() {}

    /** Where an absolute path leads, or the path itself if its links form a loop. */
    public static Path resolve(Path absolute) {
        return follow(absolute).orElseGet(absolute::normalize);
    }

    public static boolean loops(Path absolute) {
        return follow(absolute).isEmpty();
    }

    /** Whether one of the two folders lies inside the other, or they are the same. */
    public static boolean overlap(Path one, Path other) {
        return contains(one, other) || contains(other, one);
    }

    /** Whether {@code inner} is {@code outer} or lies below it, under any spelling of the two. */
    public static boolean contains(Path outer, Path inner) {
        Path folder = resolve(outer);
        for (Path ancestor = resolve(inner); ancestor != null; ancestor = ancestor.getParent()) {
            if (same(folder, ancestor)) {
                return true;
            }
        }
        return false;
    }

    /** Sees through links, bind mounts and letter case where the file system folds it. */
    public static boolean same(Path one, Path other) {
        try {
            return Files.isSameFile(one, other);
        } catch (IOException e) {
            return resolve(one).equals(resolve(other));
        }
    }

    private static Optional<Path> follow(Path absolute) {
        Path top = Objects.requireNonNull(absolute.getRoot());
        Path resolved = top;
        Deque<Path> names = new ArrayDeque<>();
        absolute.forEach(names::add);
        int followed = 0;
        while (!names.isEmpty()) {
            Path next = resolved.resolve(names.pop()).normalize();
            Optional<Path> target = targetOf(next);
            if (target.isEmpty()) {
                resolved = next;
                continue;
            }
            if (++followed > MOST_LINKS) {
                return Optional.empty();
            }
            for (int i = target.get().getNameCount() - 1; i >= 0; i--) {
                names.push(target.get().getName(i));
            }
            resolved = target.get().isAbsolute() ? top : resolved;
        }
        return Optional.of(resolved);
    }

    private static Optional<Path> targetOf(Path path) {
        try {
            return Files.isSymbolicLink(path) ? Optional.of(Files.readSymbolicLink(path)) : Optional.empty();
        } catch (IOException e) {
            return Optional.empty();
        }
    }
}
