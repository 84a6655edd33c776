package pibmo.recall.history.restore;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import pibmo.recall.agent.disk.Disk;
import pibmo.recall.agent.disk.DiskException;
import pibmo.recall.agent.disk.RelativePath;
import pibmo.recall.agent.disk.RunningHash;
import pibmo.recall.agent.disk.SyncGroup;
import pibmo.recall.agent.ledger.Action;
import pibmo.recall.agent.ledger.State;
import pibmo.recall.agent.report.Formats;
import pibmo.recall.agent.root.Config;
import pibmo.recall.agent.root.ConfigFile;
import pibmo.recall.agent.root.Root;
import pibmo.recall.agent.root.Subtree;
import pibmo.recall.agent.sync.HookSpool;
import pibmo.recall.agent.sync.Listener;
import pibmo.recall.clients.api.Client;
import pibmo.recall.history.index.Stores;
import pibmo.recall.history.kept.KeptFile;
import pibmo.recall.history.kept.KeptFiles;
import pibmo.recall.history.read.Resume;
import pibmo.recall.host.Failure;
import pibmo.recall.host.Host;
import pibmo.recall.transcript.Format;

/** One run of {@code recall restore}. It only adds files, and a conversation's transcript comes after all that it needs. */
public final class Restore {
    private final Host host;
    private final Request request;
    private final KeptFiles kept;
    private final Copies copies;
    private final Set<String> held;
    private final SyncGroup group;
    private final RestoreTargets places;
    private final Bundles bundles;
    private final Map<String, String> geminiProjects = new HashMap<>();
    private final Set<Path> done = new HashSet<>();

    private Restore(Host host, Root root, Request request, Consumer<String> warn) throws DiskException {
        this.host = host;
        this.request = request;
        this.group = new SyncGroup(host);
        Optional<Config> config = root.isCopy() ? Optional.empty() : Optional.of(ConfigFile.read(root));
        Stores stores = new Stores(root, warn);
        this.kept = KeptFiles.of(stores, machines(stores, config.isPresent()), request.asOf());
        this.copies = new Copies(kept);
        this.places = new RestoreTargets(host, config, request, copies);
        this.bundles = new Bundles(kept, copies, places::folderOf);
        this.held = request.asOf().isPresent() ? Set.of() : new HookSpool(root).waiting();
        if (!held.isEmpty()) {
            warn.accept("hooks have saved " + Formats.count(held.size(), "transcript")
                    + " that no run has archived yet. \"recall sync\" does that.");
        }
        kept.files().stream()
                .filter(file -> file.format().equals(Optional.of(Format.PROJECT_ROOT)))
                .forEach(this::learnProject);
    }

    /** Tells {@code each} of one conversation or file after another. */
    public static void run(Host host, Root root, Request request, Listener listener, Consumer<Restored> each)
            throws DiskException {
        Restore restore = new Restore(host, root, request, listener::warned);
        List<RestoreUnit> chosen = new Selection(host, restore.kept, restore.bundles, restore.places).of(request);
        listener.planned(chosen.stream().mapToLong(Restore::sizeOf).sum());
        long reached = 0;
        for (RestoreUnit bundle : chosen) {
            each.accept(restore.put(bundle));
            reached += sizeOf(bundle);
            listener.reached(reached);
        }
        restore.group.flush();
        if (request.scope() == Request.Scope.ALL) {
            restore.kept.links().stream()
                    .filter(line -> line.change().action() == Action.LINKED)
                    .forEach(line -> listener.warned(line.file() + " was a link to "
                            + ((State.Link) line.change().state()).target() + ". Make it again if you need it."));
        }
    }

    /** What another machine's clients have deleted was never here, so it is not missing here. */
    private Predicate<Subtree> machines(Stores stores, boolean isLocal) {
        if (request.machine().isEmpty()) {
            return subtree -> request.scope() != Request.Scope.MISSING || !isLocal || stores.isOwn(subtree);
        }
        Pattern name = Pattern.compile(Pattern.quote(request.machine().get()) + "(-....)?", Pattern.CASE_INSENSITIVE);
        Predicate<Subtree> named = subtree -> name.matcher(subtree.name()).matches();
        if (stores.subtrees().stream().noneMatch(named)) {
            throw new Failure(
                    Failure.Kind.NOT_FOUND,
                    "there is no machine " + request.machine().get() + ", only "
                            + stores.subtrees().stream().map(Subtree::name).collect(Collectors.joining(", ")) + ".");
        }
        return named;
    }

    private Restored put(RestoreUnit bundle) throws DiskException {
        List<RestoreUnit> all =
                Stream.concat(bundles.needs(bundle).stream(), Stream.of(bundle)).toList();
        String project = request.project().map(Path::toString).orElseGet(() -> projectOf(bundle.lead()));
        List<FileRestore> companions = new ArrayList<>(marker(bundle, project));
        List<FileRestore> mains = new ArrayList<>();
        Optional<RelativePath> namesake = places.namesake(bundle.lead());
        if (request.asOf().isPresent()) {
            places.beyond(bundle).stream().map(FileRestore::later).forEach(mains::add);
        }
        for (RestoreUnit one : all) {
            for (KeptFile file : one.files()) {
                (one.mains().contains(file) ? mains : companions).add(prepare(file, project));
            }
        }
        if (mains.stream().anyMatch(main -> main.outcome().fate() == Restored.Fate.FAILED)) {
            mains.forEach(main -> main.withhold("without the rest of its thread, it would resume the wrong turns"));
        }
        List<FileRestore> restores =
                Stream.concat(companions.stream(), mains.stream()).toList();
        if (!request.dryRun()) {
            FileRestore.publish(companions, group);
            FileRestore.publish(mains, group);
        }
        List<Restored.Outcome> outcomes =
                restores.stream().map(FileRestore::outcome).toList();
        boolean resumes = !bundle.mains().isEmpty()
                && mains.stream().allMatch(main -> main.outcome().fate().isFine());
        Path lead = outcomes.get(outcomes.size() - 1).path();
        return new Restored(
                bundle.id(),
                bundle.lead().client(),
                bundle.lead().machine(),
                outcomes.stream().filter(outcome -> done.add(outcome.path())).toList(),
                resumes ? resume(bundle, lead, project) : "",
                Stream.concat(
                                notes(bundle, all, lead, project).stream(),
                                namesake.flatMap(other -> noteOnDouble(bundle, other, lead)).stream())
                        .toList());
    }

