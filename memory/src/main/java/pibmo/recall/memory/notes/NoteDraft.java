package pibmo.recall.memory.notes;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;
import pibmo.recall.host.Failure;
import pibmo.recall.transcript.Text;
import pibmo.recall.transcript.secrets.Secrets;

/**
 * Holds a note as someone has given it, tidied and checked.
 *
 * @param title empty to take the start of the text
 * @param replaces the ref of the note that it supersedes, or empty
 * @param folder any folder of its project, or nothing for a note that holds everywhere
 */
public record NoteDraft(
        String text,
        String title,
        List<String> tags,
        List<String> sources,
        String replaces,
        Optional<Path> folder,
        String origin) {
    public static final int MOST_BYTES = 1024 * 1024;

    private static final int LONGEST_TITLE = 200;
    private static final int MOST_LISTED = 50;

    public NoteDraft {
        if (text.getBytes(UTF_8).length > MOST_BYTES) {
            throw refusal("the note is longer than 1 MiB. Save the finding, and name the file that has the rest.");
        }
        text = text.replace("\uFEFF", "").replace("\r\n", "\n").strip();
        title = title.strip().replaceAll("\\s+", " ");
        tags = tags.stream()
                .flatMap(given -> Stream.of(given.split(",", -1)))
                .map(tag -> tag.strip().replaceFirst("^#", "").toLowerCase(Locale.ROOT))
                .filter(tag -> !tag.isEmpty())
                .distinct()
                .sorted()
                .toList();
        if (Text.clean(text).isBlank()) {
            throw refusal("the note has no text. Give it as an argument, or on standard input after \"-\".");
        }
        if (title.length() > LONGEST_TITLE || tags.stream().anyMatch(tag -> tag.length() > LONGEST_TITLE)) {
            throw refusal("a title or a tag may have " + LONGEST_TITLE + " characters. Put the rest into the text.");
        }
        if (tags.size() > MOST_LISTED || sources.size() > MOST_LISTED) {
            throw refusal("a note may have " + MOST_LISTED + " tags and as many refs. Give the ones that matter most.");
        }
        List<Secrets.Found> secrets = Secrets.find(String.join("\n", title, text, String.join("\n", tags)));
        if (!secrets.isEmpty()) {
            Secrets.Found first = secrets.get(0);
            throw refusal("the note holds a secret ("
                    + (first.kind().endsWith(first.name()) ? first.kind() : first.kind() + " " + first.name())
                    + "), and notes are given to models. Say where the secret is kept instead. Nothing was saved.");
        }
    }

    private static Failure refusal(String why) {
        return new Failure(Failure.Kind.USAGE, why);
    }
}
