package pibmo.recall.agent.source;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import pibmo.recall.agent.disk.NameBytes;

/**
 * Matches a pattern against the names of a path. {@code *} and {@code ?} stay within a name, and {@code **} stands for
 * any number of names. Both sides are already folded.
 *
 * <p>The JDK's globs cannot tell whether something below a folder could match, which is what lets a walk skip it.
 */
record Glob(List<String> parts) {
    private static final String ANY_NAMES = "**";
    private static final int MOST_ALTERNATIVES = 256;
    private static final Pattern BRACES = Pattern.compile("\\{([^{}]*,[^{}]*)}");

    /** The texts that a pattern with {@code {a,b}} stands for. */
    static List<String> alternatives(String pattern) {
        Matcher braces = BRACES.matcher(pattern);
        if (!braces.find()) {
            return List.of(pattern);
        }
        List<String> all = new ArrayList<>();
        for (String choice : braces.group(1).split(",", -1)) {
            all.addAll(alternatives(pattern.substring(0, braces.start()) + choice + pattern.substring(braces.end())));
            if (all.size() > MOST_ALTERNATIVES) {
                throw new IllegalArgumentException("has more than " + MOST_ALTERNATIVES + " alternatives in braces");
            }
        }
        return all;
    }

    /** Anchored if the text has a slash before its end; otherwise it matches at any depth. */
    static Glob of(String text) {
        List<String> parts = new ArrayList<>(split(text));
        if (parts.size() == 1 && !text.startsWith("/") && !text.startsWith("./")) {
            parts.add(0, ANY_NAMES);
        }
        return new Glob(parts);
    }

    static List<String> split(String path) {
        return Stream.of(NameBytes.fold(path).split("/", -1))
                .filter(name -> !name.isEmpty() && !name.equals("."))
                .toList();
    }

    boolean matches(List<String> names) {
        return matches(names, names.size());
    }

    /** Whether the path made of the first {@code count} names matches. */
    boolean matches(List<String> names, int count) {
        // The two ends tell most patterns apart, which spares most of the search.
        return !parts.isEmpty()
                && count > 0
                && fits(parts.get(0), names.get(0))
                && fits(parts.get(parts.size() - 1), names.get(count - 1))
                && statesAfter(names.subList(0, count))[parts.size()];
    }

    boolean couldMatchBelow(List<String> folder) {
        return !parts.isEmpty()
                && fits(parts.get(0), folder.get(0))
                && !below(folder).isEmpty();
    }

    /** The same pattern as seen from inside a folder. */
    List<Glob> below(List<String> folder) {
        boolean[] states = statesAfter(folder);
        return IntStream.range(0, parts.size())
                .filter(next -> states[next])
                .mapToObj(next -> new Glob(parts.subList(next, parts.size())))
                .toList();
    }

    String lastPart() {
        return parts.isEmpty() ? ANY_NAMES : parts.get(parts.size() - 1);
    }

    boolean endsInLiteralName() {
        return !parts.isEmpty() && parts.get(parts.size() - 1).chars().noneMatch(c -> c == '*' || c == '?');
    }

    /** For each part, whether the names can be used up with that part coming next. */
    private boolean[] statesAfter(List<String> names) {
        boolean[] states = new boolean[parts.size() + 1];
        states[0] = true;
        skipEmptyMatches(states);
        for (String name : names) {
            for (int i = parts.size(); i >= 0; i--) {
                boolean stays = states[i] && i < parts.size() && parts.get(i).equals(ANY_NAMES);
                states[i] = stays || (i > 0 && states[i - 1] && fits(parts.get(i - 1), name));
            }
            skipEmptyMatches(states);
        }
        return states;
    }

    private void skipEmptyMatches(boolean[] states) {
        for (int i = 0; i < parts.size(); i++) {
            states[i + 1] |= states[i] && parts.get(i).equals(ANY_NAMES);
        }
    }

    private static boolean differ(char wanted, char found) {
        return wanted != '*' && wanted != '?' && wanted != found;
    }

    static boolean fits(String part, String name) {
        if (part.equals(ANY_NAMES)) {
            return true;
        }
        if (differ(part.charAt(0), name.charAt(0))
                || differ(part.charAt(part.length() - 1), name.charAt(name.length() - 1))) {
            return false;
        }
        int inPart = 0;
        int inName = 0;
        int lastStar = -1;
        int resume = 0;
        while (inName < name.length()) {
            char wanted = inPart < part.length() ? part.charAt(inPart) : '/';
            if (wanted == '*') {
                lastStar = inPart++;
                resume = inName;
            } else if (wanted == '?' || wanted == name.charAt(inName)) {
                inPart++;
                inName++;
            } else if (lastStar >= 0) {
                inPart = lastStar + 1;
                inName = ++resume;
            } else {
                return false;
            }
        }
        while (inPart < part.length() && part.charAt(inPart) == '*') {
            inPart++;
        }
        return inPart == part.length();
    }

    /** Whether the pattern leads through this folder, name by name, to something below it. */
    boolean leadsThrough(List<String> folder) {
        return folder.size() < parts.size()
                && IntStream.range(0, folder.size())
                        .allMatch(at -> !parts.get(at).equals(ANY_NAMES) && fits(parts.get(at), folder.get(at)));
    }
}
