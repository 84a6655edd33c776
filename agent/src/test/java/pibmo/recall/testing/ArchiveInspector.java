package pibmo.recall.testing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.zip.CRC32;

/** Reads an archive from {@code docs/format.md} alone, with none of Recall's code, and checks its invariants. */
public record ArchiveInspector(Path root, Optional<String> machine) {
    private static final ObjectMapper JSON = new ObjectMapper();

    /** For a local root, whose settings name the machine. */
    public ArchiveInspector(Path root) {
        this(root, Optional.empty());
    }

    /** This machine's subtree in another root. */
    public ArchiveInspector copyIn(Path other) throws IOException {
        return new ArchiveInspector(other, Optional.of(subtree().getFileName().toString()));
    }

    public static String sha256(byte[] bytes) {
        try {
            return HexFormat.of().formatHex(MessageDigest.getInstance("SHA-256").digest(bytes));
        } catch (NoSuchAlgorithmException e) {
            throw new AssertionError(e);
        }
    }

    /** A ledger line that ends in the right checksum, whether or not it had one. */
    public static String withChecksum(String line) {
        String fields = line.replaceFirst("(,\"crc32\":\"[0-9a-f]{8}\")?}\\s*$", "");
        CRC32 checksum = new CRC32();
        checksum.update(fields.getBytes(UTF_8));
        return fields + ",\"crc32\":\"%08x\"}".formatted(checksum.getValue());
    }

    public static boolean isPrefix(byte[] part, byte[] whole) {
        return part.length <= whole.length && Arrays.equals(part, 0, part.length, whole, 0, part.length);
    }

    public Path subtree() throws IOException {
        if (machine.isPresent()) {
            return root.resolve("machines").resolve(machine.get());
        }
        return root.resolve("machines")
                .resolve(JSON.readTree(root.resolve("config.json").toFile())
                        .get("machine")
                        .asText());
    }

    public Path raw(String relative) throws IOException {
        return Trees.resolve(subtree().resolve("raw"), relative);
    }

    public JsonNode heartbeat() throws IOException {
        return JSON.readTree(subtree().resolve("heartbeat.json").toFile());
    }

    public List<Path> ledgerFiles() throws IOException {
        return Trees.files(subtree().resolve("ledger"));
    }

    public List<JsonNode> ledger() throws IOException {
        List<JsonNode> lines = new ArrayList<>();
        for (Path file : ledgerFiles()) {
            for (String line : new String(Files.readAllBytes(file), UTF_8).split("[\n\0]")) {
                try {
                    if (line.equals(withChecksum(line))) {
                        lines.add(JSON.readTree(line));
                    }
                } catch (JsonProcessingException torn) {
                    // The format says to ignore it.
                }
            }
        }
        return lines;
    }

    /** The lines about a file, which is named like {@code claude/history.jsonl}. */
    public List<JsonNode> linesAbout(String file) throws IOException {
        return ledger().stream().filter(line -> nameOf(line).equals(file)).toList();
    }

    public List<String> actions(String file) throws IOException {
        return linesAbout(file).stream()
                .map(line -> line.get("action").asText())
                .toList();
    }

    /** The stored files of a source file, oldest first. */
    public List<Path> versions(String file) throws IOException {
        Path subtree = subtree();
        return linesAbout(file).stream()
                .filter(line -> line.has("stored"))
                .map(line -> stored(subtree, line))
                .distinct()
                .toList();
    }

    public List<String> texts(String file) throws IOException {
        List<String> texts = new ArrayList<>();
        for (Path version : versions(file)) {
            texts.add(new String(read(version), UTF_8));
        }
        return texts;
    }

    /** Whether some ledger line gives back exactly this state of the file. */
    public boolean canReadBack(String file, byte[] state) throws IOException {
        for (JsonNode line : linesAbout(file)) {
            if (line.path("length").asLong(-1) == state.length
                    && Files.exists(placeOf(stored(subtree(), line)))
                    && isPrefix(state, read(stored(subtree(), line)))) {
                return true;
            }
        }
        return false;
    }

    /** Takes a stored file's plain path, whatever its form. */
    public byte[] read(Path stored) throws IOException {
        return new PackedFormat(subtree()).read(stored);
    }

    /** Where the form that counts lies. */
    public Path placeOf(Path stored) throws IOException {
        return new PackedFormat(subtree()).placeOf(stored);
    }

    public List<Path> packedFiles() throws IOException {
        return Trees.files(subtree().resolve("packed"));
    }

