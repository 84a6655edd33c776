package pibmo.recall.doctor;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import pibmo.recall.agent.disk.NameBytes;
import pibmo.recall.agent.disk.RelativePath;
import pibmo.recall.agent.report.Formats;
import pibmo.recall.agent.root.Config;
import pibmo.recall.agent.root.SourceDiscovery;
import pibmo.recall.agent.root.SourceSetting;
import pibmo.recall.agent.source.KnownSources;
import pibmo.recall.agent.source.Rule;
import pibmo.recall.agent.source.Rules;
import pibmo.recall.agent.source.Source;
import pibmo.recall.agent.source.SourceFile;
import pibmo.recall.agent.source.UnknownFolders;
import pibmo.recall.agent.source.Walk;
import pibmo.recall.clients.Clients;
import pibmo.recall.host.Host;
import pibmo.recall.host.Links;
import pibmo.recall.host.ShellWord;
import pibmo.recall.rootcheck.Trust;

/** Walks one source as a sync would, and finds what that could not read or would not follow. */
final class SourceCheck implements Walk.Visitor {
    private static final int DEEPEST_TRANSCRIPT = 4;
    private static final int MOST_ENTRIES_BEHIND_A_LINK = 2000;

    private final Host host;
    private final Source source;
    private final List<Source> all;
    private final Config config;
    private final Remedies remedies;
    private final AtomicLong steps = new AtomicLong();
    private final Map<Path, String> unreadable = new LinkedHashMap<>();
    private final List<SourceFile> links = new ArrayList<>();
    private final List<String> passedOver = new ArrayList<>();
    private final UnknownFolders unknown;
    private long files;

    SourceCheck(Host host, Source source, List<Source> all, Config config, Remedies remedies) {
        this.host = host;
        this.source = source;
        this.all = all;
        this.config = config;
        this.remedies = remedies;
        this.unknown = new UnknownFolders(source, host);
    }

    static String idOf(Source source) {
        return "source." + source.name();
    }

    /** The clients' folders that no run has seen. A scheduled one cannot find those that only a variable names. */
    static List<Finding> unremembered(Host host, Config config, Remedies remedies) {
        KnownSources known = Clients.sources(host);
        List<SourceSetting> listed = config.withUsualSources(known).sources();
        return new SourceDiscovery(known, remedies.root(), warning -> {})
                .addTo(config).sources().stream()
                        .filter(setting -> !listed.contains(setting))
                        .map(setting -> setting.resolve(known))
                        .map(found -> known.specs().stream()
                                .filter(spec -> !spec.variable().isEmpty()
                                        && host.path(spec.folder()).equals(found.folder()))
                                .findFirst()
                                .map(spec -> Finding.fail(
                                        idOf(found),
                                        spec.variable() + " leads to " + host.abbreviate(found.folder())
                                                + ", which is not kept yet",
                                        remedies.sync()))
                                .orElseGet(() -> Finding.warn(
                                        idOf(found), found.folder() + " is not kept yet", remedies.sync())))
                        .toList();
    }

    /** Rises for as long as the file system answers. */
    long steps() {
        return steps.get();
    }

    List<Finding> run() {
        new Walk(host, remedies.root().folder(), source, all, config.rules(), this).run();
        List<Finding> findings = new ArrayList<>(List.of(readability()));
        strayTranscripts().ifPresent(findings::add);
        largeUnknownFolders().ifPresent(findings::add);
        return findings;
    }

    @Override
    public void kept(SourceFile file) {
        steps.incrementAndGet();
        if (file.stat().isLink()) {
            links.add(file);
        } else if (Files.isReadable(file.location())) {
            files++;
            unknown.add(file, file.size());
        } else {
            unreadable.put(file.location(), "cannot read " + NameBytes.textOf(file.location()));
        }
    }

    @Override
    public void excluded(Source owner, RelativePath path, boolean wholeFolder, Rule rule) {
        steps.incrementAndGet();
    }

    @Override
    public void passedOver(String message) {
        passedOver.add(message);
    }

    @Override
    public void failed(Path path, String message) {
        unreadable.put(path, message);
    }

