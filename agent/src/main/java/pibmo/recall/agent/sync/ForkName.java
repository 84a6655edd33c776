package pibmo.recall.agent.sync;

import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Names every version but a file's first, as {@code <stem>.fork-<sha8><last extension>}. */
final class ForkName {
    static final int DIGITS = 8;

    private static final Pattern FORK = Pattern.compile("(?is)(.+)\\.fork-[0-9a-f]{8,64}(\\.[^.]*)?");

    private ForkName() {}

    static String of(String name, String digits) {
        int dot = name.lastIndexOf('.');
        // The dot that starts a name such as .project_root begins no extension.
        int split = dot > 0 ? dot : name.length();
        return name.substring(0, split) + ".fork-" + digits + name.substring(split);
    }

    /** The name that this one would be a fork of. */
    static Optional<String> original(String name) {
        Matcher fork = FORK.matcher(name);
        return fork.matches() ? Optional.of(fork.replaceFirst("$1$2")) : Optional.empty();
    }
}
