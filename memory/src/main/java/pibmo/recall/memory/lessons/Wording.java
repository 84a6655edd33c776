package pibmo.recall.memory.lessons;

import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import pibmo.recall.history.read.LogLine;
import pibmo.recall.history.words.Phrase;
import pibmo.recall.memory.evidence.Evidence;

/** Splits prose into sentences, and compares them by their words. */
final class Wording {
    /** Two texts say the same if they share this part of all their words. */
    private static final double ALIKE = 0.5;

    private static final Pattern SENTENCE_END = Pattern.compile("(?<=[.?!])(?<!e\\.g\\.|i\\.e\\.)\\s++");
    private static final Pattern DENIAL = Pattern.compile("(?i)\\b(?:never|not|avoid|stop|dont)\\b|n['’]t\\b");

    /** Words that say nothing of a sentence's subject, as the index stems them. */
    private static final Set<String> FILLERS = Set.copyOf(Phrase.of(
                    "a an the this that these those it its i me my we us our you your they them is are was were be been "
                            + "am do does did don dont t s d ll m re ve have has had can could would should will must "
                            + "may to of in on at by for from with into as and or but if so then than also just still "
                            + "again now here there please ok okay yes yeah no not never always let lets make sure use "
                            + "using want like need told said remember all any some one what when where how why which take "
                            + "look go get give think maybe about up out more")
            .terms());

    /** Such a sentence is a pasted message, or means nothing without the work at hand. */
    private static final Pattern PASSING = Pattern.compile(
            "(?i)\\b(?:for now|yet|this time|don['’]?t (?:know|think|worry|understand|see)|never mind)\\b|\\b(?:do|option) \\d\\b|^\\W*+(?:error|fatal|warning)\\b");

    /** A name from the code, a flag or a number ties a claim to something that can be checked. */
    private static final Pattern CONCRETE = Pattern.compile("`|\\d|[a-z][A-Z_]|\\w\\.\\w");

    private Wording() {}

    /** Leaves out code blocks, quotations, tables and lines of a log. */
    static List<String> sentencesIn(String text) {
        List<String> sentences = new ArrayList<>();
        boolean inCode = false;
        for (String line : text.lines().map(String::strip).toList()) {
            if (line.contains("```")) {
                inCode ^= line.indexOf("```") == line.lastIndexOf("```");
            } else if (!inCode
                    && !line.isEmpty()
                    && !line.startsWith(">")
                    && !line.startsWith("|")
                    && !LogLine.is(line)) {
                SENTENCE_END.splitAsStream(line.replace("**", "")).forEach(sentences::add);
            }
        }
        return sentences;
    }

    /** The stems of the words that carry a text's meaning, in order. */
    static List<String> termsOf(String text) {
        return Phrase.of(text).terms().stream()
                .filter(term -> !FILLERS.contains(term))
                .toList();
    }

    static boolean isPassing(String sentence) {
        return PASSING.matcher(sentence).find();
    }

    static boolean isConcrete(String text) {
        return CONCRETE.matcher(text).find();
    }

    static boolean denies(String text) {
        return DENIAL.matcher(text).find();
    }

    static boolean areAlike(Set<String> one, Set<String> other) {
        return overlap(one, other) >= ALIKE;
    }

    /** Whether two texts have most of the shorter one's words in common. */
    static boolean revisits(Set<String> one, Set<String> other) {
        long shared = one.stream().filter(other::contains).count();
        return shared > 1 && 2 * shared >= Math.min(one.size(), other.size());
    }

    /** The part of all their members that two sets share. */
    static double overlap(Set<String> one, Set<String> other) {
        long shared = one.stream().filter(other::contains).count();
        return shared / (double) Math.max(1, one.size() + other.size() - shared);
    }

    /** What follows a claim that may have gone out of date. */
    static String dateOf(Evidence evidence) {
        return " (" + LocalDate.ofInstant(evidence.time(), ZoneOffset.UTC) + ")";
    }
}
