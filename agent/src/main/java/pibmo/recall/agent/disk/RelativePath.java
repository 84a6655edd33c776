package pibmo.recall.agent.disk;

import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Holds a path below some folder, which never leads out of it and keeps its bytes exactly.
 *
 * @param text the names joined by {@code /}; see {@link NameBytes} for bytes that are not UTF-8
 */
public record RelativePath(String text) implements Comparable<RelativePath> {
    public RelativePath {
        if (text.indexOf(0) >= 0 || !hasOnlyPlainNames(text)) {
            throw new IllegalArgumentException("not a plain relative path: " + text);
        }
    }

    private static boolean hasOnlyPlainNames(String text) {
        for (int start = 0, end; start <= text.length(); start = end + 1) {
            end = text.indexOf('/', start);
            end = end < 0 ? text.length() : end;
            // The names "", "." and ".." are the prefixes of "..".
            if (end - start <= 2 && text.regionMatches(start, "..", 0, end - start)) {
                return false;
            }
        }
        return true;
    }

    public static RelativePath fromBytes(byte[] bytes) {
        return new RelativePath(NameBytes.decode(bytes));
    }

    public static RelativePath between(Path folder, Path file) {
        return new RelativePath(NameBytes.textOf(folder.relativize(file)));
    }

    public byte[] bytes() {
        return NameBytes.encode(text);
    }

    public Path in(Path folder) {
        return folder.resolve(NameBytes.relativePathOf(text, folder.getFileSystem()));
    }

    public List<String> names() {
        return List.of(text.split("/", -1));
    }

    public String name() {
        return text.substring(text.lastIndexOf('/') + 1);
    }

    public RelativePath withName(String name) {
        return new RelativePath(text.substring(0, text.lastIndexOf('/') + 1) + name);
    }

    @Override
    public int compareTo(RelativePath other) {
        return text.compareTo(other.text);
    }

    // By hand, since Java takes tens of milliseconds to make a record's own at their first use.
    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof RelativePath path && text.equals(path.text);
    }

    @Override
    public int hashCode() {
        return text.hashCode();
    }

    @Override
    public String toString() {
        return text;
    }
}
