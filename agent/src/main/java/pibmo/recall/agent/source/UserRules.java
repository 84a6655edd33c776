package pibmo.recall.agent.source;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import pibmo.recall.host.Host;
import pibmo.recall.host.Links;

/**
 * Holds the user's own patterns. Each covers a matching folder with all that is in it, and may be written from the
 * source's folder ({@code projects/x}), as under {@code raw/} ({@code SOURCE/projects/x}), or in full.
 */
public record UserRules(List<String> exclusions, List<String> inclusions) {
    private static final int LONGEST_PATTERN = 4096;

    /** What is wrong with a pattern, in words that follow it. */
    public static Optional<String> flawIn(String pattern) {
        if (pattern.indexOf(0) >= 0) {
            return Optional.of("has a NUL in it");
        }
        if (pattern.length() > LONGEST_PATTERN) {
            return Optional.of("is longer than " + LONGEST_PATTERN + " characters");
        }
        try {
            for (String text : Glob.alternatives(pattern.strip())) {
                if (Glob.split(text).isEmpty()) {
                    return Optional.of("is empty");
                }
                if (Glob.split(text).contains("..")) {
                    return Optional.of("has '..' in it; write it from the source's folder, or in full");
                }
            }
        } catch (IllegalArgumentException e) {
            return Optional.of(String.valueOf(e.getMessage()));
        }
        return Optional.empty();
    }

    public UserRules excluding(List<String> patterns) {
        return new UserRules(union(exclusions, patterns), inclusions);
    }

    public UserRules including(List<String> patterns) {
        return new UserRules(exclusions, union(inclusions, patterns));
    }

    /** Every reading of a pattern that applies inside this source. */
    static List<Glob> globs(String pattern, Source source, Host host) {
        List<Glob> globs = new ArrayList<>();
        for (String typed : Glob.alternatives(pattern.strip())) {
            String text = typed.startsWith("~/") ? host.requireHome() + typed.substring(1) : typed;
            Glob whole = new Glob(Glob.split(text));
            globs.add(Glob.of(text));
            for (Path top : startingPoints(text, source, host)) {
                List<String> names = Glob.split(top.toString());
                // "c*" speaks of names inside a source. Only a spelled-out start can select the source itself.
                boolean spelledOut =
                        !names.isEmpty() && names.get(0).equals(whole.parts().get(0));
                if (spelledOut && whole.matches(names)) {
                    globs.add(Glob.of("**"));
                } else if (spelledOut || names.size() == 1 || top.isAbsolute()) {
                    globs.addAll(whole.below(names));
                }
            }
        }
        return globs;
    }

    /** The ways in which a pattern may name the source's own folder. */
    private static List<Path> startingPoints(String pattern, Source source, Host host) {
        if (pattern.startsWith("/")) {
            return List.of(source.folder(), Links.resolve(source.folder()));
        }
        return List.of(
                Path.of(source.name()),
                Path.of("raw", source.name()),
                host.requireHome().relativize(source.folder()));
    }

    private static List<String> union(List<String> present, List<String> added) {
        return Stream.concat(present.stream(), added.stream()).distinct().toList();
    }
}
