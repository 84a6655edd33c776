package pibmo.recall.history.restore;

import java.io.File;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Stream;
import pibmo.recall.agent.disk.Disk;
import pibmo.recall.agent.disk.DiskException;
import pibmo.recall.agent.disk.RelativePath;
import pibmo.recall.agent.disk.SyncGroup;
import pibmo.recall.agent.ledger.State;
import pibmo.recall.agent.reader.ArchiveReader;
import pibmo.recall.agent.report.Formats;
import pibmo.recall.agent.root.Config;
import pibmo.recall.agent.root.ConfigFile;
import pibmo.recall.agent.root.MachineName;
import pibmo.recall.agent.root.Root;
import pibmo.recall.agent.sync.HookSpool;
import pibmo.recall.agent.sync.Listener;
import pibmo.recall.clients.api.FileRole;
import pibmo.recall.clients.api.Restorer;
import pibmo.recall.history.files.ArchivedFile;
import pibmo.recall.history.files.ArchivedFiles;
import pibmo.recall.history.files.ConversationFiles;
import pibmo.recall.history.files.FileCopies;
import pibmo.recall.history.files.Grouping;
import pibmo.recall.history.files.ResumeLine;
import pibmo.recall.host.Failure;
import pibmo.recall.host.Host;

/** Makes one run of {@code recall restore}. It only adds files, and a conversation's transcript comes after all that it needs. */
public final class Restore {
    private final Host host;
    private final Request request;
    private final FileRestore.Run run;
    private final ArchivedFiles files;
    private final Grouping grouping;
    private final RestoreTargets targets;
    private final ProjectFolders projects;
    private final Set<String> held;
    private final Set<Path> done = new HashSet<>();

    private Restore(Host host, Root root, Request request, Drafts drafts, Consumer<String> warn) throws DiskException {
        this.host = host;
        this.request = request;
        Optional<Config> config = root.isCopy() ? Optional.empty() : Optional.of(ConfigFile.read(root));
        ArchiveReader archive = new ArchiveReader(root, warn);
        this.run = new FileRestore.Run(
                archive, request, drafts, new SyncGroup(host), host.clock().instant());
        this.files = new ArchivedFiles(archive, machines(archive, request, config.isPresent()), request.asOf());
        this.targets = new RestoreTargets(host, config, request);
        Predicate<ArchivedFile> scope = Selection.scope(files, request).and(Selection::canGoBack);
        this.grouping = new Grouping(files, scope, targets::folderOf);
        this.projects = new ProjectFolders(files, scope);
        this.held = request.asOf().isPresent() ? Set.of() : new HookSpool(root).waiting();
        if (!held.isEmpty()) {
            warn.accept("hooks have saved " + Formats.count(held.size(), "transcript")
                    + " that no run has archived yet. \"recall sync\" does that.");
        }
    }

    /** Tells {@code each} of one conversation or file after another. Of {@code --all}, it returns what that leaves out. */
    public static List<LeftOut> run(Host host, Root root, Request request, Listener listener, Consumer<Restored> each)
            throws DiskException {
        try (Drafts drafts = new Drafts()) {
            return new Restore(host, root, request, drafts, listener::warned).run(listener, each);
        }
    }

    private List<LeftOut> run(Listener listener, Consumer<Restored> each) throws DiskException {
        List<ConversationFiles> chosen = new Selection(host, files, grouping, targets).of(request);
        if (!request.dryRun()) {
            for (Path folder : files.all().stream()
                    .filter(Selection::canGoBack)
                    .map(targets::folderOf)
                    .distinct()
                    .toList()) {
                cleanUp(folder, listener);
            }
        }
        listener.planned(chosen.stream().mapToLong(Restore::sizeOf).sum());
        long reached = 0;
        for (ConversationFiles conversation : chosen) {
            each.accept(put(conversation));
            reached += sizeOf(conversation);
            listener.reached(reached);
        }
        run.group().flush();
        if (request.scope() != Request.Scope.ALL) {
            return List.of();
        }
        files.links()
                .forEach(line -> listener.warned(line.file() + " was a link to "
                        + ((State.Link) line.change().state()).target() + ". Make it again if you need it."));
        return LeftOut.of(files, grouping);
    }

