package pibmo.recall.history.restore;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import pibmo.recall.agent.disk.DiskException;
import pibmo.recall.history.kept.KeptFile;
import pibmo.recall.history.kept.KeptFiles;
import pibmo.recall.history.kept.Part;
import pibmo.recall.host.Failure;
import pibmo.recall.host.Host;
import pibmo.recall.transcript.Format;

/** Finds the bundles that a request names. Every name is checked before anything is written. */
record Selection(Host host, KeptFiles kept, Bundles bundles, RestoreTargets places) {
    List<RestoreUnit> of(Request request) throws DiskException {
        List<RestoreUnit> chosen = new ArrayList<>();
        for (String name : request.names()) {
            named(name, request).stream()
                    .filter(bundle -> !chosen.contains(bundle))
                    .forEach(chosen::add);
        }
        for (RestoreUnit bundle :
                request.scope() == Request.Scope.NAMED ? List.<RestoreUnit>of() : bundles.conversations()) {
            if (!bundles.isSubagent(bundle) && (request.scope() == Request.Scope.ALL || isMissing(bundle))) {
                chosen.add(bundle);
            }
        }
        if (request.scope() == Request.Scope.ALL) {
            bundles.loose().stream().map(RestoreUnit::ofLoose).forEach(chosen::add);
        }
        return chosen;
    }

    private boolean isMissing(RestoreUnit bundle) throws DiskException {
        // Of some Antigravity conversations there is only the readable copy.
        List<KeptFile> telling = !bundle.mains().isEmpty()
                ? bundle.mains()
                : bundle.companions().stream()
                        .filter(file -> file.format().equals(Optional.of(Format.ANTIGRAVITY)))
                        .toList();
        for (KeptFile file : telling) {
            if (places.whereItIs(file).isEmpty()) {
                return true;
            }
        }
        return false;
    }

    private List<RestoreUnit> named(String name, Request request) {
        List<RestoreUnit> byId = bundles.named(name);
        if (byId.size() > 1) {
            throw new Failure(
                    Failure.Kind.USAGE,
                    name + " starts the ids of " + byId.size() + " conversations, such as "
                            + byId.get(0).id() + " and " + byId.get(1).id() + ". Give more of it.");
        }
        List<RestoreUnit> found = byId.isEmpty() ? byPath(name) : byId;
        if (found.isEmpty()) {
            throw new Failure(
                    Failure.Kind.NOT_FOUND,
                    "the archive has no conversation or file " + name
                            + (request.asOf().isPresent() ? " from before that time" : "")
                            + ". \"recall list --deleted\" gives ids, and \"recall log NAME\" a file's path and times.");
        }
        return found;
    }

    /** Takes a file or a folder: where it lay, as the archive names it, or from the top of its client's folder. */
    private List<RestoreUnit> byPath(String name) {
        String full = host.path(name).toString();
        String bare = name.replaceAll("^\\.?/*|/+$", "");
        Predicate<KeptFile> byPlace = file -> covers(full, file.origin())
                || covers(full, places.folderOf(file) + "/" + file.path())
                || covers(full, file.client().folder(host) + "/" + file.path());
        Predicate<KeptFile> wanted = kept.files().stream().anyMatch(byPlace) && !bare.isEmpty()
                ? byPlace
                : file -> covers(bare, file.line().file().toString())
                        || covers(bare, file.path().text());
        Set<String> identities = kept.files().stream()
                .filter(wanted)
                .flatMap(file -> Bundles.partOf(file).stream())
                .map(Part::identity)
                .collect(Collectors.toSet());
        Predicate<KeptFile> wantedPart =
                file -> identities.contains(Bundles.partOf(file).orElseThrow().identity());
        // A transcript brings its whole conversation, since it would not resume well alone.
        Stream<RestoreUnit> ofConversations = bundles.conversations().stream()
                .flatMap(bundle -> bundle.mains().stream().anyMatch(wantedPart)
                        ? Stream.of(bundle)
                        : bundle.companions().stream().filter(wantedPart).map(RestoreUnit::ofLoose));
        return Stream.concat(
                        ofConversations, bundles.loose().stream().filter(wanted).map(RestoreUnit::ofLoose))
                .toList();
    }

    private static boolean covers(String named, String path) {
        return path.equals(named) || path.startsWith(named + "/");
    }
}
