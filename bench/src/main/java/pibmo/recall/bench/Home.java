package pibmo.recall.bench;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.concurrent.Callable;
import java.util.stream.IntStream;

/**
 * Generates a home folder from a seed. At scale 1 it is 2 GB in 10,000 files: 3,000 transcripts, three of them of 80
 * MB, and small files.
 */
final class Home {
    private static final int TRANSCRIPTS = 3000;
    private static final int SMALL_FILES = 7000;
    private static final int GIANTS = 3;
    private static final long GIANT_BYTES = 80_000_000;
    private static final long OTHER_TRANSCRIPT_BYTES = 1_690_000_000;
    private static final double SIGMA = 1.4;

    private final Path folder;
    private final int scale;
    private final Map<Path, Long> grown = new HashMap<>();
    private final List<Path> added = new ArrayList<>();
    private int hours;

    Home(Path folder, int scale) {
        this.folder = folder;
        this.scale = scale;
    }

    Path folder() {
        return folder;
    }

    void generate() {
        generate(Long.MAX_VALUE);
    }

    /** Takes the length at which a transcript ends, for work that depends on the number of files alone. */
    void generate(long longest) {
        double[] weights = new double[TRANSCRIPTS * scale];
        Arrays.setAll(
                weights,
                number -> isGiant(number)
                        ? 0
                        : Math.exp(SIGMA * Math.min(3, new SplittableRandom(-number).nextGaussian())));
        double unit =
                (double) OTHER_TRANSCRIPT_BYTES * scale / Arrays.stream(weights).sum();
        IntStream.range(0, weights.length).parallel().forEach(number -> {
            Transcript transcript = transcript(number);
            write(() -> transcript.append(
                    folder.resolve(transcript.path()),
                    Math.min(longest, isGiant(number) ? GIANT_BYTES : 1 + (long) (weights[number] * unit))));
        });
        IntStream.range(0, SMALL_FILES * scale).parallel().forEach(number -> write(() -> smallFile(number)));
    }

    /** 20 transcripts grow, the three largest among them, and there are 50 new files. Returns the new bytes. */
    long busyHour() throws IOException {
        hours++;
        long bytes = 0;
        for (int turn = 0; turn < 20; turn++) {
            Path file = folder.resolve(transcript(turn < GIANTS ? turn : GIANTS * scale + hours * 20 + turn)
                    .path());
            grown.putIfAbsent(file, Files.size(file));
            bytes += new Transcript(
                            new SplittableRandom(hours * 100L + turn),
                            file.toString().contains(".codex"))
                    .append(file, 200_000);
        }
        for (int number = 0; number < 50; number++) {
            Path file = smallFile(SMALL_FILES * scale + hours * 50 + number);
            added.add(file);
            bytes += Files.size(file);
        }
        return bytes;
    }

    /** Takes back the busy hours, so that each tool meets the same ones. */
    void reset() throws IOException {
        for (Map.Entry<Path, Long> file : grown.entrySet()) {
            try (FileChannel channel = FileChannel.open(file.getKey(), StandardOpenOption.WRITE)) {
                channel.truncate(file.getValue());
            }
        }
        for (Path file : added) {
            Files.delete(file);
        }
        grown.clear();
        added.clear();
        hours = 0;
    }

    private boolean isGiant(int number) {
        return number < GIANTS * scale;
    }

    private static Transcript transcript(int number) {
        return new Transcript(new SplittableRandom(1_000_000L + number), number % 3 == 2);
    }

    /** Seven to a conversation, as copies of edited files, large tool results, and task lists. */
    private Path smallFile(int number) throws IOException {
        SplittableRandom random = new SplittableRandom(5_000_000L + number);
        Prose prose = new Prose(random);
        Transcript owner = transcript(number / 7 * 3);
        String name = prose.uuid().substring(24);
        Path file = folder.resolve(
                switch (number % 7) {
                    case 0 -> owner.path().replace(".jsonl", "/tool-results/" + name + ".txt");
                    case 1 -> ".claude/todos/" + owner.id() + "-agent-" + name + ".json";
                    default -> ".claude/file-history/" + owner.id() + "/" + name + "@v1";
                });
        Files.createDirectories(file.getParent());
        return Files.writeString(
                file,
                prose.output((int) (5000 * Math.exp(random.nextGaussian()))).replace("\\n", "\n"));
    }

    private static void write(Callable<?> work) {
        try {
            work.call();
        } catch (Exception e) {
            throw new IllegalStateException("cannot generate the home", e);
        }
    }
}
