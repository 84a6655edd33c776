package pibmo.recall.agent.source;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import pibmo.recall.host.Host;
import pibmo.recall.host.Links;

/**
 * The user's own patterns. Each covers a matching folder with all that is in it, and may be written from the source's
 * folder ({@code projects/x}), as under {@code raw/} ({@code claude/projects/x}), or in full ({@code ~/.claude/…}).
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
        for (String text : Glob.alternatives(pattern.strip())) {
            boolean inHome = text.startsWith("~/");
            Glob whole = new Glob(Glob.split(inHome ? host.requireHome() + text.substring(1) : text));
            List<Path> tops = new ArrayList<>();
            if (inHome || text.startsWith("/")) {
                tops.addAll(List.of(source.folder(), Links.resolve(source.folder())));
            } else {
                tops.addAll(List.of(Path.of(source.name()), Path.of("raw", source.name())));
                host.home().ifPresent(home -> tops.add(home.relativize(source.folder())));
            }
            for (Path top : tops) {
                List<String> names = Glob.split(top.toString());
                // "*/x" and "c*" speak of what is inside a source, so only a spelled-out name selects one.
                if (top.isAbsolute()
                        || (!names.isEmpty()
                                && names.get(0).equals(whole.parts().get(0)))) {
                    globs.addAll(whole.matches(names) ? List.of(Glob.of("**")) : whole.below(names));
                }
            }
            globs.add(Glob.of(text));
        }
        return globs;
    }

    private static List<String> union(List<String> present, List<String> added) {
        return Stream.concat(present.stream(), added.stream()).distinct().toList();
    }
}
