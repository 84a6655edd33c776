package pibmo.recall.testing;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.github.luben.zstd.ZstdInputStream;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.URI;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.stream.Stream;

/** Reads a stored file in any of its forms from {@code docs/format.md} alone, with none of Recall's code. */
public record PackedFormat(Path subtree) {
    private static final int MIB = 1024 * 1024;

    /** The form that counts, or the plain path if there is none. */
    public Path placeOf(Path plain) {
        if (Files.exists(plain)) {
            return plain;
        }
        String packed = subtree.resolve("packed")
                .resolve(subtree.relativize(plain))
                .toUri()
                .toString();
        return Stream.of(".zst", ".patch")
                .map(ending -> Path.of(URI.create(packed + ending)))
                .filter(Files::exists)
                .findFirst()
                .orElse(plain);
    }

    public byte[] read(Path plain) throws IOException {
        Path place = placeOf(plain);
        byte[] file = Files.readAllBytes(place);
        if (place.equals(plain)) {
            return file;
        }
        JsonNode header = headerOf(file);
        if (!header.has("base")) {
            return decode(file, 0, file.length, new byte[0]);
        }
        byte[] base = read(plain.resolveSibling(header.get("base").asText()));
        int baseLength = header.get("base_length").asInt();
        ByteBuffer bytes = ByteBuffer.wrap(file).order(ByteOrder.LITTLE_ENDIAN);
        int frames = bytes.getInt(file.length - 9);
        ByteArrayOutputStream content = new ByteArrayOutputStream();
        for (int frame = 0, offset = 0; frame < frames; frame++) {
            int size = bytes.getInt(file.length - 9 - 8 * (frames - frame));
            int end = Math.min(baseLength, content.size() + 6 * MIB);
            byte[] window = Arrays.copyOfRange(base, Math.min(end, Math.max(0, content.size() - 2 * MIB)), end);
            content.writeBytes(decode(file, offset, size, window));
            offset += size;
        }
        return content.toByteArray();
    }

    /** How many patches are decoded to read the file. */
    public int chainOf(Path plain) throws IOException {
        Path place = placeOf(plain);
        return place.toString().endsWith(".patch")
                ? 1
                        + chainOf(plain.resolveSibling(
                                headerOf(Files.readAllBytes(place)).get("base").asText()))
                : 0;
    }

    private static JsonNode headerOf(byte[] file) throws IOException {
        return new ObjectMapper()
                .readTree(
                        file,
                        8,
                        ByteBuffer.wrap(file).order(ByteOrder.LITTLE_ENDIAN).getInt(4));
    }

    private static byte[] decode(byte[] file, int offset, int size, byte[] window) throws IOException {
        try (ZstdInputStream in = new ZstdInputStream(new ByteArrayInputStream(file, offset, size))) {
            return (window.length == 0 ? in : in.setDict(window)).readAllBytes();
        }
    }
}
