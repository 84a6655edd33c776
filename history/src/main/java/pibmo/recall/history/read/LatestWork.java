package pibmo.recall.history.read;

import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import pibmo.recall.history.index.Conversation;
import pibmo.recall.history.index.Filter;
import pibmo.recall.history.index.SearchIndex;
import pibmo.recall.history.index.ToolUse;
import pibmo.recall.history.store.TurnLocation;
import pibmo.recall.host.Failure;
import pibmo.recall.host.Host;
import pibmo.recall.transcript.Role;

/** Picks the conversation that one would carry on in a project: the latest, unless that was only a passing question. */
public final class LatestWork {
    private static final int MOST_LOOKED_AT = 20;
    private static final int PROMPTS_OF_WORK = 3;
    private static final int CALLS_OF_WORK = 6;

    /** Work that ended this long before the latest conversation is over. */
    private static final Duration STALE = Duration.ofDays(14);

    private enum Effort {
        /** No user spoke in it, as in a review that the client ran. */
        UNASKED,
        TALK,
        LOOK,
        WORK
    }

    private LatestWork() {}

    /** Takes a project's folder or name, or an empty text for the working directory. */
    public static Conversation inProject(Host host, SearchIndex index, String typed) {
        String project = typed.strip();
        if (project.isEmpty() || Criteria.isPath(project)) {
            return inFolder(host, index, project.isEmpty() ? host.workingDirectory() : host.path(project), "");
        }
        String name = project.replaceAll("/+$", "").toLowerCase(Locale.ROOT);
        List<Conversation> named = index.conversations(Filter.inFolder(name), Integer.MAX_VALUE).stream()
                .filter(one -> index.projects().isIn(name, one.cwd())
                        || (one.cwd().toLowerCase(Locale.ROOT) + "/").contains("/" + name + "/"))
                .toList();
        if (named.isEmpty()) {
            throw none("a project named " + project);
        }
        return among(index, named);
    }

    /** From a folder inside a project, and other than the conversation with this id. */
    public static Conversation inFolder(Host host, SearchIndex index, Path folder, String except) {
        List<Conversation> found = around(host, index, folder, except);
        if (found.isEmpty()) {
            throw none(folder.toString());
        }
        return among(index, found);
    }

    /** Describes the latest that count as work. Where there is none, it takes the one that comes closest. */
    public static <T> List<T> several(
            Host host, SearchIndex index, Path folder, String except, int limit, Function<Conversation, T> describe) {
        List<Conversation> found = around(host, index, folder, except);
        List<T> work = found.stream()
                .limit(MOST_LOOKED_AT)
                .filter(one -> effortOf(index, one) == Effort.WORK)
                .limit(limit)
                .map(describe)
                .toList();
        return work.isEmpty() && !found.isEmpty() ? List.of(describe.apply(among(index, found))) : work;
    }

    private static List<Conversation> around(Host host, SearchIndex index, Path folder, String except) {
        for (Path place = folder; place != null && place.getNameCount() > 0; place = projectAround(host, place)) {
            boolean above = !place.equals(folder);
            String cwd = place.toString();
            List<Conversation> found = index.conversations(Filter.inFolder(cwd), 200).stream()
                    .filter(one -> !one.id().equals(except))
                    .toList();
            // A folder with other projects below it is not this one's top.
            if (above && !found.stream().allMatch(one -> index.projects().areOne(cwd, one.cwd()))) {
                return List.of();
            }
            if (!found.isEmpty()) {
                return found;
            }
        }
        return List.of();
    }

    /** What was done above a repository, or in the home folder, is other work. */
    private static @Nullable Path projectAround(Host host, Path folder) {
        Path parent = folder.getParent();
        return parent == null
                        || host.home().filter(home -> home.startsWith(parent)).isPresent()
                        || Files.exists(folder.resolve(".git"))
                ? null
                : parent;
    }

    /** Takes the latest first. */
    private static Conversation among(SearchIndex index, List<Conversation> conversations) {
        Conversation best = conversations.get(0);
        Instant oldest = best.last().minus(STALE);
        Effort most = Effort.UNASKED;
        for (Conversation one : conversations.subList(0, Math.min(MOST_LOOKED_AT, conversations.size()))) {
            if (most == Effort.WORK || one.last().isBefore(oldest)) {
                break;
            }
            Effort effort = effortOf(index, one);
            if (effort.compareTo(most) > 0) {
                best = one;
                most = effort;
            }
        }
        return best;
    }

    private static Effort effortOf(SearchIndex index, Conversation conversation) {
        return Effort.valueOf(index.summary(
                        "effort 1",
                        conversation,
                        () -> List.of(measure(index, conversation).name()))
                .get(0));
    }

    private static Effort measure(SearchIndex index, Conversation conversation) {
        List<TurnLocation> turns = index.turns(conversation);
        long prompts = turns.stream().filter(turn -> turn.role() == Role.USER).count();
        long calls = turns.stream().filter(TurnLocation::isCall).count();
        if (prompts == 0) {
            return Effort.UNASKED;
        }
        if (prompts >= PROMPTS_OF_WORK
                || calls >= CALLS_OF_WORK
                || index.toolUse().touches(conversation).stream().anyMatch(ToolUse.Touch::edited)) {
            return Effort.WORK;
        }
        return calls == 0 ? Effort.TALK : Effort.LOOK;
    }

    private static Failure none(String place) {
        return Failure.nothingFound(
                "the archive has no conversation in " + place + ". Give an id from \"recall list\".");
    }
}
