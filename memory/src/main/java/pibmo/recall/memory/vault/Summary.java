package pibmo.recall.memory.vault;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Optional;
import pibmo.recall.host.Failure;

/** Brings a page's summary into the form that the index shows. */
final class Summary {
    private static final int LONGEST = 160;

    private Summary() {}

    static String of(String value) {
        String trimmed = VaultText.trim(value);
        String line = IndexFile.Row.parse(trimmed).map(IndexFile.Row::summary).orElse(trimmed);
        if (line.contains("\n") || line.contains("\r")) {
            throw new Failure("its summary has several lines. Make it one.");
        }
        String summary = VaultText.collapse(line);
        int length = VaultText.length(summary);
        if (length == 0 || length > LONGEST) {
            throw new Failure("its summary has " + length + " characters. Give it 1 to " + LONGEST + ".");
        }
        if (VaultText.hasConflictMarker(summary) || !UTF_8.newEncoder().canEncode(summary)) {
            throw new Failure("its summary is a git conflict marker or broken Unicode. Write it anew.");
        }
        return summary;
    }

    /** Takes an older writer's description of a page, which may be a whole row of the index. */
    static String ofDescription(String description, String pageName) {
        Optional<String> linked =
                IndexFile.Row.parse(VaultText.trim(description)).map(IndexFile.Row::name);
        if (linked.isPresent() && !VaultText.nfc(linked.get()).equals(pageName)) {
            throw new Failure("its description starts with a link to another page. Remove that link.");
        }
        return of(description);
    }
}
