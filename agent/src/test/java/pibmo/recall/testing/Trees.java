package pibmo.recall.testing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.Comparator;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Whole folders, for tests. */
public final class Trees {
    private Trees() {}

    public static List<Path> files(Path top) throws IOException {
        return all(top).stream()
                .filter(path -> Files.isRegularFile(path, NOFOLLOW_LINKS))
                .toList();
    }

    /** Differs after any write, rename or change of mode below the folder. */
    public static Map<Path, Map<String, Object>> state(Path top) throws IOException {
        Map<Path, Map<String, Object>> state = new TreeMap<>();
        for (Path path : all(top)) {
            state.put(path, Files.readAttributes(path, "unix:size,lastModifiedTime,ctime,ino,mode", NOFOLLOW_LINKS));
        }
        return state;
    }

    public static void copy(Path from, Path to) throws IOException {
        for (Path file : files(from)) {
            Path target = to.resolve(from.relativize(file));
            Files.createDirectories(target.getParent());
            Files.write(target, Files.readAllBytes(file));
        }
    }

    /** Damages a file as a failing disk does: its size and mtime stay. */
    public static void flipByte(Path file, int offset) throws IOException {
        FileTime modified = Files.getLastModifiedTime(file);
        byte[] bytes = Files.readAllBytes(file);
        bytes[offset] ^= 1;
        Files.setLastModifiedTime(Files.write(file, bytes), modified);
    }

    public static void delete(Path top) throws IOException {
        for (Path path : all(top).stream().sorted(Comparator.reverseOrder()).toList()) {
            Files.delete(path);
        }
    }

    static List<Path> all(Path top) throws IOException {
        if (!Files.exists(top, NOFOLLOW_LINKS)) {
            return List.of();
        }
        try (Stream<Path> paths = Files.walk(top)) {
            return paths.sorted().toList();
        }
    }

    /** A path with exactly the bytes of the text. Java before 20 decomposes a string's letters on macOS, but not a URI's. */
    public static Path resolve(Path folder, String relative) {
        if (relative.chars().allMatch(character -> character < 0x80)) {
            return folder.resolve(relative);
        }
        String escaped = HexFormat.of()
                .withPrefix("%")
                .formatHex(relative.getBytes(UTF_8))
                .replace("%2f", "/");
        return Path.of(URI.create(folder.toUri().toString().replaceFirst("/?$", "/") + escaped));
    }
}
