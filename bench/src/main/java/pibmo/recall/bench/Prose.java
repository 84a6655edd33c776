package pibmo.recall.bench;

import java.util.ArrayList;
import java.util.Base64;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.UUID;

/**
 * Generates seeded text with the word frequencies of a language, so that it compresses and indexes about as transcripts
 * do.
 */
final class Prose {
    private static final int WORDS = 60_000;
    private static final String[] VOCABULARY = vocabulary();
    private static final String[] GLUE = {" ", " ", " ", " ", ".", "(", ") ", "_", "/", " = ", ", ", ";\\n    "};

    private final SplittableRandom random;

    Prose(SplittableRandom random) {
        this.random = random;
    }

    /** The word of a rank: 0 is the most common. */
    static String word(int rank) {
        return VOCABULARY[rank];
    }

    /** Already escaped for a JSON string. */
    String sentences(int length) {
        return text(length, 1);
    }

    /** Like source code and logs, in which lines recur. Already escaped for a JSON string. */
    String output(int length) {
        StringBuilder text = new StringBuilder();
        List<String> lines = new ArrayList<>();
        while (text.length() < length) {
            boolean again = !lines.isEmpty() && random.nextInt(3) == 0;
            String line = again ? lines.get(random.nextInt(lines.size())) : text(20 + random.nextInt(60), GLUE.length);
            lines.add(line);
            text.append(lines.size()).append("\\t").append(line).append("\\n");
        }
        return text.toString();
    }

    String base64(int length) {
        byte[] bytes = new byte[length * 3 / 4];
        random.nextBytes(bytes);
        return Base64.getEncoder().encodeToString(bytes);
    }

    String uuid() {
        return new UUID(random.nextLong(), random.nextLong()).toString();
    }

    private String text(int length, int glues) {
        StringBuilder text = new StringBuilder();
        while (text.length() < length) {
            // Uniform in the logarithm of the rank, which is Zipf's law.
            text.append(VOCABULARY[(int) Math.pow(WORDS, random.nextDouble()) - 1])
                    .append(GLUE[random.nextInt(glues)]);
        }
        return text.toString();
    }

    private static String[] vocabulary() {
        SplittableRandom random = new SplittableRandom(0);
        Set<String> words = new LinkedHashSet<>();
        while (words.size() < WORDS) {
            StringBuilder word = new StringBuilder();
            for (int syllables = 1 + Integer.toString(words.size()).length() / 2 + random.nextInt(2);
                    syllables > 0;
                    syllables--) {
                word.append("bcdfghklmnprstvw".charAt(random.nextInt(16))).append("aeiou".charAt(random.nextInt(5)));
            }
            words.add(word.toString());
        }
        return words.toArray(String[]::new);
    }
}
