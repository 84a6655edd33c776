package pibmo.recall.agent.sync;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.FileTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import pibmo.recall.testing.ArchiveInspector;
import pibmo.recall.testing.OnALaptop;

/** Promises 1 to 3, after every step of seeded random histories. */
class RandomHistoryTest extends OnALaptop {
    private static final int STEPS = 50;
    private static final List<String> FILES = List.of(
            "claude/projects/-p/a.jsonl",
            "claude/projects/-q/a.jsonl",
            "codex/history.jsonl",
            "gemini/tmp/p/.project_root");

    private enum Step {
        GROW,
        GROW_AGAIN,
        TRUNCATE,
        REWRITE_MIDDLE_AT_SAME_SIZE_AND_MTIME,
        REPLACE,
        RETURN_TO_OLD_CONTENT,
        RENAME,
        DELETE,
        LOSE_DATABASE
    }

    private final Map<String, byte[]> live = new HashMap<>();
    private final Map<String, List<byte[]>> everHeld = new HashMap<>();
    private final Map<Path, byte[]> archivedBefore = new HashMap<>();
    private Random random;

    static LongStream seeds() {
        return LongStream.range(0, Long.getLong("recall.histories", 4));
    }

    @ParameterizedTest(name = "seed {0}")
    @MethodSource("seeds")
    void promisesHoldAfterEveryStep(long seed) throws Exception {
        random = new Random(seed * 7919);
        for (int step = 0; step < STEPS; step++) {
            for (int change = random.nextInt(3); change >= 0; change--) {
                take(Step.values()[random.nextInt(Step.values().length)], anyFile());
            }
            // Without a pause every file is too fresh for its stamp to count, and the stamps would go untested.
            if (random.nextInt(3) == 0) {
                laptop.letStatsAge();
            }
            live.forEach((file, state) ->
                    everHeld.computeIfAbsent(file, name -> new ArrayList<>()).add(state));
            assertThat(laptop.sync().run().errors()).isEmpty();

            assertNothingArchivedWasDeletedOrOverwritten();
            assertArchiveHoldsExactlyWhatTheSourcesHeld();
            archive.assertSound();
        }
    }

    private void take(Step step, String file) throws IOException {
        byte[] now = live.get(file);
        if (now == null) {
            put(file, text());
            return;
        }
        switch (step) {
            case GROW, GROW_AGAIN -> {
                byte[] more = text();
                put(
                        file,
                        ByteBuffer.allocate(now.length + more.length)
                                .put(now)
                                .put(more)
                                .array());
            }
            case TRUNCATE -> put(file, Arrays.copyOf(now, random.nextInt(now.length + 1)));
            case REWRITE_MIDDLE_AT_SAME_SIZE_AND_MTIME -> rewriteMiddle(file, now);
            case REPLACE -> put(file, text());
            case RETURN_TO_OLD_CONTENT -> {
                List<byte[]> old = everHeld.getOrDefault(file, List.of(now));
                put(file, old.get(random.nextInt(old.size())));
            }
            case RENAME -> rename(file, anyFile());
            case DELETE -> {
                laptop.delete(file);
                live.remove(file);
            }
            case LOSE_DATABASE -> Files.deleteIfExists(laptop.root.database());
        }
    }

    private void rewriteMiddle(String file, byte[] now) throws IOException {
        FileTime mtime = Files.getLastModifiedTime(laptop.home.path("." + file));
        byte[] changed = now.clone();
        if (changed.length > 0) {
            changed[changed.length / 2] ^= 3;
        }
        Files.setLastModifiedTime(put(file, changed), mtime);
    }

    private void rename(String from, String to) throws IOException {
        Path target = laptop.home.path("." + to);
        Files.createDirectories(target.getParent());
        Files.move(laptop.home.path("." + from), target, StandardCopyOption.REPLACE_EXISTING);
        live.put(to, live.remove(from));
    }

    private Path put(String file, byte[] content) throws IOException {
        live.put(file, content);
        return laptop.write(file, content);
    }

    private String anyFile() {
        return FILES.get(random.nextInt(FILES.size()));
    }

    /** Mostly a few letters out of two, so that prefixes arise by chance; sometimes more than one buffer. */
    private byte[] text() {
        byte[] text = new byte[random.nextInt(25) == 0 ? 270_000 : random.nextInt(5)];
        for (int i = 0; i < text.length; i++) {
            text[i] = (byte) ('a' + random.nextInt(2));
        }
        return text;
    }

    private void assertNothingArchivedWasDeletedOrOverwritten() throws IOException {
        for (Map.Entry<Path, byte[]> before : archivedBefore.entrySet()) {
            assertThat(ArchiveInspector.isPrefix(before.getValue(), Files.readAllBytes(before.getKey())))
                    .as("%s only grew", before.getKey())
                    .isTrue();
        }
        for (Path file : Stream.concat(archive.storedFiles().stream(), archive.ledgerFiles().stream())
                .toList()) {
            archivedBefore.put(file, Files.readAllBytes(file));
        }
    }

    private void assertArchiveHoldsExactlyWhatTheSourcesHeld() throws IOException {
        for (Map.Entry<String, List<byte[]>> history : everHeld.entrySet()) {
            String file = history.getKey();
            List<Path> versions = archive.versions(file);
            assertThat(versions.get(0)).isEqualTo(archive.raw(file));
            for (Path version : versions) {
                byte[] stored = Files.readAllBytes(version);
                assertThat(version.getParent()).isEqualTo(archive.raw(file).getParent());
                assertThat(history.getValue().stream().anyMatch(state -> Arrays.equals(state, stored)))
                        .as("%s was a state of its source", version)
                        .isTrue();
            }
            List<JsonNode> lines = archive.linesAbout(file);
            JsonNode last = lines.get(lines.size() - 1);
            assertThat(last.get("action").asText().equals("vanished")).isEqualTo(!live.containsKey(file));
            if (live.containsKey(file)) {
                assertThat(last.get("sha256").asText()).isEqualTo(ArchiveInspector.sha256(live.get(file)));
            }
        }
    }
}