    public int format() throws IOException {
        return JSON.readTree(root.resolve("config.json").toFile()).get("format").asInt();
    }

    /** The plain ones. */
    public List<Path> storedFiles() throws IOException {
        List<Path> files = new ArrayList<>(Trees.files(subtree().resolve("raw")));
        files.addAll(Trees.files(subtree().resolve("odd")));
        return files;
    }

    public List<String> aside() throws IOException {
        List<String> texts = new ArrayList<>();
        for (Path file : Trees.files(subtree().resolve("aside"))) {
            texts.add(Files.readString(file));
        }
        return texts;
    }

    /** What must hold at every instant. */
    public void assertLedgerIsTrue() throws IOException {
        Path subtree = subtree();
        PackedFormat files = new PackedFormat(subtree);
        Map<Path, List<JsonNode>> claims = new LinkedHashMap<>();
        long sequence = 0;
        for (JsonNode line : ledger()) {
            assertThat(line.get("seq").asLong()).as("order of %s", line).isGreaterThan(sequence);
            sequence = line.get("seq").asLong();
            if (line.has("stored")) {
                claims.computeIfAbsent(stored(subtree, line), path -> new ArrayList<>())
                        .add(line);
            }
        }
        String log = Files.exists(root.resolve("packed.jsonl"))
                ? new String(Files.readAllBytes(root.resolve("packed.jsonl")), UTF_8)
                : "";
        for (Map.Entry<Path, List<JsonNode>> file : claims.entrySet()) {
            byte[] bytes = files.read(file.getKey());
            for (JsonNode line : file.getValue()) {
                int length = line.get("length").asInt();
                assertThat(bytes.length).as("size behind %s", line).isGreaterThanOrEqualTo(length);
                assertThat(sha256(Arrays.copyOf(bytes, length)))
                        .as("hash of %s", line)
                        .isEqualTo(line.get("sha256").asText());
            }
            Path place = files.placeOf(file.getKey());
            if (!place.equals(file.getKey()) && machine.isEmpty()) {
                assertThat(format()).as("the format of a root with %s", place).isEqualTo(2);
                assertThat(log)
                        .as("the record of packed files")
                        .contains(JSON.writeValueAsString(
                                subtree.relativize(place).toString()));
            }
        }
    }

    /** What must hold after every finished run. */
    public void assertSound() throws IOException {
        assertLedgerIsTrue();
        Path subtree = subtree();
        Map<Path, Long> recorded = new HashMap<>();
        Map<String, Set<Path>> versions = new HashMap<>();
        for (JsonNode line : ledger()) {
            if (line.has("stored")) {
                recorded.merge(stored(subtree, line), line.get("length").asLong(), Math::max);
                versions.computeIfAbsent(nameOf(line) + line.path("path_hex").asText(), name -> new HashSet<>())
                        .add(stored(subtree, line));
            }
        }
        for (Path file : storedFiles()) {
            assertThat(recorded.get(file)).as("recorded length of %s", file).isEqualTo(Files.size(file));
        }
        for (Set<Path> siblings : versions.values()) {
            if (siblings.size() > 1) {
                assertNoneIsAPrefix(siblings);
            }
        }
        assertThat(root.resolve("staging")).doesNotExist();
        assertThat(root.resolve("packing")).doesNotExist();
        assertThat(subtree).isDirectoryNotContaining("glob:**/staging-*");
    }

    public void assertPrivate() throws IOException {
        for (Path path : Trees.all(root)) {
            assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(path)))
                    .as("mode of %s", path)
                    .isEqualTo(Files.isDirectory(path) ? "rwx------" : "rw-------");
        }
    }

    private void assertNoneIsAPrefix(Set<Path> siblings) throws IOException {
        Map<Path, byte[]> contents = new HashMap<>();
        for (Path sibling : siblings) {
            contents.put(sibling, read(sibling));
        }
        contents.forEach((one, part) -> contents.forEach((other, whole) -> {
            if (!one.equals(other) && isPrefix(part, whole)) {
                throw new AssertionError(one + " is a prefix of " + other);
            }
        }));
    }

    private static String nameOf(JsonNode line) {
        return line.get("source").asText() + "/" + line.get("path").asText();
    }

    private static Path stored(Path subtree, JsonNode line) {
        if (!line.has("stored_hex")) {
            return Trees.resolve(subtree, line.get("stored").asText());
        }
        String escaped = line.get("stored_hex").asText().replaceAll("..", "%$0").replace("%2f", "/");
        return Path.of(URI.create(subtree.toUri() + escaped));
    }
}
