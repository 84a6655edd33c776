package pibmo.recall.memory.lessons;

import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import pibmo.recall.history.index.SearchIndex;
import pibmo.recall.memory.evidence.Evidence;
import pibmo.recall.memory.evidence.Origin;
import pibmo.recall.memory.evidence.ProjectScope;
import pibmo.recall.memory.notes.Note;
import pibmo.recall.transcript.Text;

/** Ranks the current notes and the lessons as claims. */
public record Knowledge(List<Claim> claims, Lessons lessons) {
    /** The user saved it on purpose, and has not replaced it, so it does not fade. */
    private static final double USERS_NOTE = 0.95;

    /** An agent's note was saved on purpose too, but the user may never have seen it. */
    private static final double AGENTS_NOTE = 0.45;

    /** No number of sightings makes a lesson as sure as the user's note. */
    private static final double SUREST_LESSON = 0.9;

    /** However often an assistant repeats itself, it stays below an agent's note. */
    private static final double SUREST_EXPLANATION = 0.4;

    /** It takes more than one conversation to reach this. */
    private static final double STRONG = 0.5;

    private static final int LONGEST_NOTE = 400;

    /** Takes the thing that is asked about or an empty text, and the most claims of each group. */
    public static Knowledge of(SearchIndex index, ProjectScope scope, String about, int limit) {
        Lessons lessons = Lessons.about(index, scope, about.strip());
        List<Claim> all = Stream.concat(
                        lessons.notes().stream().map(Knowledge::claimOf),
                        lessons.all().stream().map(lesson -> claimOf(lesson, lessons.now())))
                .sorted(Comparator.comparingDouble(claim -> -claim.confidence()))
                .toList();
        return new Knowledge(
                Stream.of(Claim.Group.values())
                        .flatMap(group -> all.stream()
                                .filter(claim -> claim.group() == group)
                                .limit(limit))
                        .toList(),
                lessons);
    }

    private static Claim claimOf(Note note) {
        Origin origin = Origin.of(note);
        String title = note.title().replace("…", "");
        return claimOf(
                Text.line(note.text().startsWith(title) ? note.text() : title + ": " + note.text(), LONGEST_NOTE),
                origin,
                origin == Origin.NOTE ? USERS_NOTE : AGENTS_NOTE,
                Stream.concat(Stream.of(note.ref()), note.sources().stream()).toList());
    }

    /** Each fresh conversation halves the doubt that is left. */
    private static Claim claimOf(Lesson lesson, Instant now) {
        Origin origin = lesson.evidence().get(0).origin();
        double surest = origin == Origin.ASSISTANT ? SUREST_EXPLANATION : SUREST_LESSON;
        double confidence = surest * (1 - Math.pow(0.5, Evidence.weightOf(lesson.evidence(), now)));
        return claimOf(lesson.text(), origin, Math.max(1, Math.round(100 * confidence)) / 100.0, lesson.refs());
    }

    private static Claim claimOf(String text, Origin origin, double confidence, List<String> refs) {
        Claim.Group group = confidence >= STRONG ? Claim.Group.STRONGEST : Claim.Group.LEAST_SURE;
        return new Claim(
                origin == Origin.ASSISTANT ? Claim.Group.ASSISTANT_ONLY : group, text, origin, confidence, refs);
    }
}
