package pibmo.recall.history.restore;

import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import pibmo.recall.agent.disk.DiskException;
import pibmo.recall.agent.disk.RelativePath;
import pibmo.recall.agent.root.Config;
import pibmo.recall.agent.source.SourceSpec;
import pibmo.recall.clients.api.Client;
import pibmo.recall.clients.api.FileRole;
import pibmo.recall.clients.api.Restorer;
import pibmo.recall.history.files.ArchivedFile;
import pibmo.recall.history.files.ConversationFiles;
import pibmo.recall.history.files.FileCopies;
import pibmo.recall.history.files.LiveFiles;
import pibmo.recall.host.Host;

/** Decides where each file goes, and knows what is there already. */
final class RestoreTargets {
    private final Host host;
    private final Optional<Config> config;
    private final Request request;
    private final Map<List<String>, Path> folders = new HashMap<>();
    private final Map<Path, LiveFiles> live = new HashMap<>();
    private final Map<Path, Restorer.Placement> placements = new HashMap<>();

    RestoreTargets(Host host, Optional<Config> config, Request request) {
        this.host = host;
        this.config = config;
        this.request = request;
    }

    /** This machine's source of the same name, or else the client's own folder of that kind. Never one that a ledger names. */
    Path folderOf(ArchivedFile file) {
        return folders.computeIfAbsent(
                List.of(
                        file.machine(),
                        file.line().file().source(),
                        file.client().id(),
                        file.line().folder()),
                key -> findFolder(file));
    }

    /** Where the client has this file now, under any name. With a new project, what is in the old one does not count. */
    Optional<RelativePath> whereItIs(FileCopies copies) throws DiskException {
        ArchivedFile file = copies.best();
        if (request.project().isPresent() && !file.role().projectKey().isEmpty()) {
            return Optional.empty();
        }
        return liveBeside(file).find(file.role()).stream()
                .filter(path -> !copies.isOutdated(path))
                .findFirst();
    }

    /** The files of the same identity that were in the client's folder before this run, whatever they hold. */
    List<RelativePath> namesakesOf(ArchivedFile file) throws DiskException {
        return liveBeside(file).namesakesOf(file.role());
    }

    /** The main files that the client has of a conversation, and that are not among the archived ones. */
    List<Path> beyond(ConversationFiles conversation) throws DiskException {
        ArchivedFile lead = conversation.lead();
        Set<String> known = conversation.mains().stream()
                .map(main -> main.best().role().identity())
                .collect(Collectors.toSet());
        return conversation.id().isEmpty()
                ? List.of()
                : liveBeside(lead).withInName(conversation.id()).stream()
                        .filter(role -> role.part() == FileRole.Part.MAIN
                                && role.conversation().equals(conversation.id())
                                && !known.contains(role.identity()))
                        .map(role -> role.path().in(folderOf(lead)))
                        .toList();
    }

    /** Takes the project that the file is to belong to, or empty if that is unknown. */
    RelativePath pathOf(ArchivedFile file, String project) throws DiskException {
        return project.isEmpty() || file.role().projectKey().isEmpty()
                ? file.path()
                : placementBeside(file)
                        .pathOf(file.role(), project, request.project().isPresent());
    }

    /** The small files that the client needs in order to find this one, with their texts. */
    Map<RelativePath, String> markersFor(ArchivedFile file, String project) throws DiskException {
        return project.isEmpty() || file.role().projectKey().isEmpty()
                ? Map.of()
                : placementBeside(file).markersFor(pathOf(file, project), project);
    }

    private Path findFolder(ArchivedFile file) {
        Client client = file.client();
        List<SourceSpec> specs = client.sources(host);
        // A folder with a layout of its own is of use only in its own place, which each system has elsewhere.
        Optional<SourceSpec> special = specs.stream()
                .filter(spec -> !spec.layout().folderName().isEmpty()
                        && file.line().folder().endsWith(lastTwoNames(spec.folder())))
                .findFirst();
        if (request.home().isPresent()) {
            String folder = special.orElse(specs.get(0)).folder();
            return request.home().get().resolve(folder.replaceFirst("^~?/", ""));
        }
        return config.filter(known -> known.machine().equals(file.machine()))
                .flatMap(known -> known.sourceNamed(file.line().file().source()))
                .filter(source -> source.client().equals(client.id()))
                .map(source -> source.location(host))
                .or(() -> special.map(spec -> host.path(spec.folder())))
                .orElseGet(() -> client.folder(host));
    }

    private static String lastTwoNames(String folder) {
        return folder.substring(Math.max(0, folder.lastIndexOf('/', folder.lastIndexOf('/') - 1)));
    }

    private LiveFiles liveBeside(ArchivedFile file) {
        return live.computeIfAbsent(folderOf(file), folder -> new LiveFiles(file.client(), folder));
    }

    private Restorer.Placement placementBeside(ArchivedFile file) throws DiskException {
        Path folder = folderOf(file);
        Restorer.Placement placement = placements.get(folder);
        if (placement == null) {
            Optional<Restorer> restorer = file.client().restorer();
            placement =
                    restorer.isPresent() ? restorer.get().placementIn(folder) : (role, project, moved) -> role.path();
            placements.put(folder, placement);
        }
        return placement;
    }
}
