package pibmo.recall.memory.lessons;

import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import pibmo.recall.memory.evidence.Origin;
import pibmo.recall.memory.evidence.Work;

/** Finds what the user has told an assistant to give up, so that an earlier rule or decision about it is not offered. */
final class Retractions {
    private static final int LONGEST_PROMPT = 600;

    /** With more words, the object is one place in the code rather than a tool or a habit. */
    private static final int MOST_TERMS = 2;

    /** Its group is the object, up to the end of its clause. */
    private static final Pattern GIVES_UP = Pattern.compile(
            "(?i)\\b(?:drop|stop using|no longer use|(?:never|don['’]?t|do not) use|"
                    + "get rid of|(?:move|switch|migrate) (?:away )?from) (.{2,60}?)(?: (?:and|to|for|in|anymore)\\b|[,;!]|\\.?$)");

    private record Retraction(List<String> terms, Instant time) {}

    private final List<Retraction> found = new ArrayList<>();

    void add(Work work) {
        for (Work.Said prompt : work.saidBy(Origin.USER)) {
            if (prompt.text().length() <= LONGEST_PROMPT) {
                Wording.sentencesIn(prompt.text()).stream()
                        .filter(sentence -> !sentence.endsWith("?"))
                        .flatMap(sentence -> GIVES_UP.matcher(sentence).results())
                        .map(object -> Wording.termsOf(object.group(1)))
                        .filter(terms -> !terms.isEmpty() && terms.size() <= MOST_TERMS)
                        .forEach(terms -> found.add(
                                new Retraction(terms, prompt.evidence().time())));
            }
        }
    }

    /** Whether its subject was given up after its latest evidence. */
    boolean withdraw(Lesson lesson) {
        List<String> terms = Wording.termsOf(lesson.subject());
        return (lesson.kind() == Lesson.Kind.PREFERENCE || lesson.kind() == Lesson.Kind.DECISION)
                && found.stream()
                        .anyMatch(one -> terms.containsAll(one.terms)
                                && lesson.evidence().stream()
                                        .allMatch(seen -> seen.time().isBefore(one.time)));
    }
}
