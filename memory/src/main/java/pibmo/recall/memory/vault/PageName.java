package pibmo.recall.memory.vault;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.file.Path;
import java.util.Locale;
import java.util.stream.Stream;
import pibmo.recall.agent.json.Controls;
import pibmo.recall.host.Failure;
import pibmo.recall.transcript.Text;

/** Checks the name that a caller gives for a page, and reads the name of a page's file. */
final class PageName {
    static final String SUFFIX = ".md";

    /** Leaves room for the suffix and a draft's additions, within the 255 bytes of a file's name. */
    private static final int MOST_BYTES = 238;

    private static final int LONGEST_FROM_TITLE = 60;

    private PageName() {}

    /** Makes a name of a title's words. Combining marks stay, since many scripts write their vowels with them. */
    static String fromTitle(String title) {
        String words =
                VaultText.nfc(title.toLowerCase(Locale.ROOT)).replaceAll("(?:[^\\p{L}\\p{M}\\p{N}]\\p{M}*+)++", "-");
        String name = Text.head(words, LONGEST_FROM_TITLE).replaceAll("^-|-$", "");
        if (name.isEmpty()) {
            throw new Failure("the note's title has no word to name the page after. Give a name with --name.");
        }
        return name;
    }

    /** Returns the name in NFC, without {@code .md}. */
    static String parse(String requested) {
        String name = VaultText.nfc(VaultText.trim(requested));
        name = name.endsWith(SUFFIX) ? name.substring(0, name.length() - SUFFIX.length()) : name;
        if (name.isEmpty() || name.startsWith(".") || Stream.of("/", "\\", "..").anyMatch(name::contains)) {
            throw new Failure("a page's name must not be empty, start with a dot, or have /, \\ or .. in it."
                    + " Give a plain name, like auth-flow.");
        }
        return name;
    }

    /** Refuses a name that the format allows, but with which the index or the file system would break. */
    static void requireFitForNewPage(String name) {
        if (name.contains("]") || name.codePoints().anyMatch(Controls::isControl)) {
            throw new Failure("the index cannot link to a name with ] or a control character. Choose another name.");
        }
        if (name.getBytes(UTF_8).length > MOST_BYTES) {
            throw new Failure("its name is longer than " + MOST_BYTES + " bytes. Choose a shorter one.");
        }
    }

    static String fileNameOf(Path file) {
        return VaultText.nfc(String.valueOf(file.getFileName()));
    }

    static String of(Path file) {
        String fileName = fileNameOf(file);
        return fileName.substring(0, fileName.length() - SUFFIX.length());
    }
}
