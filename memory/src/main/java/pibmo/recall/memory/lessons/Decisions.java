package pibmo.recall.memory.lessons;

import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import pibmo.recall.memory.evidence.Choice;
import pibmo.recall.memory.evidence.Evidence;
import pibmo.recall.memory.evidence.Origin;
import pibmo.recall.memory.evidence.Work;
import pibmo.recall.transcript.Text;

/** Finds what the user settled once, in words or by picking an option, and what an assistant then changed files for. */
final class Decisions {
    private static final int LONGEST_PROMPT = 600;
    private static final int LONGEST_SENTENCE = 260;

    /** Decisions are compared in pairs, so only the latest are kept. */
    private static final int MOST = 300;

    /** A sentence with no more words of meaning than this needs the assistant's words beside it. */
    private static final int FEW_TERMS = 4;

    /** A decision may be followed by this many prompts, such as questions and a go-ahead, before the work starts. */
    private static final int PROMPTS_TO_ACT = 3;

    private static final Pattern DECIDES = Pattern.compile("(?i)"
            + "\\b(?:let['’]?s|like to|we should)(?: \\w+)? (?:switch|stick|migrate) (?:to|with)\\b"
            + "|\\bi['’]d (?:go with|suggest we (?:add|use|keep|drop))\\b"
            + "|\\b(?:i|we)(?: also| have)? (?:switched|migrated|decided|agreed|renamed) (?:to|on|the \\w++ to)\\b");

    /** A prompt that starts so takes back what was just said. A bare "no" more often answers a question. */
    private static final Pattern REVERSES = Pattern.compile(
            "(?i)(?:(?:oh|ok|hmm|no),? )?(?:or no|wait|actually|on second thought|change (?:in|of) plan|(?:please )?(?:revert|undo|go back|scratch that))\\b");

    /** Such a question asks for a fact, for the number of one release, or how the assistant is to go about its work. */
    private static final Pattern NO_DESIGN =
            Pattern.compile("(?i)\\b(?:did|do you (?:have|believe|know)|version number|should I|be handled)\\b");

    /** The assistant's label for an option, which says nothing without the list. */
    private static final Pattern LETTERING = Pattern.compile("(?i)^(?:option )?\\w[ ):]++[—–-] | \\(recommended\\)$");

    private record Decision(String text, String subject, Set<String> terms, Evidence evidence) {}

    private final List<Decision> found = new ArrayList<>();

    /** Whether a sentence settles a matter of the project, rather than states a rule. */
    static boolean decides(String sentence) {
        return DECIDES.matcher(sentence).find();
    }

    /** Takes the latest conversation first. */
    void add(Work work) {
        List<Decision> decisions = new ArrayList<>();
        for (Choice choice : work.choices()) {
            if (isDesign(choice) && wasActedOn(work, choice.position())) {
                decisions.add(decisionOf(choice));
            }
        }
        for (Work.Said prompt : work.saidBy(Origin.USER)) {
            if (prompt.text().length() <= LONGEST_PROMPT && wasActedOn(work, prompt.position())) {
                Wording.sentencesIn(prompt.text()).stream()
                        .filter(sentence -> sentence.length() <= LONGEST_SENTENCE && decides(sentence))
                        .filter(sentence -> !sentence.endsWith("?") && !Wording.isPassing(sentence))
                        .forEach(sentence -> decisions.add(decisionOf(work, prompt, sentence)));
            }
        }
        decisions.sort(
                Comparator.comparing((Decision one) -> one.evidence.time()).reversed());
        for (Decision decision : decisions) {
            if (found.size() < MOST
                    && found.stream().noneMatch(later -> Wording.revisits(later.terms, decision.terms))) {
                found.add(decision);
            }
        }
    }

    List<Lesson> lessons(Instant now) {
        return found.stream()
                .map(one -> Lesson.of(Lesson.Kind.DECISION, one.text, one.subject, List.of(one.evidence), now))
                .toList();
    }

    private static boolean isDesign(Choice choice) {
        // With fewer words, a question leans on the one before it.
        return Wording.termsOf(choice.question()).size() > 2
                && !NO_DESIGN.matcher(choice.question()).find()
                && Wording.isConcrete(choice.question() + " " + choice.option() + " " + choice.meaning());
    }

    /** Whether a file was edited soon afterwards, and the user did not think again in that time. */
    private static boolean wasActedOn(Work work, int position) {
        List<Work.Said> later = work.saidBy(Origin.USER).stream()
                .filter(prompt -> prompt.position() > position)
                .toList();
        int end = later.size() > PROMPTS_TO_ACT ? later.get(PROMPTS_TO_ACT).position() : Integer.MAX_VALUE;
        return !work.editsBetween(position, end).isEmpty()
                && later.stream()
                        .limit(PROMPTS_TO_ACT)
                        .noneMatch(prompt -> REVERSES.matcher(prompt.text()).lookingAt());
    }

    private static Decision decisionOf(Choice choice) {
        String option = LETTERING.matcher(choice.option()).replaceAll("");
        String subject = choice.question() + " " + option;
        return new Decision(
                "Asked " + quoted(choice.question()) + ", the user chose " + quoted(option)
                        + (choice.meaning().isEmpty()
                                ? ""
                                : ", which was then described as: " + Text.line(choice.meaning(), LONGEST_SENTENCE))
                        + Wording.dateOf(choice.evidence()),
                subject,
                Set.copyOf(Wording.termsOf(subject)),
                choice.evidence());
    }

    private static Decision decisionOf(Work work, Work.Said prompt, String sentence) {
        Set<String> terms = Set.copyOf(Wording.termsOf(sentence));
        String echo = terms.size() > FEW_TERMS
                ? ""
                : echoOf(work, prompt, sentence)
                        .map(words -> " The assistant: " + quoted(words))
                        .orElse("");
        return new Decision(
                "The user decided: " + quoted(sentence) + echo + Wording.dateOf(prompt.evidence()),
                sentence,
                terms,
                prompt.evidence());
    }

    /** The sentence of the replies that has most of the decision's words, and of equals the last, which reports the result. */
    private static Optional<String> echoOf(Work work, Work.Said prompt, String sentence) {
        List<String> terms = Wording.termsOf(DECIDES.matcher(sentence).replaceFirst(""));
        Map<Long, String> byShared = new TreeMap<>(Comparator.reverseOrder());
        work.said().stream()
                .filter(one -> one.position() > prompt.position())
                .takeWhile(one -> one.evidence().origin() == Origin.ASSISTANT)
                .flatMap(reply -> Wording.sentencesIn(reply.text()).stream())
                .filter(one ->
                        one.length() <= LONGEST_SENTENCE && Wording.termsOf(one).size() > FEW_TERMS)
                .forEach(one -> byShared.put(
                        terms.stream().filter(Wording.termsOf(one)::contains).count(), one));
        byShared.remove(0L);
        return byShared.values().stream().findFirst();
    }

    private static String quoted(String text) {
        return '"' + Text.line(text, LONGEST_SENTENCE) + '"';
    }
}