    private FileRestore prepare(KeptFile file, String project) throws DiskException {
        Path folder = places.folderOf(file);
        RelativePath path = places.pathOf(file, project);
        Optional<RelativePath> found = Bundles.partOf(file).isPresent() ? places.whereItIs(file) : Optional.empty();
        if (found.filter(other -> !other.equals(file.path()) && !other.equals(path))
                .isPresent()) {
            return request.asOf().isPresent()
                    ? FileRestore.later(found.get().in(folder))
                    : FileRestore.needless(found.get().in(folder));
        }
        FileRestore restore = FileRestore.of(
                kept, file, found.orElse(path).in(folder), request, host.clock().instant(), group);
        if (held.contains(file.path().text())) {
            restore.withhold("a hook has saved a later state of it. Run \"recall sync\", and restore again.");
        }
        return restore;
    }

    /** Gemini finds a project's chats by a file that names the project. */
    private List<FileRestore> marker(RestoreUnit bundle, String project) throws DiskException {
        KeptFile lead = bundle.lead();
        List<String> names = places.pathOf(lead, project).names();
        if (!lead.client().id().equals("gemini")
                || project.isEmpty()
                || names.size() < 3
                || !names.get(0).equals("tmp")
                || GeminiProjects.OLD_NAME.matcher(names.get(1)).matches()
                || names.get(2).equals(GeminiProjects.MARKER)) {
            return List.of();
        }
        return List.of(FileRestore.ofText(
                places.folderOf(lead).resolve("tmp").resolve(names.get(1)).resolve(GeminiProjects.MARKER),
                project,
                request.dryRun(),
                group));
    }

    private String projectOf(KeptFile file) {
        return RestoreTargets.slugOf(file)
                .filter(slug -> file.client().id().equals("gemini"))
                .map(slug -> geminiProjects.get(projectKey(file, slug)))
                .or(() -> file.format()
                        .filter(Format::isTranscript)
                        .map(format -> bundles.heading(file).cwd()))
                .filter(folder -> folder.startsWith("/"))
                .orElse("");
    }

    private void learnProject(KeptFile marker) {
        try (InputStream in = kept.open(marker, marker.state())) {
            String project = new String(in.readNBytes(4096), UTF_8).strip();
            geminiProjects.put(projectKey(marker, RestoreTargets.slugOf(marker).orElseThrow()), project);
            geminiProjects.put(
                    projectKey(marker, RunningHash.of(project.getBytes(UTF_8)).sha256()), project);
        } catch (IOException e) {
            // The chat's first message names the project too.
        }
    }

    private static String projectKey(KeptFile file, String slug) {
        return file.machine() + "/" + file.line().file().source() + "/" + slug;
    }

    private String resume(RestoreUnit bundle, Path lead, String project) {
        Path folder = places.folderOf(bundle.lead());
        Client client = bundle.lead().client();
        return Resume.line(
                client.id(),
                bundle.id(),
                RelativePath.between(folder, lead).text(),
                project,
                places.variableFor(client, folder));
    }

    private List<String> notes(RestoreUnit bundle, List<RestoreUnit> all, Path lead, String project)
            throws DiskException {
        List<String> notes = new ArrayList<>();
        bundle.mains()
                .forEach(main -> copies.noteOn(main, host.clock().getZone()).ifPresent(notes::add));
        all.forEach(one -> bundles.lostBases(one)
                .forEach(base -> notes.add("it builds on the rollout " + base
                        + ", which the archive never had. Codex needs that to resume it.")));
        if (!bundle.id().isEmpty() && bundle.mains().isEmpty()) {
            notes.add("the archive never had the file that it resumes from, only what belongs to it.");
        }
        if (GeminiTimestamp.isNeededBy(bundle.lead())) {
            GeminiTimestamp.emptyTwinsOf(lead)
                    .forEach(twin -> notes.add("Gemini will delete it together with the empty chat " + twin
                            + ". Remove that file first."));
        }
        if (request.scope() == Request.Scope.NAMED
                && !bundle.mains().isEmpty()
                && !project.isEmpty()
                && !new File(project).isDirectory()) {
            notes.add("its project, " + project + ", is not here. If that has moved, restore it with --project DIR.");
        }
        return notes;
    }

    private Optional<String> noteOnDouble(RestoreUnit bundle, RelativePath other, Path lead) {
        return Optional.of(other.in(places.folderOf(bundle.lead())))
                .filter(path ->
                        !bundle.mains().isEmpty() && !Disk.parentOf(path).equals(Disk.parentOf(lead)))
                .map(
                        path -> "its client also has " + path
                                + ", and with two copies may resume neither from another folder. Remove that one after a sync.");
    }

    private static long sizeOf(RestoreUnit bundle) {
        return bundle.files().stream()
                .mapToLong(file -> file.state().content().length())
                .sum();
    }
}
