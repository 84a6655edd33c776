package pibmo.recall.history.search;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import pibmo.recall.history.index.Filter;
import pibmo.recall.history.read.Criteria;
import pibmo.recall.host.Failure;
import pibmo.recall.host.Host;

/**
 * Takes the operators out of a query. Whatever is not exactly an operator stays a word, so nothing is a syntax error.
 *
 * @param words what is left
 * @param sought the query without its filters and exclusions
 * @param units the quoted phrases, the starts of words and the choices
 */
record Operators(String words, String sought, List<Unit> units, List<Unit> excluded, Filter filter) {
    private static final Pattern PART =
            Pattern.compile("(?<minus>-)?(?:(?<name>[A-Za-z]+):)?[\"“](?<quoted>[^\"“”]+)[\"”][?,.]?(?!\\S)|\\S+");
    private static final Pattern FILTER =
            Pattern.compile("(?i)(client|project|role|after|before|since|until|branch|machine):[\"“]?(.+?)[\"”]?");

    /** One letter is a command's flag, and so is anything after two dashes. */
    private static final Pattern EXCLUSION = Pattern.compile("-(?=\\S*\\p{L})[\\p{L}\\p{N}]\\S+");

    private static final Pattern START = Pattern.compile("[\\p{L}\\p{N}][\\p{L}\\p{N}_.-]*[\\p{L}\\p{N}]\\*");

    /** A run of characters between spaces, or in quotes. */
    private record Part(String typed, String content, boolean quoted, boolean negated) {
        static Part of(Matcher part) {
            if (part.group("quoted") != null && part.group("name") == null) {
                return new Part(part.group(), part.group("quoted"), true, part.group("minus") != null);
            }
            boolean negated = EXCLUSION.matcher(part.group()).matches();
            return new Part(part.group(), part.group().substring(negated ? 1 : 0), false, negated);
        }

        boolean isStart() {
            return START.matcher(content).matches();
        }

        Optional<Unit> unit() {
            return isStart()
                    ? Unit.whole(content.substring(0, content.length() - 1)).map(Unit::opened)
                    : Unit.whole(content);
        }
    }

    static Operators none(String text) {
        return new Operators(text, text, List.of(), List.of(), Filter.NONE);
    }

    /** {@code isText} tells whether some conversation has two words just so, as it may have "test -race". */
    static Operators in(String text, Host host, Predicate<String> isText) {
        List<Part> parts = new ArrayList<>();
        List<Unit> excluded = new ArrayList<>();
        Filter filter = Filter.NONE;
        for (Matcher found = PART.matcher(text); found.find(); ) {
            Part part = Part.of(found);
            Optional<Filter> named = filterIn(part.typed, host);
            if ((named.isPresent() || part.negated)
                    && !parts.isEmpty()
                    && isText.test(parts.get(parts.size() - 1).typed + " " + part.typed)) {
                parts.add(new Part(part.typed, part.typed, false, false));
            } else if (named.isPresent()) {
                filter = filter.with(named.get());
            } else if (part.negated) {
                part.unit().ifPresent(excluded::add);
            } else {
                parts.add(part);
            }
        }
        if (parts.isEmpty() && filter.equals(Filter.NONE)) {
            return none(text);
        }
        List<Unit> units = new ArrayList<>();
        String words = withoutUnits(parts, units);
        return units.isEmpty() && excluded.isEmpty() && filter.equals(Filter.NONE)
                ? none(text)
                : new Operators(
                        words,
                        parts.stream().map(Part::content).collect(Collectors.joining(" ")),
                        units,
                        excluded,
                        filter);
    }

    boolean any() {
        return !units.isEmpty() || !excluded.isEmpty() || !filter.equals(Filter.NONE);
    }

    /** Adds the parts that are operators to {@code units}, and gives the others. */
    private static String withoutUnits(List<Part> parts, List<Unit> units) {
        StringBuilder words = new StringBuilder();
        for (int first = 0, last; first < parts.size(); first = last + 1) {
            Part part = parts.get(first);
            Optional<Unit> unit = part.unit();
            for (last = first; unit.isPresent() && isChoice(parts, last); last += 2) {
                unit = parts.get(last + 2).unit().map(unit.get()::or);
            }
            if (unit.isPresent() && (last > first || part.quoted || part.isStart())) {
                units.add(unit.get().asRequired());
            } else {
                words.append(part.typed).append(' ');
            }
        }
        return words.toString().strip();
    }

    private static boolean isChoice(List<Part> parts, int at) {
        return at + 2 < parts.size()
                && parts.get(at + 1).typed.equals("OR")
                && parts.get(at + 2).unit().isPresent();
    }

    private static Optional<Filter> filterIn(String part, Host host) {
        Matcher filter = FILTER.matcher(part);
        if (!filter.matches()) {
            return Optional.empty();
        }
        String name = filter.group(1).toLowerCase(Locale.ROOT).replace("after", "since");
        try {
            return Optional.of(new Criteria(option -> option.equals(name) ? filter.group(2) : "").filter(host));
        } catch (Failure notOne) {
            return Optional.empty();
        }
    }
}
