package pibmo.recall.transcript;

import java.io.IOException;
import java.io.InputStream;

/**
 * What the start of a transcript says of its place among others. A text that does not apply is empty.
 *
 * @param id a subagent's own, for a subagent
 * @param parent the conversation or subagent that started it
 * @param base the Codex rollout that holds the earlier turns, by the last UUID in its name
 * @param baseLength the bytes of that rollout that count
 * @param spoken whether anything was said in it, as nothing is in a stub
 */
public record Heading(
        String id, String parent, String forkedFrom, String base, long baseLength, String cwd, boolean spoken) {
    private static final int LONGEST_SLUG = 200;

    /** For a file that cannot be read. */
    public static Heading guess(Format format, String path) {
        Setting setting = new Setting();
        TranscriptReader.guessFromPath(format, path, setting);
        return new Heading(
                setting.agent.isEmpty() ? setting.session : setting.agent.replaceFirst("^agent-", ""),
                setting.agent.isEmpty() ? "" : setting.session,
                "",
                "",
                0,
                "",
                true);
    }

    public static Heading read(Format format, String path, InputStream file) throws IOException {
        Heading guess = guess(format, path);
        if (format == Format.CODEX) {
            return path.endsWith(".json") ? guess : ofRollout(guess, TranscriptReader.plain(path, file));
        }
        Opening opening = new Opening(format == Format.CLAUDE && guess.parent.isEmpty() ? format.projectKey(path) : "");
        Setting setting = new Setting();
        new TranscriptReader(format, path, setting).read(file, 0, opening);
        // The rows of a branch name its origin, so the file's name is what counts for Claude.
        return new Heading(
                format == Format.GEMINI && guess.parent.isEmpty() ? setting.session : guess.id,
                guess.parent.isEmpty() ? "" : setting.session,
                setting.forkedFrom,
                "",
                0,
                opening.cwd,
                opening.spoken);
    }

    /** The name of a project's folder under Claude's {@code projects/}. A very long one ends in a hash. */
    public static String claudeSlug(String folder) {
        String slug =
                folder.replaceAll("[^A-Za-z0-9\\x{10000}-\\x{10FFFF}]", "-").replaceAll("[^A-Za-z0-9-]", "--");
        return slug.length() <= LONGEST_SLUG
                ? slug
                : slug.substring(0, LONGEST_SLUG) + "-"
                        + Long.toString(Math.abs((long) folder.hashCode()), Character.MAX_RADIX);
    }

    private static Heading ofRollout(Heading guess, InputStream plain) throws IOException {
        try (plain) {
            Node meta = new Lines(plain, 0)
                    .next()
                    .flatMap(records -> records.stream().findFirst())
                    .orElse(Node.NOTHING)
                    .get("payload");
            Node base = meta.get("history_base");
            return new Heading(
                    guess.id,
                    CodexDialect.parentIn(meta),
                    meta.text("forked_from_id"),
                    base.text("thread_id"),
                    base.get("end_byte_offset").number(0),
                    meta.text("cwd"),
                    true);
        }
    }

    /** Reads up to the first thing that was said, and in a conversation that has moved, up to the move. */
    private static final class Opening implements TranscriptReader.Sink {
        private final String slug;
        private String cwd = "";
        private boolean spoken;

        Opening(String slug) {
            this.slug = slug;
        }

        @Override
        public boolean accept(TranscriptReader.Row row) {
            cwd = cwd.isEmpty() || row.facts().moved() || isProject(row.facts().cwd())
                    ? row.facts().cwd()
                    : cwd;
            spoken |= row.turns().stream().anyMatch(turn -> turn.role().isSearched());
            return !spoken || (!slug.isEmpty() && !isProject(cwd));
        }

        private boolean isProject(String folder) {
            return !slug.isEmpty() && Text.head(slug, LONGEST_SLUG).equals(Text.head(claudeSlug(folder), LONGEST_SLUG));
        }
    }
}
