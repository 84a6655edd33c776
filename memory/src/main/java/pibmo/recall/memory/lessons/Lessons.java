package pibmo.recall.memory.lessons;

import java.time.Instant;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import pibmo.recall.history.index.SearchIndex;
import pibmo.recall.history.store.ConversationRow;
import pibmo.recall.history.words.Phrase;
import pibmo.recall.memory.evidence.Evidence;
import pibmo.recall.memory.evidence.Mentions;
import pibmo.recall.memory.evidence.ProjectScope;
import pibmo.recall.memory.evidence.Work;
import pibmo.recall.memory.evidence.WorkReader;
import pibmo.recall.memory.notes.Note;
import pibmo.recall.memory.notes.NoteReader;

/**
 * Holds what a project's latest conversations teach, apart from what a current note already says or cites.
 *
 * @param all the weightiest first
 * @param notes the current ones
 * @param now the time from which ages are counted
 * @param read how many conversations and subagents were read, of the {@code total} that there are
 */
public record Lessons(List<Lesson> all, List<Note> notes, Instant now, int read, int total) {
    /** No further conversation is opened after this many turns, which keeps an answer to seconds. */
    private static final int MOST_TURNS = 30_000;

    private static final int MOST_NOTES = 1_000;

    /** A note says what a lesson says if one of its lines has this part of the lesson's words. */
    private static final double COVERED = 0.75;

    /** A note's line or sentence, ready for comparing. */
    private record Line(String text, Set<String> terms) {}

    public static Lessons of(SearchIndex index, ProjectScope scope) {
        return about(index, scope, "");
    }

    /** Reads only conversations that name the thing, and keeps what has its words. An empty text stands for anything. */
    static Lessons about(SearchIndex index, ProjectScope scope, String thing) {
        List<String> terms = Phrase.of(thing).terms();
        Predicate<String> wanted = text ->
                thing.isEmpty() || (!terms.isEmpty() && Phrase.of(text).terms().containsAll(terms));
        Map<Long, List<Long>> mentions = Mentions.of(index, thing);
        List<ConversationRow> rows = scope.rows(index).stream()
                .filter(row -> WorkReader.hasWork(row) && (thing.isEmpty() || mentions.containsKey(row.key())))
                .toList();
        Preferences preferences = new Preferences();
        Decisions decisions = new Decisions();
        Checks checks = new Checks();
        Variables variables = new Variables();
        Errors errors = new Errors();
        Explanations explanations = new Explanations(terms);
        Retractions retractions = new Retractions();
        ClientShares clients = new ClientShares();
        WorkReader reader = new WorkReader(index, MOST_TURNS);
        int read = 0;
        while (read < rows.size() && !reader.isSpent()) {
            Work work = reader.read(rows.get(read++));
            preferences.add(work);
            decisions.add(work);
            checks.add(work);
            variables.add(work);
            errors.add(work);
            explanations.add(work);
            retractions.add(work);
            clients.add(work);
        }
        Instant now = scope.latest(index);
        List<Note> notes = new NoteReader(index).current(scope.project(), MOST_NOTES);
        List<Lesson> fixes = errors.lessons(now);
        List<Lesson> lessons = Stream.of(
                        preferences.lessons(now),
                        decisions.lessons(now),
                        checks.lessons(now),
                        clients.addTo(variables.lessons(now, fixes)),
                        clients.addTo(fixes),
                        explanations.lessons(now))
                .flatMap(List::stream)
                .filter(lesson -> wanted.test(lesson.text()))
                .filter(isNewTo(notes))
                .filter(lesson -> !retractions.withdraw(lesson))
                .sorted(Comparator.comparingDouble((Lesson lesson) -> -Evidence.weightOf(lesson.evidence(), now))
                        .thenComparing(Lesson::text))
                .toList();
        List<Note> fitting = notes.stream()
                .filter(note -> wanted.test(note.title() + "\n" + note.text() + "\n" + String.join(" ", note.tags())))
                .toList();
        return new Lessons(lessons, fitting, now, read, rows.size());
    }

    /** Those that are fit to become notes: no assistant's word, and nothing that the user said only once. */
    public List<Lesson> candidates(int limit) {
        return all.stream()
                .filter(lesson -> switch (lesson.kind()) {
                    case CORRECTION, PREFERENCE, DECISION -> lesson.conversations() > 1;
                    case EXPLANATION -> false;
                    default -> true;
                })
                .limit(limit)
                .toList();
    }

    private static Predicate<Lesson> isNewTo(List<Note> notes) {
        Set<String> cited =
                notes.stream().flatMap(note -> note.sources().stream()).collect(Collectors.toSet());
        List<Line> lines = notes.stream()
                .flatMap(note -> note.text().lines())
                .map(line -> new Line(line, new HashSet<>(Wording.termsOf(line))))
                .toList();
        return lesson -> {
            List<String> terms = Wording.termsOf(lesson.subject());
            return lesson.evidence().stream().map(Evidence::ref).noneMatch(cited::contains)
                    && lines.stream().noneMatch(line -> says(line, lesson, terms));
        };
    }

    private static boolean says(Line line, Lesson lesson, List<String> terms) {
        // A command's words, such as "make" and "test", are too common to go by.
        return line.text.contains(lesson.subject())
                || (lesson.kind() != Lesson.Kind.COMMAND
                        && !terms.isEmpty()
                        && terms.stream().filter(line.terms::contains).count() >= COVERED * terms.size());
    }
}
