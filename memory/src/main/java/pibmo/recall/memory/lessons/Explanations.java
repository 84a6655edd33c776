package pibmo.recall.memory.lessons;

import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import pibmo.recall.history.words.Phrase;
import pibmo.recall.memory.evidence.Evidence;
import pibmo.recall.memory.evidence.Origin;
import pibmo.recall.memory.evidence.Run;
import pibmo.recall.memory.evidence.Work;

/** Finds the sentences in which an assistant names a cause, an intent or how an outside system behaves, or states something about the thing that was asked for. */
final class Explanations {
    /** A shorter sentence leans on those around it, and a longer one is no single claim. */
    private static final int SHORTEST = 60;

    private static final int SHORTEST_ABOUT = 20;
    private static final int LONGEST = 360;

    /** Sentences are compared in pairs, so only the latest are kept. */
    private static final int MOST = 200;

    /** "The bug is" is left out: that sentence is out of date as soon as the bug is fixed. */
    private static final Pattern CAUSE = Pattern.compile(
            "(?i)^(?:so )?(?:the )?(?:(?:real|actual|underlying) "
                    + "(?:cause|issue|problem)|root cause|cause)(?:: | (?:is|was) (?!real|clear|confirmed))|\\b(?:is|was)(?: indeed)? caused by\\b");

    /** The code does not show that an oddity is meant. */
    private static final Pattern INTENT =
            Pattern.compile("\\w`? (?:deliberately|intentionally|by design|on purpose)\\b");

    /** A sentence that names an intent and goes on so reports a bug, which is soon fixed. */
    private static final Pattern BUG = Pattern.compile(", but |\\b(?:crash|panic|leak)\\w*");

    /** What most projects stand on or talk to. Anything else is known by its possessive, as in "Netty's decoder". */
    private static final String PLATFORMS =
            "Git(?:Hub|Lab)?|Docker|Kubernetes|AWS|S3|Cloudflare|Windows|macOS|Linux|Postgres|"
                    + "MySQL|SQLite|Redis|npm|Node|Python|Java|Go|Chrome|Safari|Firefox|OpenSSH|Homebrew";

    /** How something outside the project behaves. No edit changes that, and the code does not show it. */
    private static final Pattern OUTSIDE = Pattern.compile(
            "(?:(?:[\\w-]++ ){0,3}(?:[A-Z]\\w++|\\w++-\\w++)(?<!It|That|There|Here|What|Let)'s(?: \\S++){1,3}|(?:"
                    + PLATFORMS
                    + ")) (?:only |always |never |silently )?(?:returns|rejects|refuses|requires|strips|closes|enforces?|"
                    + "ignores|drops|limits|caps|treats|expects|advertises|accepts|does not|doesn't|cannot) ");

    private static final Pattern STATEMENT =
            Pattern.compile("\\b(?:is|are|uses|needs|requires|returns|means|must|only|never|always|because)\\b");
    private static final Pattern UNSETTLED = Pattern.compile(
            "(?i)\\b(?:if|whether|might|may|maybe|could|would|should|"
                    + "probably|likely|let me|let['’]s|i['’](?:ll|m)|i will|i am|we can|yet|(?:is|are) \\w+ing|can['’]t be)\\b|^(?:it|this|that|they|these|now|next)\\b");

    private static final Pattern RULES_OUT = Pattern.compile("(?<!n't |not )\\brul(?:es|ed|ing) out ([^.,;\\n]{1,60})");

    private record Sentence(String text, Set<String> terms, List<Evidence> evidence) {}

    /** The first word of a cause that an assistant has ruled out. */
    private record RuledOut(String term, Evidence evidence) {
        boolean withdraws(Sentence claim) {
            return claim.terms.contains(term)
                    && claim.evidence.stream()
                            .allMatch(said -> said.conversation() == evidence.conversation()
                                    && said.time().isBefore(evidence.time()));
        }
    }

    private final List<String> about;
    private final List<RuledOut> ruledOut = new ArrayList<>();
    private final List<Sentence> found = new ArrayList<>();

    /** Takes the terms that a statement must have. Without any, only the three sorts above are looked for. */
    Explanations(List<String> about) {
        this.about = about;
    }

    /** Takes the latest conversation first. */
    void add(Work work) {
        // A commit's message comes first, because it was written once the matter was settled.
        for (Run run : work.runs()) {
            if (run.outcome() == Run.Outcome.PASSED && run.line().contains("git commit")) {
                Evidence call = run.call();
                addClaims(
                        run.line().replaceAll("(?<=\\S)\\n(?=[^\\s*-])", " "),
                        sentence -> OUTSIDE.matcher(sentence).lookingAt(),
                        new Evidence(call.ref(), call.conversation(), call.time(), Origin.ASSISTANT));
            }
        }
        for (Work.Said reply : work.saidBy(Origin.ASSISTANT)) {
            addClaims(reply.text(), sentence -> true, reply.evidence());
            RULES_OUT
                    .matcher(reply.text())
                    .results()
                    .flatMap(cause -> Wording.termsOf(cause.group(1)).stream().limit(1))
                    .forEach(term -> ruledOut.add(new RuledOut(term, reply.evidence())));
        }
    }

    List<Lesson> lessons(Instant now) {
        return found.stream()
                // Any other statement is mostly about the work at hand, unless another conversation makes it too.
                .filter(one -> lasts(one.text) || Evidence.conversationsIn(one.evidence) > 1)
                .filter(one -> ruledOut.stream().noneMatch(later -> later.withdraws(one)))
                .map(one -> Lesson.of(
                        Lesson.Kind.EXPLANATION,
                        one.text + Wording.dateOf(one.evidence.get(0)),
                        one.text,
                        one.evidence,
                        now))
                .toList();
    }

    private void addClaims(String text, Predicate<String> wanted, Evidence evidence) {
        for (String line : Wording.sentencesIn(text)) {
            String sentence = line.replaceFirst("^(?:[-*]|\\d++\\.) ", "");
            if (found.size() < MOST && wanted.test(sentence) && isClaim(sentence)) {
                Set<String> terms = Set.copyOf(Wording.termsOf(sentence));
                found.stream()
                        .filter(other -> (lasts(sentence) && lasts(other.text))
                                ? Wording.revisits(other.terms, terms)
                                : Wording.areAlike(other.terms, terms))
                        .findFirst()
                        .ifPresentOrElse(
                                same -> same.evidence.add(evidence),
                                () -> found.add(new Sentence(sentence, terms, new ArrayList<>(List.of(evidence)))));
            }
        }
    }

    private boolean isClaim(String text) {
        if (text.length() > LONGEST || !text.endsWith(".") || text.contains("](") || text.contains("\":")) {
            return false;
        }
        boolean claims = about.isEmpty()
                ? lasts(text)
                : text.length() >= SHORTEST_ABOUT
                        && (STATEMENT.matcher(text).find() || lasts(text))
                        && Phrase.of(text).terms().containsAll(about);
        return claims && !UNSETTLED.matcher(text).find();
    }

    /** Whether it is of a sort that holds beyond the work at hand. */
    private static boolean lasts(String text) {
        return text.length() >= SHORTEST
                && (OUTSIDE.matcher(text).lookingAt() || (explains(text) && Wording.isConcrete(text)));
    }

    private static boolean explains(String text) {
        return CAUSE.matcher(text).find()
                || (text.contains("`")
                        && INTENT.matcher(text).find()
                        && !BUG.matcher(text).find());
    }
}
