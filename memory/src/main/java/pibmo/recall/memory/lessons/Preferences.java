package pibmo.recall.memory.lessons;

import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import pibmo.recall.memory.evidence.Evidence;
import pibmo.recall.memory.evidence.Origin;
import pibmo.recall.memory.evidence.Work;

/** Finds the rules that the user has stated, and what the user keeps adding to requests. */
final class Preferences {
    /** A longer prompt is mostly a paste, whose words are not the user's. */
    private static final int LONGEST_PROMPT = 600;

    private static final int LONGEST_RULE = 240;
    private static final int LONGEST_CLAUSE = 60;

    /** In a clause with more words of meaning, two of them no longer tell what it asks for. */
    private static final int MOST_TERMS = 4;

    /** Rules are compared in pairs, so only the latest are kept. */
    private static final int MOST_RULES = 1_000;

    /** A request without a rule's wording is a habit only once this many conversations have it. */
    private static final int FEWEST_FOR_HABIT = 3;

    private static final Pattern RULE = Pattern.compile("(?i)(?:^|[,:;] |\\b(?:please|and|but) )"
            + "(?:(?:never|always)(?! \\w*[^su\\W]s\\b)|don['’]?t|do not|avoid|prefer|stop \\w+ing|only use|use \\S+,? (?:not|instead|rather))\\b"
            + "|\\b(?:we|you) (?:should(?: not|n['’]?t| never| always)|must|never|always|don['’]?t use)\\b"
            + "|\\b(?:from now on|i prefer|i['’]d (?:rather|prefer)|i told you|remember to)\\b"
            + "|^no\\b.{0,40}\\buse\\b|\\bi want \\S+ to (?:not|never|always)\\b");

    private static final Pattern CLAUSE_END = Pattern.compile("(?i)[,;] | (?:and|then) ");
    private static final Pattern PLAIN_CLAUSE = Pattern.compile("[\\p{L}/'’ -]++[.?!]?");
    private static final Pattern OPENING = Pattern.compile(
            "(?i)^(?:(?:ok|okay|yes|yeah|and|then|also|please|now|let['’]?s|(?:can|could) (?:you|we)) )++");
    private static final Pattern NO_REQUEST = Pattern.compile(
            "(?i)(?:i|it|we|this|that|the|is|are|do (?:we|you|i)|does|did|what|why|how|where|which|if|but|so|or|not|on|in|for|from|with|to)\\b");

    /** A rule from a prompt with more lines may be a pasted one, and counts only if another conversation has it too. */
    private static final int MOST_LINES = 3;

    /** A sentence or a clause of a prompt. A rider is a clause that follows another request. */
    private record Saying(String text, List<String> terms, Evidence evidence, boolean rider) {}

    private final List<Saying> rules = new ArrayList<>();
    private final Set<Evidence> longPrompts = new HashSet<>();
    private final Map<String, List<Saying>> requests = new TreeMap<>();

    /** Takes the latest conversation first. */
    void add(Work work) {
        for (Work.Said prompt : work.saidBy(Origin.USER)) {
            if (prompt.text().length() > LONGEST_PROMPT || prompt.text().startsWith("!")) {
                continue;
            }
            if (prompt.text().lines().count() > MOST_LINES) {
                longPrompts.add(prompt.evidence());
            }
            boolean asked = false;
            for (String sentence : Wording.sentencesIn(prompt.text())) {
                if (!isRule(sentence)) {
                    asked = addRequests(sentence, prompt.evidence(), asked);
                } else if (rules.size() < MOST_RULES) {
                    rules.add(new Saying(sentence, Wording.termsOf(sentence), prompt.evidence(), false));
                }
            }
        }
    }

