package pibmo.recall.launcher;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import pibmo.recall.testing.ArchiveInspector;
import pibmo.recall.testing.ScratchHome;
import pibmo.recall.testing.Trees;

/** A home that changes as the clients change theirs, by a seed. */
final class Churn {
    private static final int FILES = 120;

    private final ScratchHome home;
    private final Random random;

    Churn(ScratchHome home, Random random) {
        this.home = home;
        this.random = random;
    }

    /** Appends to, rewrites, creates and deletes files. */
    void change(int files) throws IOException {
        for (int turn = 0; turn < files; turn++) {
            int number = random.nextInt(FILES);
            String file = ".claude/projects/-p" + number % 12 + "/" + number + ".jsonl";
            byte[] bytes = new byte[1 + random.nextInt(number % 10 == 0 ? 500_000 : 10_000)];
            // Four letters, so that it packs.
            random.nextBytes(bytes);
            for (int at = 0; at < bytes.length; at++) {
                bytes[at] = (byte) ('a' + (bytes[at] & 3));
            }
            int dice = random.nextInt(10);
            if (dice == 0) {
                Files.deleteIfExists(home.path(file));
            } else if (dice < 3 || Files.notExists(home.path(file))) {
                home.write(file, bytes);
            } else {
                Files.write(home.path(file), bytes, StandardOpenOption.APPEND);
            }
        }
    }

    /** Enough for a run to sync the whole disk, rather than each file. */
    void addManySmallFiles() throws IOException {
        for (int number = 0; number < 1200; number++) {
            home.write(".claude/file-history/" + number % 30 + "/" + number, Long.toString(random.nextLong()));
        }
    }

    /** What must hold after a finished run. */
    void assertCapturedBy(ArchiveInspector archive) throws IOException {
        archive.assertSound();
        Set<String> recorded = archive.ledger().stream()
                .map(line ->
                        line.get("path").asText() + " " + line.get("sha256").asText())
                .collect(Collectors.toSet());
        for (Path file : Trees.files(home.path(".claude"))) {
            assertThat(recorded)
                    .contains(home.path(".claude").relativize(file) + " "
                            + ArchiveInspector.sha256(Files.readAllBytes(file)));
        }
    }
}
