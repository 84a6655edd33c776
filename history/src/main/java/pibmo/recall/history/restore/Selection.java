package pibmo.recall.history.restore;

import java.nio.file.Path;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import pibmo.recall.agent.disk.DiskException;
import pibmo.recall.clients.api.Client;
import pibmo.recall.history.files.ArchivedFile;
import pibmo.recall.history.files.ArchivedFiles;
import pibmo.recall.history.files.ConversationFiles;
import pibmo.recall.history.files.ConversationName;
import pibmo.recall.history.files.FileCopies;
import pibmo.recall.history.files.Grouping;
import pibmo.recall.host.Failure;
import pibmo.recall.host.Host;

/** Finds the conversations and files that a request names. Every name is checked before anything is written. */
record Selection(Host host, ArchivedFiles files, Grouping grouping, RestoreTargets targets) {
    /**
     * The files that can matter to a request. For ids, those are the files of the clients in whose paths the ids show,
     * which spares reading every other client's headers.
     */
    static Predicate<ArchivedFile> scope(ArchivedFiles files, Request request) {
        Set<String> clients = new HashSet<>();
        for (String typed : request.names()) {
            ConversationName name = ConversationName.of(typed);
            List<String> fitting = files.all().stream()
                    .filter(file -> name.fits(file.client().id(), file.role().conversation())
                            || (file.role().needsHeader()
                                    && startsWith(name.start(), file.role().conversation())))
                    .map(file -> file.client().id())
                    .toList();
            if (fitting.isEmpty()) {
                return file -> true;
            }
            clients.addAll(fitting);
        }
        return file -> clients.isEmpty() || clients.contains(file.client().id());
    }

    /** No client takes an imported conversation back. */
    static boolean canGoBack(ArchivedFile file) {
        return !file.client().isImported();
    }

    List<ConversationFiles> of(Request request) throws DiskException {
        Set<ConversationFiles> chosen = new LinkedHashSet<>();
        for (String name : request.names()) {
            chosen.addAll(named(name, request));
        }
        List<ConversationFiles> inScope = new ArrayList<>();
        for (ConversationFiles conversation :
                request.scope() == Request.Scope.NAMED ? List.<ConversationFiles>of() : grouping.conversations()) {
            if ((request.scope() == Request.Scope.ALL || isMissing(conversation)) && !isHeldBack(files, conversation)) {
                inScope.add(conversation);
            }
        }
        // The oldest first, so that the clients list them in the order that they had.
        inScope.sort(Comparator.comparing(conversation -> conversation.lead().modified()));
        chosen.addAll(inScope);
        if (request.scope() == Request.Scope.ALL) {
            grouping.loose().stream()
                    .map(ConversationFiles::ofLoose)
                    .filter(file -> !isHeldBack(files, file))
                    .forEach(chosen::add);
        }
        return List.copyOf(chosen);
    }

    /** Restoring it would hand forgotten text back to its client. */
    static boolean isHeldBack(ArchivedFiles files, ConversationFiles conversation) {
        return conversation.files().stream().anyMatch(files::hasForgottenText);
    }

    private boolean isMissing(ConversationFiles conversation) throws DiskException {
        for (FileCopies file : conversation.essential()) {
            if (targets.whereItIs(file).isEmpty()) {
                return true;
            }
        }
        return false;
    }

    private List<ConversationFiles> named(String name, Request request) {
        List<ConversationFiles> byId = grouping.named(ConversationName.of(name));
        if (byId.size() > 1) {
            throw ConversationName.ambiguity(name, byId, one -> one.client().id(), ConversationFiles::id);
        }
        List<ConversationFiles> found = byId.isEmpty() ? byPath(name) : byId;
        if (found.isEmpty()) {
            refuseImported(name);
            throw new Failure(
                    Failure.Kind.NOT_FOUND,
                    "the archive has no conversation or file " + name
                            + (request.asOf().isPresent() ? " from before that time" : "")
                            + ". \"recall list --deleted\" gives ids, and \"recall log NAME\" a file's path and times.");
        }
        return found;
    }

    private void refuseImported(String typed) {
        ConversationName name = ConversationName.of(typed);
        for (ArchivedFile file : files.all()) {
            if (!canGoBack(file) && name.fits(file.client().id(), file.role().conversation())) {
                throw new Failure(
                        typed + " was imported from " + file.client().title()
                                + ", which cannot take a conversation back. Read it with \"recall show\", or save it with \"recall export\".");
            }
        }
    }

    /** Takes a file or a folder: where it lay, as the archive names it, or from the top of its client's folder. */
    private List<ConversationFiles> byPath(String name) {
        String full = composed(host.path(name).toString());
        String bare = composed(name.replaceAll("^\\.?/*|/+$", ""));
        Map<Client, Path> usual = new HashMap<>();
        Predicate<ArchivedFile> byPlace = file -> covers(full, file.origin())
                || covers(full, targets.folderOf(file) + "/" + file.path())
                || covers(
                        full, usual.computeIfAbsent(file.client(), client -> client.folder(host)) + "/" + file.path());
        Predicate<ArchivedFile> named =
                files.all().stream().filter(Selection::canGoBack).anyMatch(byPlace) && !bare.isEmpty()
                        ? byPlace
                        : file -> covers(bare, file.line().file().toString())
                                || covers(bare, file.path().text());
        Predicate<FileCopies> wanted = file -> file.all().stream().anyMatch(named);
        // A main file brings its whole conversation, since it would not resume well alone.
        Stream<ConversationFiles> ofConversations = grouping.conversations().stream()
                .flatMap(conversation -> conversation.mains().stream().anyMatch(wanted)
                        ? Stream.of(conversation)
                        : conversation.companions().stream().filter(wanted).map(ConversationFiles::ofLoose));
        return Stream.concat(
                        ofConversations,
                        grouping.loose().stream().filter(wanted).map(ConversationFiles::ofLoose))
                .toList();
    }

    private static boolean covers(String named, String path) {
        return (composed(path) + "/").startsWith(named + "/");
    }

    /** A name is typed with its letters composed, and may lie on a Mac's disk without. */
    private static String composed(String path) {
        return Normalizer.normalize(path, Normalizer.Form.NFC);
    }

    private static boolean startsWith(String typed, String start) {
        return !start.isEmpty() && typed.regionMatches(true, 0, start, 0, start.length());
    }
}