    /** Also the rules that only one conversation has. */
    List<Lesson> lessons(Instant now) {
        List<Lesson> lessons = new ArrayList<>();
        for (List<Saying> group : groupedRules()) {
            String latest = group.get(0).text;
            lessons.add(Lesson.of(
                    Wording.denies(latest) ? Lesson.Kind.CORRECTION : Lesson.Kind.PREFERENCE,
                    "The user said: \"" + latest + "\"" + Wording.dateOf(group.get(0).evidence),
                    latest,
                    evidenceOf(group),
                    now));
        }
        Set<Saying> used = new HashSet<>();
        for (List<Saying> all : requests.values().stream()
                .sorted(Comparator.comparingInt(group -> -group.size()))
                .toList()) {
            List<Saying> group = all.stream().filter(one -> !used.contains(one)).toList();
            if (isHabit(group)) {
                used.addAll(group);
                String usual = usualWordingOf(group);
                lessons.add(Lesson.of(
                        Lesson.Kind.PREFERENCE,
                        "The user often asks: \"" + usual + "\"",
                        usual,
                        evidenceOf(group),
                        now));
            }
        }
        return lessons;
    }

    private static boolean isRule(String sentence) {
        return sentence.length() <= LONGEST_RULE
                && !sentence.contains("?")
                && RULE.matcher(sentence).find()
                && !Wording.isPassing(sentence)
                && !Decisions.decides(sentence)
                && !Wording.termsOf(sentence).isEmpty();
    }

    /** Files each clause under its pairs of neighbouring words, and tells whether anything has been asked by its end. */
    private boolean addRequests(String sentence, Evidence evidence, boolean askedBefore) {
        boolean asked = askedBefore;
        for (String part : CLAUSE_END.splitAsStream(sentence).toList()) {
            String clause = OPENING.matcher(part.strip()).replaceFirst("");
            List<String> terms = Wording.termsOf(clause);
            if (clause.length() <= LONGEST_CLAUSE
                    && terms.size() <= MOST_TERMS
                    && clause.contains(" ")
                    && PLAIN_CLAUSE.matcher(clause).matches()
                    && !NO_REQUEST.matcher(clause).lookingAt()
                    && !Wording.denies(clause)) {
                Saying saying = new Saying(clause.replaceFirst("[.?!]$", ""), terms, evidence, asked);
                for (int at = 1; at < terms.size(); at++) {
                    requests.computeIfAbsent(terms.get(at - 1) + " " + terms.get(at), pair -> new ArrayList<>())
                            .add(saying);
                }
            }
            asked |= !terms.isEmpty();
        }
        return asked;
    }

    /** What is only ever asked by itself is a task. What is added to other requests says how work is to be done. */
    private static boolean isHabit(List<Saying> group) {
        return Evidence.conversationsIn(evidenceOf(group)) >= FEWEST_FOR_HABIT
                && Evidence.conversationsIn(
                                evidenceOf(group.stream().filter(Saying::rider).toList()))
                        > 1;
    }

    private static String usualWordingOf(List<Saying> group) {
        Map<String, Long> counts = group.stream().collect(Collectors.groupingBy(Saying::text, Collectors.counting()));
        return Collections.min(
                counts.keySet(),
                Comparator.comparing((String text) -> -counts.getOrDefault(text, 0L))
                        .thenComparing(String::length)
                        .thenComparing(Comparator.naturalOrder()));
    }

    private List<List<Saying>> groupedRules() {
        List<List<Saying>> groups = new ArrayList<>();
        rules.sort(Comparator.comparing((Saying rule) -> rule.evidence.time()).reversed());
        for (Saying rule : rules) {
            if (groups.stream().anyMatch(later -> contradict(later.get(0), rule))) {
                continue;
            }
            groups.stream()
                    .filter(group -> agree(group.get(0), rule))
                    .findFirst()
                    .ifPresentOrElse(group -> group.add(rule), () -> groups.add(new ArrayList<>(List.of(rule))));
        }
        groups.removeIf(group ->
                Evidence.conversationsIn(evidenceOf(group)) == 1 && longPrompts.containsAll(evidenceOf(group)));
        return groups;
    }

    private static boolean agree(Saying one, Saying other) {
        return areAlike(one, other) && !contradict(one, other);
    }

    private static boolean contradict(Saying one, Saying other) {
        return areAlike(one, other) && Wording.denies(one.text) != Wording.denies(other.text);
    }

    private static boolean areAlike(Saying one, Saying other) {
        return Wording.areAlike(new HashSet<>(one.terms), new HashSet<>(other.terms));
    }

    private static List<Evidence> evidenceOf(List<Saying> group) {
        return group.stream().map(Saying::evidence).toList();
    }
}
