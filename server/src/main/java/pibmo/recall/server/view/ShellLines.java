package pibmo.recall.server.view;

import java.util.List;
import java.util.Optional;
import pibmo.recall.host.ShellWord;

/**
 * Spells the commands that the page offers, so that they work on the archive that it shows.
 *
 * @param root the value of {@code --root}, if the user named the archive
 */
public record ShellLines(Optional<String> root) {
    String recall(String... words) {
        return "recall " + ShellWord.join(List.of(words))
                + root.map(folder -> " --root " + ShellWord.quote(folder)).orElse("");
    }
}
