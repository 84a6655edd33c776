package pibmo.recall.history.restore;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import pibmo.recall.agent.disk.Disk;
import pibmo.recall.agent.disk.DiskException;
import pibmo.recall.agent.disk.RelativePath;
import pibmo.recall.agent.root.Config;
import pibmo.recall.clients.api.Client;
import pibmo.recall.history.kept.KeptFile;
import pibmo.recall.history.kept.LiveFiles;
import pibmo.recall.history.kept.Part;
import pibmo.recall.host.Host;
import pibmo.recall.host.Links;
import pibmo.recall.host.Platform;
import pibmo.recall.host.ShellWord;
import pibmo.recall.transcript.Heading;

/** Decides where each file goes, and knows what is there already. */
final class RestoreTargets {
    private static final Pattern IN_PROJECT = Pattern.compile("(?s)(projects|tmp|history)/([^/]+)/(.+)");

    private final Host host;
    private final Optional<Config> config;
    private final Request request;
    private final Copies copies;
    private final Map<Path, Map<String, RelativePath>> live = new HashMap<>();
    private final Map<Path, GeminiProjects> geminiProjects = new HashMap<>();

    RestoreTargets(Host host, Optional<Config> config, Request request, Copies copies) {
        this.copies = copies;
        this.host = host;
        this.config = config;
        this.request = request;
    }

    /** This machine's source of the same name, or else the client's usual folder. Never one that a ledger names. */
    Path folderOf(KeptFile file) {
        Client client = file.client();
        if (request.home().isPresent()) {
            return desktopFolder(file, request.home().get())
                    .orElseGet(() -> request.home().get().resolve("." + client.id()));
        }
        return config.flatMap(known -> known.sourceNamed(file.line().file().source())
                        .filter(source -> source.client().equals(client.id())
                                && known.machine().equals(file.machine())))
                .map(source -> source.location(host))
                .or(() -> desktopFolder(file, host.requireHome()))
                .orElseGet(() -> client.folder(host));
    }

    /** Claude Desktop's sessions are of use only in its own folder, which each system has elsewhere. */
    private Optional<Path> desktopFolder(KeptFile file, Path home) {
        return Stream.of("Claude/local-agent-mode-sessions", "Claude-3p/local-agent-mode-sessions")
                .filter(tail -> file.line().folder().endsWith("/" + tail))
                .findFirst()
                .map(
                        home.resolve(host.platform() == Platform.MACOS ? "Library/Application Support" : ".config")
                                ::resolve);
    }

    /** Where the client has this file now, under any name. With a new project, what is in the old one does not count. */
    Optional<RelativePath> whereItIs(KeptFile file) throws DiskException {
        Path folder = folderOf(file);
        if (request.project().isPresent() && !file.client().id().equals("codex")) {
            return Optional.empty();
        }
        if (Files.exists(file.path().in(folder), NOFOLLOW_LINKS)) {
            return Optional.of(file.path());
        }
        return namesake(file).filter(other -> !copies.isStale(other, file));
    }

    /** A file of the same identity that was in the client's folder before this run, whatever it holds. */
    Optional<RelativePath> namesake(KeptFile file) throws DiskException {
        Optional<Part> part = Bundles.partOf(file);
        return part.isEmpty()
                ? Optional.empty()
                : Optional.ofNullable(liveBeside(file).get(part.get().identity()));
    }

    /** The transcripts that the client has of a conversation, and the bundle lacks: a Codex thread's later rollouts. */
    List<Path> beyond(RestoreUnit bundle) throws DiskException {
        KeptFile lead = bundle.lead();
        Set<String> known = bundle.mains().stream()
                .flatMap(main -> Bundles.partOf(main).stream())
                .map(Part::identity)
                .collect(Collectors.toSet());
        return liveBeside(lead).values().stream()
                .filter(path -> Part.of(lead.client(), path.text())
                        .filter(part -> part.main()
                                && !bundle.id().isEmpty()
                                && part.conversation().equals(bundle.id())
                                && !known.contains(part.identity()))
                        .isPresent())
                .map(path -> path.in(folderOf(lead)))
                .sorted()
                .toList();
    }

    /** The name of the project's folder that a file lies in, if it does. */
    static Optional<String> slugOf(KeptFile file) {
        Matcher path = IN_PROJECT.matcher(file.path().text());
        return path.matches() && !file.client().id().equals("codex") ? Optional.of(path.group(2)) : Optional.empty();
    }

    /** Takes the project that the file is to belong to, or empty if that is unknown. */
    RelativePath pathOf(KeptFile file, String project) throws DiskException {
        Matcher path = IN_PROJECT.matcher(file.path().text());
        if (!path.matches() || project.isEmpty() || file.client().id().equals("codex")) {
            return file.path();
        }
        boolean moved = request.project().isPresent();
        String slug = file.client().id().equals("claude")
                ? (moved ? Heading.claudeSlug(project) : path.group(2))
                : geminiProjects(folderOf(file))
                        .slugFor(project, moved ? Optional.empty() : Optional.of(path.group(2)));
        return new RelativePath(path.group(1) + "/" + slug + "/" + path.group(3));
    }

    /** What must stand before a client's command for it to look in this folder. */
    String variableFor(Client client, Path folder) {
        return Links.same(folder, client.folder(host))
                ? ""
                : Map.of("claude", "CLAUDE_CONFIG_DIR", "codex", "CODEX_HOME", "gemini", "GEMINI_CLI_HOME")
                                .get(client.id())
                        + "=" + ShellWord.quote(client.id().equals("gemini") ? Disk.parentOf(folder) : folder) + " ";
    }

    private Map<String, RelativePath> liveBeside(KeptFile file) throws DiskException {
        Path folder = folderOf(file);
        if (!live.containsKey(folder)) {
            live.put(folder, LiveFiles.in(file.client(), folder));
        }
        return live.getOrDefault(folder, Map.of());
    }

    private GeminiProjects geminiProjects(Path folder) throws DiskException {
        if (!geminiProjects.containsKey(folder)) {
            geminiProjects.put(folder, GeminiProjects.in(folder));
        }
        return geminiProjects.get(folder);
    }
}
