package pibmo.recall.history.search;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import pibmo.recall.clients.Clients;
import pibmo.recall.clients.api.Client;
import pibmo.recall.history.index.Filter;
import pibmo.recall.history.index.SearchIndex;
import pibmo.recall.history.store.ConversationRow;
import pibmo.recall.history.words.Terms;
import pibmo.recall.host.Host;

/**
 * Finds a sentence's own filters: a time, a client and a project. They favour conversations and exclude none.
 *
 * @param rest the sentence without the words that were only such a filter
 */
record Hints(String rest, Optional<TimeHint> time, Optional<Name> client, Optional<Name> project) {
    private static final Pattern WORD = Pattern.compile("(?<![^\\s(])[\\p{L}\\p{N}][\\p{L}\\p{N}_-]*+(?![./]\\w)");
    private static final int MOST_WORDS = 30;
    private static final Pattern BEFORE_CLIENT = Pattern.compile("(?i)\\b(?:with|in|using|via|by|asked|told) $");
    private static final Pattern AFTER_CLIENT =
            Pattern.compile("(?i)(?: code| cli)?(?<cue> (?:session|chat|conversation|thread)\\b)?");
    private static final Pattern BEFORE_PROJECT = Pattern.compile("(?i)\\b(?:in|on|project|repo) $");
    private static final Pattern AFTER_PROJECT =
            Pattern.compile("(?i)(?<cue> (?:project|repo|repository|codebase)\\b)?");

    /**
     * A client or a project that the sentence names.
     *
     * @param cued whether the words around it make it a filter. Otherwise it may be the topic, and stays a word too
     */
    record Name(String value, String words, boolean cued) {}

    static Hints none(String text) {
        return new Hints(text, Optional.empty(), Optional.empty(), Optional.empty());
    }

    static Hints in(String text, Host host, SearchIndex index) {
        Optional<TimeHint> time = TimeHint.in(text, host.clock());
        String rest = time.map(found -> text.replace(found.words(), " ")).orElse(text);
        // Some clients' names are ordinary words, and are nothing else to one who does not use them.
        Optional<Name> client = nameIn(
                rest,
                BEFORE_CLIENT,
                AFTER_CLIENT,
                word -> Clients.named(word)
                        .map(Client::id)
                        .filter(id -> index.rows(Filter.NONE).stream()
                                .anyMatch(row -> row.client().equals(id))));
        rest = without(rest, client);
        Optional<Name> project = nameIn(
                rest,
                BEFORE_PROJECT,
                AFTER_PROJECT,
                word -> Optional.of(word)
                        .filter(name -> index.knowsName(name)
                                && !Unit.allIn(name).stream().allMatch(Unit::isFiller))
                        .filter(name -> index.projects().all().stream()
                                .anyMatch(one -> one.names().contains(Terms.fold(name)))));
        return new Hints(without(rest, project), time, client, project);
    }

    /** Whether a word was taken for a client or a project. */
    boolean names(String word) {
        return Stream.of(client, project)
                .flatMap(Optional::stream)
                .anyMatch(name -> Terms.fold(name.value).contains(Terms.fold(word)));
    }

    boolean any() {
        return time.isPresent() || client.isPresent() || project.isPresent();
    }

    /** The same as a filter that excludes. */
    Filter filter() {
        return new Filter(
                time.flatMap(TimeHint::since),
                time.flatMap(TimeHint::until),
                project.map(Name::value).orElse(""),
                "",
                client.map(Name::value).orElse(""),
                "",
                Set.of(),
                false,
                false);
    }

    /** The factor by which they raise a conversation's score. */
    double favour(SearchIndex index, ConversationRow row) {
        double favour = time.isPresent() && filter().overlaps(row.first(), row.last()) ? Scores.favour(true) : 1;
        if (client.isPresent() && client.get().value.equals(row.client())) {
            favour *= Scores.favour(client.get().cued);
        }
        if (project.isPresent() && index.projects().isIn(project.get().value, row.cwd())) {
            favour *= Scores.favour(project.get().cued);
        }
        return favour;
    }

    private static Optional<Name> nameIn(
            String text, Pattern before, Pattern after, Function<String, Optional<String>> known) {
        List<Name> names = new ArrayList<>();
        Matcher word = WORD.matcher(text);
        for (int count = 0; count < MOST_WORDS && word.find(); count++) {
            Optional<String> value = known.apply(word.group());
            Matcher following = after.matcher(text).region(word.end(), text.length());
            if (value.isPresent() && following.lookingAt()) {
                boolean cued = following.group("cue") != null
                        || before.matcher(text.substring(0, word.start())).find();
                names.add(new Name(value.get(), word.group() + following.group(), cued));
            }
        }
        // A query of one word asks for that word.
        return Unit.allIn(text).size() < 2
                ? Optional.empty()
                : names.stream()
                        .filter(Name::cued)
                        .findFirst()
                        .or(() -> names.stream().findFirst());
    }

    private static String without(String text, Optional<Name> name) {
        return name.filter(Name::cued)
                .map(found -> text.replaceFirst("(?<![\\w-])" + Pattern.quote(found.words) + "(?![\\w-])", " "))
                .orElse(text);
    }
}
