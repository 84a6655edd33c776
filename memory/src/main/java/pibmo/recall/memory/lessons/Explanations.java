package pibmo.recall.memory.lessons;

import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import pibmo.recall.history.words.Phrase;
import pibmo.recall.memory.evidence.Evidence;
import pibmo.recall.memory.evidence.Origin;
import pibmo.recall.memory.evidence.Work;

/** Finds the sentences in which an assistant names a cause, an intent or a limit, or states something about the thing that was asked for. */
final class Explanations {
    /** A shorter sentence leans on those around it, and a longer one is no single claim. */
    private static final int SHORTEST = 60;

    private static final int SHORTEST_ABOUT = 20;
    private static final int LONGEST = 360;

    /** Sentences are compared in pairs, so only the latest are kept. */
    private static final int MOST = 200;

    /** "The bug is" is left out: that sentence is out of date as soon as the bug is fixed. */
    private static final Pattern CAUSE = Pattern.compile("(?i)^(?:so )?(?:the )?(?:(?:real|actual|underlying) "
            + "(?:cause|issue|problem)|root cause|cause)(?:: | (?:is|was)\\b)|\\b(?:is|was)(?: indeed)? caused by\\b");

    /** The code does not show that an oddity is meant. */
    private static final Pattern INTENT =
            Pattern.compile("\\w`? (?:deliberately|intentionally|by design|on purpose)\\b");

    /** A sentence that names an intent and goes on so reports a bug, which is soon fixed. */
    private static final Pattern BUG = Pattern.compile(", but |\\b(?:crash|panic|leak)\\w*");

    /** A limit of something named, with its consequence, as in "`x` does not lock, so…". */
    private static final Pattern LIMIT = Pattern.compile(
            "^(?:The )?`[^`]++`[^,.]{0,40}? (?:only|never|always|does not|doesn['’]t|is per-\\w+)\\b.{10,}(?:, so|because) ");

    private static final int LONGEST_QUESTION = 400;
    private static final int STEPS_TO_A_FIX = 3;

    private static final Pattern STATEMENT =
            Pattern.compile("\\b(?:is|are|uses|needs|requires|returns|means|must|only|never|always|because)\\b");
    private static final Pattern UNSETTLED = Pattern.compile("(?i)\\b(?:if|whether|might|may|maybe|could|would|should|"
            + "probably|likely|let me|let['’]s|i['’](?:ll|m)|i will|i am)\\b|^(?:it|this|that|they|these|now|next)\\b");

    private record Sentence(String text, Set<String> terms, List<Evidence> evidence) {}

    private final List<String> about;
    private final List<Sentence> found = new ArrayList<>();

    /** Takes the terms that a statement must have. Without any, only causes and intents are looked for. */
    Explanations(List<String> about) {
        this.about = about;
    }

    /** Takes the latest conversation first. */
    void add(Work work) {
        for (Work.Said reply : work.saidBy(Origin.ASSISTANT)) {
            boolean answers = answersAQuestion(work, reply);
            for (String sentence : Wording.sentencesIn(reply.text())) {
                String text = sentence.replaceFirst("^(?:[-*]|\\d++\\.) ", "");
                if (found.size() < MOST && isClaim(text, answers)) {
                    add(new Sentence(text, new HashSet<>(Wording.termsOf(text)), new ArrayList<>()), reply.evidence());
                }
            }
        }
    }

    List<Lesson> lessons(Instant now) {
        return found.stream()
                .map(one -> Lesson.of(
                        Lesson.Kind.EXPLANATION,
                        one.text + Wording.dateOf(one.evidence.get(0)),
                        one.text,
                        one.evidence,
                        now))
                .toList();
    }

    private void add(Sentence sentence, Evidence evidence) {
        Optional<Sentence> same = found.stream()
                .filter(other -> Wording.areAlike(other.terms, sentence.terms))
                .findFirst();
        same.orElse(sentence).evidence.add(evidence);
        if (same.isEmpty()) {
            found.add(sentence);
        }
    }

    /** What is said in answer to a question, with no edit soon after, describes the project as it is meant to be. */
    private static boolean answersAQuestion(Work work, Work.Said reply) {
        return work.saidBy(Origin.USER).stream()
                .filter(prompt -> prompt.position() < reply.position())
                .reduce((earlier, later) -> later)
                .filter(prompt -> prompt.text().length() <= LONGEST_QUESTION
                        && prompt.text().contains("?"))
                .filter(prompt -> work.editsBetween(prompt.position(), reply.position() + STEPS_TO_A_FIX)
                        .isEmpty())
                .isPresent();
    }

    private boolean isClaim(String text, boolean answers) {
        if (text.length() > LONGEST || !text.endsWith(".") || text.contains("](") || text.contains("\":")) {
            return false;
        }
        boolean claims = about.isEmpty()
                ? text.length() >= SHORTEST && explains(text, answers) && Wording.isConcrete(text)
                : text.length() >= SHORTEST_ABOUT
                        && STATEMENT.matcher(text).find()
                        && Phrase.of(text).terms().containsAll(about);
        return claims && !UNSETTLED.matcher(text).find();
    }

    private static boolean explains(String text, boolean answers) {
        return CAUSE.matcher(text).find()
                || (text.contains("`")
                        && INTENT.matcher(text).find()
                        && !BUG.matcher(text).find())
                || (answers && LIMIT.matcher(text).lookingAt());
    }
}