    private void cleanUp(Path folder, Listener listener) {
        try {
            run.drafts().cleanUp(folder);
        } catch (DiskException e) {
            listener.warned("while looking for what an interrupted restore left: " + e.advice());
        }
    }

    /** What another machine's clients have deleted was never here, so it is not missing here. */
    private static List<String> machines(ArchiveReader archive, Request request, boolean isLocal) {
        if (request.machine().isEmpty()) {
            return archive.machines().stream()
                    .filter(machine -> request.scope() != Request.Scope.MISSING || !isLocal || archive.isOwn(machine))
                    .toList();
        }
        List<String> named = archive.machines().stream()
                .filter(machine -> MachineName.isMeantBy(request.machine().get(), machine))
                .toList();
        if (named.isEmpty()) {
            throw new Failure(
                    Failure.Kind.NOT_FOUND,
                    "there is no machine " + request.machine().get() + ", only " + String.join(", ", archive.machines())
                            + ".");
        }
        return named;
    }

    private Restored put(ConversationFiles conversation) throws DiskException {
        ArchivedFile lead = conversation.lead();
        List<ConversationFiles> all = Stream.concat(grouping.needs(conversation).stream(), Stream.of(conversation))
                .toList();
        String project = request.project().map(Path::toString).orElseGet(() -> projects.of(lead));
        if (ExtractImport.takes(host, lead, targets.folderOf(lead))) {
            return putByImport(conversation, all, project);
        }
        List<RelativePath> namesakes = conversation.mains().isEmpty() ? List.of() : targets.namesakesOf(lead);
        List<FileRestore> companions = new ArrayList<>();
        targets.markersFor(lead, project)
                .forEach((path, text) -> companions.add(FileRestore.ofText(targets.folderOf(lead), path, text, run)));
        List<FileRestore> mains = new ArrayList<>();
        if (request.asOf().isPresent()) {
            targets.beyond(conversation).stream().map(FileRestore::later).forEach(mains::add);
        }
        for (ConversationFiles one : all) {
            for (FileCopies file : one.files()) {
                (one.mains().contains(file) ? mains : companions).add(prepare(file, project));
            }
        }
        if (mains.stream().anyMatch(main -> main.outcome().fate() == Restored.Fate.FAILED)) {
            mains.forEach(main -> main.withhold("without the rest of its thread, it would resume the wrong turns"));
        }
        FileRestore.publish(companions, run.group());
        FileRestore.publish(mains, run.group());
        List<Restored.Outcome> outcomes = Stream.concat(companions.stream(), mains.stream())
                .map(FileRestore::outcome)
                .toList();
        boolean resumes = !conversation.mains().isEmpty()
                && mains.stream().allMatch(main -> main.outcome().fate().isFine());
        Path place = outcomes.get(outcomes.size() - 1).path();
        FileRole placed = lead.client().classify(RelativePath.between(targets.folderOf(lead), place));
        String workIn = ResumeLine.projectOf(lead.client(), placed, project);
        return new Restored(
                conversation.id(),
                lead.client(),
                lead.machine(),
                outcomes.stream().filter(outcome -> done.add(outcome.path())).toList(),
                resumes
                        ? ResumeLine.of(host, lead.client(), conversation.id(), placed, targets.folderOf(lead), workIn)
                        : "",
                Stream.concat(notes(conversation, all, place, workIn).stream(), notesOnDoubles(lead, namesakes, place))
                        .toList());
    }

