package pibmo.recall.history.read;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import pibmo.recall.history.index.Conversation;
import pibmo.recall.history.index.SearchIndex;
import pibmo.recall.history.store.TurnLocation;
import pibmo.recall.transcript.Mark;
import pibmo.recall.transcript.Text;

/** Finds what the user asked for, among all that the user typed. */
public final class Prompts {
    private static final Pattern ASSENT = Pattern.compile(
            "(?i)(?:[^\\p{L}\\p{N}]*(?:y|yes|yeah|yep|ok|okay|sure|thanks?|you|go|ahead|on|continue|proceed|please|do|it|that|good|great))*[^\\p{L}\\p{N}]*");
    private static final int LONGEST_ASSENT = 40;

    /** The words of a prompt that only has work go on or be handed in. */
    private static final Set<String> ROUTINE = Set.of(
            ("a again ahead all also and as both can change changes commit commits continue cool could do first fix for "
                            + "go good great i is it lets let logical looks make me nice now ok okay on one open please pr proceed push s separate so sounds sure "
                            + "thanks that the them then these this those to too try two up us we with y yeah yep yes you")
                    .split(" "));

    private static final Pattern ABOUT_THE_WORK =
            Pattern.compile("(?i)exit|quit|/commit.*|(?:did|have|are) you .{0,60}");
    private static final Pattern WORD = Pattern.compile("[(\"]?\\p{L}[\\p{L}'’-]*[.,:;?!)\"]*");

    /** A prompt, with its masked text. */
    public record Prompt(TurnLocation turn, String ref, String text) {
        /** Whether it starts with the user's own sentence, rather than with a paste. */
        public boolean startsInWords() {
            String first = Text.head(text.lines().findFirst().orElse(""), 2 * LONGEST_ASSENT);
            List<String> words = List.of(first.strip().split("\\s+", -1));
            return !LogLine.is(first)
                    && 3 * words.stream().filter(WORD.asMatchPredicate()).count() >= 2L * words.size();
        }

        /** Whether it is a short word that the user put in while the assistant was at work on something else. */
        public boolean isAside() {
            return (turn.has(Mark.ASIDE) || turn.has(Mark.QUEUED) || turn.has(Mark.DELIVERED))
                    && text.length() <= 2 * LONGEST_ASSENT;
        }

        /** Whether it tells what the work is about, unlike "yes, commit that". */
        public boolean asksForWork() {
            return saysSomething(text)
                    && !ABOUT_THE_WORK.matcher(text).matches()
                    && (text.length() > 2 * LONGEST_ASSENT
                            || !Stream.of(text.toLowerCase(Locale.ROOT).split("[^\\p{L}]+"))
                                    .allMatch(word -> word.isEmpty() || ROUTINE.contains(word)));
        }
    }

    private Prompts() {}

    /** In order, without those that were taken back. A fork's begin with its origin's. */
    public static List<Prompt> of(SearchIndex index, Conversation conversation) {
        List<Dialogue.Entry> entries =
                Dialogue.of(index, conversation, new Dialogue.Choice(Dialogue.Form.PROMPTS, false, false))
                        .entries()
                        .stream()
                        .filter(entry -> !entry.turn().has(Mark.REWOUND))
                        .toList();
        Map<Long, String> texts =
                index.texts(entries.stream().map(Dialogue.Entry::turn).toList(), false);
        return entries.stream()
                .filter(entry -> texts.containsKey(entry.turn().id()))
                .map(entry -> new Prompt(
                        entry.turn(),
                        entry.ref(),
                        texts.getOrDefault(entry.turn().id(), "")))
                .toList();
    }

    /** Whether a prompt is more than a shell command, a client's command or a word of assent. */
    public static boolean saysSomething(String text) {
        return !text.startsWith("!")
                && !text.matches("/[\\w:-]+")
                && !(text.length() <= LONGEST_ASSENT && ASSENT.matcher(text).matches());
    }
}