    private Finding readability() {
        String id = idOf(source);
        if (!unreadable.isEmpty()) {
            String more = unreadable.size() > 1 ? " (and " + Formats.number(unreadable.size() - 1L) + " more)" : "";
            return Finding.fail(id, unreadable.values().iterator().next() + more, accessRemedy());
        }
        boolean present = Files.isDirectory(source.folder());
        if (!passedOver.isEmpty()) {
            String remedy = present
                    ? remedies.recall("sync", "--dry-run") + "  # it names each such path, with what to do"
                    : remedies.recall("config", "remove", "source", source.name());
            return Finding.warn(id, passedOver.get(0), remedy);
        }
        return Finding.ok(
                id, source.folder() + (present ? " is readable: " + Formats.count(files, "file") : " does not exist"));
    }

    /** Gives the owner access to exactly what lacks it. Anything else is not a matter of modes. */
    private String accessRemedy() {
        Set<Path> closed = new LinkedHashSet<>();
        for (Path path : unreadable.keySet()) {
            Path visible = path;
            while (!Files.exists(visible, NOFOLLOW_LINKS) && visible.getParent() != null) {
                visible = visible.getParent();
            }
            // A closed folder above the source may be someone else's home, which is not ours to open or take.
            if (visible.startsWith(source.folder())
                    && Files.exists(visible)
                    && (!Files.isReadable(visible) || (Files.isDirectory(visible) && !Files.isExecutable(visible)))) {
                closed.add(Links.resolve(visible));
            }
        }
        if (closed.isEmpty()) {
            return Finding.byHand("Do as the message says, then: " + remedies.sync());
        }
        boolean foreign = closed.stream()
                .anyMatch(path -> Trust.doubtAbout(host, path).equals(Optional.of(Trust.Doubt.OTHER_OWNER)));
        int mostNamed = 10;
        String paths = ShellWord.join(
                closed.size() > mostNamed
                        ? List.of(source.folder() + "/")
                        : closed.stream().map(Path::toString).toList());
        return (foreign ? "sudo chown -R " + host.kernel().userId() + " " + paths + " && " : "") + "chmod -R u+rwX "
                + paths + " && " + remedies.sync();
    }

    private Optional<Finding> largeUnknownFolders() {
        List<UnknownFolders.Large> large = unknown.large();
        if (large.isEmpty()) {
            return Optional.empty();
        }
        String message = large.stream()
                .map(folder -> folder.location() + " (" + Formats.size(folder.bytes()) + ")")
                .collect(Collectors.joining(", ", "kept for good at every change, although no rule knows it: ", ""));
        String remedy = large.stream()
                .map(folder -> remedies.recall("config", "add", "exclusion", folder.pattern()))
                .collect(Collectors.joining(" && "));
        return Optional.of(Finding.warn(
                "unknown." + source.name(), message, remedy + "  # or \"add inclusion\", if it is worth keeping"));
    }

    private Optional<Finding> strayTranscripts() {
        Predicate<RelativePath> isTranscript = Rules.transcriptsOf(source.layout());
        List<SourceFile> astray = links.stream()
                .filter(link -> leadsToTranscripts(link, isTranscript))
                .toList();
        if (astray.isEmpty()) {
            return Optional.empty();
        }
        String message = astray.stream()
                .map(link -> link.location() + " leads to " + Links.resolve(link.location()))
                .collect(Collectors.joining("; ", "transcripts behind links are not kept: ", ""));
        return Optional.of(Finding.warn(
                "links." + source.name(),
                message,
                astray.stream().map(this::linkRemedy).collect(Collectors.joining(" && "))));
    }

    private String linkRemedy(SourceFile link) {
        Path target = Links.resolve(link.location());
        if (Files.isDirectory(target)) {
            return remedies.recall("config", "add", "source", target.toString(), "--client", source.client());
        }
        // Only folders can be sources, so the file and its link change places.
        String there = ShellWord.quote(target);
        String here = ShellWord.quote(link.location());
        return "mv " + there + " " + here + " && ln -s " + here + " " + there;
    }

    private boolean leadsToTranscripts(SourceFile link, Predicate<RelativePath> isTranscript) {
        steps.incrementAndGet();
        Path target = Links.resolve(link.location());
        if (all.stream().anyMatch(other -> Links.contains(other.folder(), target))) {
            return false;
        }
        if (Files.isRegularFile(target)) {
            return isTranscript.test(link.path());
        }
        try (Stream<Path> behind = Files.walk(target, DEEPEST_TRANSCRIPT)) {
            return behind.skip(1)
                    .limit(MOST_ENTRIES_BEHIND_A_LINK)
                    .anyMatch(file -> isTranscript.test(
                            new RelativePath(link.path() + "/" + RelativePath.between(target, file))));
        } catch (IOException | UncheckedIOException danglingOrClosed) {
            return false;
        }
    }
}