    /** The conversation itself goes in before its subagents. */
    private Restored putByImport(ConversationFiles conversation, List<ConversationFiles> all, String project)
            throws DiskException {
        ArchivedFile lead = conversation.lead();
        ExtractImport imports = new ExtractImport(host, targets, run);
        Set<FileCopies> ordered = new LinkedHashSet<>(conversation.mains());
        all.forEach(one -> ordered.addAll(one.files()));
        for (FileCopies file : ordered) {
            if (done.add(file.best().path().in(targets.folderOf(lead)))) {
                imports.put(file, project);
            }
        }
        boolean resumes = !conversation.mains().isEmpty()
                && imports.outcomes().stream().allMatch(one -> one.fate().isFine());
        Path place = lead.path().in(targets.folderOf(lead));
        List<String> notes = new ArrayList<>(notes(conversation, all, place, project));
        if (!imports.commandsLeft().isEmpty()) {
            notes.add(lead.client().title() + " has not taken it in yet. The line that resumes it does that first.");
        }
        return new Restored(
                conversation.id(),
                lead.client(),
                lead.machine(),
                imports.outcomes(),
                resumes
                        ? ResumeLine.after(
                                imports.commandsLeft(),
                                host,
                                lead.client(),
                                conversation.id(),
                                lead.role(),
                                targets.folderOf(lead),
                                project)
                        : "",
                notes);
    }

    private FileRestore prepare(FileCopies copies, String project) throws DiskException {
        ArchivedFile file = copies.best();
        Path folder = targets.folderOf(file);
        RelativePath path = targets.pathOf(file, project);
        Optional<RelativePath> found = file.role().identity().isEmpty() ? Optional.empty() : targets.whereItIs(copies);
        if (found.filter(other -> !other.equals(file.path()) && !other.equals(path))
                .isPresent()) {
            return request.asOf().isPresent()
                    ? FileRestore.later(found.get().in(folder))
                    : FileRestore.needless(found.get().in(folder));
        }
        FileRestore restore = FileRestore.of(copies, folder, found.orElse(path), run);
        if (held.contains(file.path().text())) {
            restore.withhold("a hook has saved a later state of it. Run \"recall sync\", and restore again.");
        }
        return restore;
    }

    private List<String> notes(ConversationFiles conversation, List<ConversationFiles> all, Path place, String project)
            throws DiskException {
        List<String> notes = new ArrayList<>();
        conversation
                .mains()
                .forEach(main -> main.noteOnLack(host.clock().getZone()).ifPresent(notes::add));
        all.forEach(one -> grouping.lostBases(one)
                .forEach(base -> notes.add("it builds on the rollout " + base + ", which the archive never had. "
                        + one.client().title() + " needs that to resume it.")));
        if (conversation.mains().isEmpty()) {
            if (!conversation.id().isEmpty()) {
                notes.add("the archive never had the file that it resumes from, only what belongs to it.");
            }
            return notes;
        }
        Optional<Restorer> restorer = conversation.client().restorer();
        if (restorer.isPresent()) {
            notes.addAll(restorer.get().notesOn(conversation.lead().role(), place));
        }
        if (request.scope() == Request.Scope.NAMED && !project.isEmpty() && !new File(project).isDirectory()) {
            notes.add(
                    "its project folder, " + project
                            + ", is not on this machine, so it cannot be resumed there. Restore it again with --project DIR, where DIR is the project's folder here.");
        }
        return notes;
    }

    private Stream<String> notesOnDoubles(ArchivedFile lead, List<RelativePath> namesakes, Path place) {
        return namesakes.stream()
                .map(other -> other.in(targets.folderOf(lead)))
                .filter(other -> !Disk.parentOf(other).equals(Disk.parentOf(place)))
                .map(other -> lead.client().title()
                        + " now has two copies of it, and may fail to resume it from another folder. Run \"recall sync\", and then delete the old copy: "
                        + other);
    }

    private static long sizeOf(ConversationFiles conversation) {
        return conversation.files().stream()
                .mapToLong(file -> file.best().content().length())
                .sum();
    }
}
