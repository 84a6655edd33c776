package pibmo.recall.history.restore;

import static java.util.Objects.requireNonNull;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import pibmo.recall.history.kept.KeptFile;
import pibmo.recall.history.kept.KeptFiles;
import pibmo.recall.history.kept.Part;
import pibmo.recall.transcript.Heading;

/** Sorts the archive's files into conversations. Of a file that has moved, or is on several machines, one state counts. */
final class Bundles {

    private final KeptFiles kept;
    private final Map<String, RestoreUnit> conversations = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    private final List<KeptFile> loose = new ArrayList<>();
    private final IdentityHashMap<KeptFile, Heading> headings = new IdentityHashMap<>();
    private final Map<String, String> threadByRollout = new HashMap<>();
    private final Map<String, Set<String>> children = new HashMap<>();

    /** Takes a name for the folder that a file goes to, since two folders may each have a file of one path. */
    Bundles(KeptFiles kept, Copies copies, Function<KeptFile, Path> folderOf) {
        this.kept = kept;
        Map<String, List<KeptFile>> sameFile = kept.files().stream()
                .collect(Collectors.groupingBy(
                        file -> partOf(file)
                                .map(part -> file.client() + " " + part.identity())
                                .orElseGet(() -> folderOf.apply(file) + "/" + file.path()),
                        TreeMap::new,
                        Collectors.toList()));
        sameFile.values().stream().map(copies::best).forEach(this::add);
    }

    static Optional<Part> partOf(KeptFile file) {
        return Part.of(file.client(), file.path().text());
    }

    /** The oldest first, so that the clients list them in the order that they had. */
    List<RestoreUnit> conversations() {
        return conversations.values().stream()
                .sorted(Comparator.comparing(bundle -> bundle.lead().modified()))
                .toList();
    }

    /** The files that belong to no conversation. */
    List<KeptFile> loose() {
        return loose;
    }

    /** Takes the start of an id. A subagent needs its whole id, since it comes with its parent. */
    List<RestoreUnit> named(String typed) {
        String prefix = typed.strip();
        return conversations.containsKey(prefix)
                ? List.of(conversations.get(prefix))
                : conversations.values().stream()
                        .filter(bundle -> !prefix.isEmpty()
                                && bundle.id().regionMatches(true, 0, prefix, 0, prefix.length())
                                && !isSubagent(bundle))
                        .toList();
    }

    Heading heading(KeptFile transcript) {
        return headings.computeIfAbsent(transcript, kept::heading);
    }

    boolean isSubagent(RestoreUnit bundle) {
        return rollouts(bundle).anyMatch(heading -> conversations.containsKey(heading.parent()));
    }

    /**
     * The Codex threads that one builds on, and its subagents'. Each comes whole: with only its first rollout, Codex
     * would resume turns that were abandoned.
     */
    List<RestoreUnit> needs(RestoreUnit bundle) {
        Set<String> ids = new LinkedHashSet<>(List.of(bundle.id()));
        List<RestoreUnit> found = new ArrayList<>(List.of(bundle));
        for (int at = 0; at < found.size(); at++) {
            Stream.concat(
                            rollouts(found.get(at))
                                    .flatMap(heading -> Stream.ofNullable(threadByRollout.get(heading.base()))),
                            children.getOrDefault(found.get(at).id(), Set.of()).stream())
                    .filter(ids::add)
                    .forEach(id -> found.add(requireNonNull(conversations.get(id))));
        }
        return found.subList(1, found.size());
    }

    /** The rollouts that a thread builds on, and that the archive lacks. */
    List<String> lostBases(RestoreUnit bundle) {
        return rollouts(bundle)
                .map(Heading::base)
                .filter(base -> !base.isEmpty() && !threadByRollout.containsKey(base))
                .toList();
    }

    private Stream<Heading> rollouts(RestoreUnit bundle) {
        return bundle.mains().stream()
                .filter(file -> file.client().id().equals("codex"))
                .map(this::heading);
    }

    private void add(KeptFile file) {
        Part part = partOf(file).orElse(null);
        if (part == null || (part.conversation().isEmpty() && file.format().isEmpty())) {
            loose.add(file);
            return;
        }
        // With an empty chat, Gemini deletes every other whose id starts the same way.
        if (part.main()
                && (file.state().content().length() == 0
                        || (part.conversation().isEmpty() && !heading(file).spoken()))) {
            return;
        }
        String id = !part.conversation().isEmpty()
                ? part.conversation()
                : part.main() ? heading(file).id() : heading(file).parent();
        RestoreUnit bundle =
                conversations.computeIfAbsent(id, key -> new RestoreUnit(key, new ArrayList<>(), new ArrayList<>()));
        (part.main() ? bundle.mains() : bundle.companions()).add(file);
        if (file.client().id().equals("codex")) {
            threadByRollout.put(Part.rolloutId(file.path().text()), id);
            if (!heading(file).parent().isEmpty()) {
                children.computeIfAbsent(heading(file).parent(), parent -> new TreeSet<>())
                        .add(id);
            }
        }
    }
}
