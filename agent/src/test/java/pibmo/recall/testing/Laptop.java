package pibmo.recall.testing;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import pibmo.recall.agent.catalog.Count;
import pibmo.recall.agent.catalog.Run;
import pibmo.recall.agent.consolidate.Consolidation;
import pibmo.recall.agent.consolidate.ConsolidationResult;
import pibmo.recall.agent.consolidate.Destination;
import pibmo.recall.agent.disk.FileStat;
import pibmo.recall.agent.pack.PackResult;
import pibmo.recall.agent.pack.Packing;
import pibmo.recall.agent.pack.Unpacking;
import pibmo.recall.agent.root.Config;
import pibmo.recall.agent.root.ConfigEdits;
import pibmo.recall.agent.root.ConfigFile;
import pibmo.recall.agent.root.Root;
import pibmo.recall.agent.source.KnownSources;
import pibmo.recall.agent.sync.Listener;
import pibmo.recall.agent.sync.Report;
import pibmo.recall.agent.sync.Sync;
import pibmo.recall.agent.sync.SyncOptions;
import pibmo.recall.agent.verify.Findings;
import pibmo.recall.agent.verify.Verification;
import pibmo.recall.host.Host;
import pibmo.recall.host.Kernel;

/** A scratch home with its archive, a clock that tests move, and real files. */
public final class Laptop {
    public static final String CHAT = "claude/projects/-home-dev-shop/0f3a.jsonl";

    public static final Consolidation.Options AT_LEISURE =
            new Consolidation.Options(false, Duration.ZERO, Optional.empty());

    public final ScratchHome home;
    public final Root root;
    public final ArchiveInspector archive;
    public final Map<String, String> environment = new HashMap<>();
    private final Function<Host, KnownSources> sources;
    private Kernel kernel = Host.ofThisProcess().kernel();
    private Path workingDirectory;
    private Instant now = Instant.parse("2026-03-10T09:00:00Z");

    public Laptop(Path folder, Function<Host, KnownSources> sources) throws IOException {
        this.sources = sources;
        home = new ScratchHome(folder.resolve("home"));
        root = new Root(home.folder().resolveSibling("archive"));
        archive = new ArchiveInspector(root.folder());
        workingDirectory = home.folder();
        environment.put("HOME", home.folder().toString());
        // No real scheduler or desktop is ever found.
        environment.put("PATH", home.path("bin").toString());
    }

    public Host host() {
        return new Host(kernel, environment, workingDirectory, Clock.fixed(now, ZoneOffset.UTC));
    }

    public KnownSources known() {
        return sources.apply(host());
    }

    /** Another laptop with the same clients. */
    public Laptop another(Path folder) throws IOException {
        return new Laptop(folder, sources);
    }

    public void runOn(Kernel other) {
        kernel = other;
    }

    public void changeTo(Path folder) {
        workingDirectory = folder;
    }

    public void pass(Duration time) {
        now = now.plus(time);
    }

    /** Writes a file of a usual source, named as in the archive: {@code claude/history.jsonl}. */
    public Path write(String file, String content) throws IOException {
        return home.write("." + file, content);
    }

    public Path write(String file, byte[] content) throws IOException {
        return home.write("." + file, content);
    }

    public void append(String file, String content) throws IOException {
        home.append("." + file, content);
    }

    public void delete(String file) throws IOException {
        home.delete("." + file);
    }

    /** Puts a script in the place of a program. It runs in the home folder. */
    public void standIn(String name, String script) throws IOException {
        Path file = home.write("bin/" + name, "#!/bin/sh\nPATH=/usr/bin:/bin; cd\n" + script);
        Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rwx------"));
    }

    public Report sync(String... flags) {
        return sync(new Listener() {}, flags);
    }

    /** Takes "dry-run", "rescan", "force" and "scheduled". */
    public Report sync(Listener listener, String... flags) {
        return syncTo(root, listener, flags);
    }

    public Report syncTo(Root other, Listener listener, String... flags) {
        List<String> given = List.of(flags);
        SyncOptions options = new SyncOptions(
                given.contains("dry-run"),
                given.contains("rescan"),
                given.contains("force"),
                Optional.of(Duration.ofHours(1)).filter(every -> given.contains("scheduled")),
                Optional.empty(),
                List.of(),
                Optional.empty(),
                Duration.ZERO);
        return Sync.run(known(), other, options, listener);
    }

    /** Syncs, expects no error, and returns the counts as text, such as "1 copied, 2 unchanged". */
    public String counts(String... flags) {
        Run run = sync(flags).run();
        assertThat(run.errors()).isEmpty();
        return Stream.of(Count.values())
                .filter(count -> run.count(count) > 0)
                .map(count -> run.count(count) + " " + count.id())
                .collect(Collectors.joining(", "));
    }

    /** Consolidates what the last sync left. */
    public ConsolidationResult consolidate(Path shared) {
        return consolidate(shared, AT_LEISURE);
    }

    public ConsolidationResult consolidate(Path shared, Consolidation.Options options) {
        return consolidate(root, shared, options, (done, total) -> {});
    }

    public ConsolidationResult consolidate(
            Root from, Path shared, Consolidation.Options options, Consolidation.Progress progress) {
        return Consolidation.run(new Destination(known(), from, new Root(shared)), options, progress);
    }

    /** Syncs and consolidates, and expects no error of either. */
    public ConsolidationResult syncInto(Path shared) {
        counts();
        ConsolidationResult result = consolidate(shared);
        assertThat(result.errors()).isEmpty();
        return result;
    }

    /** Verifies a root, with this laptop's own as the one that commands find. */
    public Findings verify(Path folder, boolean repair) throws IOException {
        environment.put("RECALL_HOME", root.folder().toString());
        return Verification.run(host(), new Root(folder), repair, List.of(), new Listener() {});
    }

    /** Packs every file, whatever its age. */
    public PackResult pack() throws IOException {
        return pack(root, Duration.ZERO);
    }

    public PackResult pack(Root other, Duration age) throws IOException {
        return Packing.run(host(), other, new Packing.Options(age, Duration.ZERO, Optional.empty()), new Listener() {});
    }

    public PackResult unpack(Root other) throws IOException {
        return Unpacking.run(host(), other, Duration.ZERO, new Listener() {});
    }

    /** Lines that compress about as a transcript's do. The same seed gives the same lines. */
    public static String lines(int count, long seed) {
        return new Random(seed)
                .longs(count)
                .mapToObj(id -> "{\"type\":\"assistant\",\"id\":\"" + Long.toHexString(id)
                        + "\",\"text\":\"The test passes now.\"}\n")
                .collect(Collectors.joining());
    }

    public Config edit(BiFunction<ConfigEdits, Config, Config> edit) throws IOException {
        return ConfigFile.update(root, config -> edit.apply(new ConfigEdits(known(), root), config));
    }

    /** Waits until what was written is old enough for its stamp to be believed. */
    public void letStatsAge() throws IOException, InterruptedException {
        FileStat stat = FileStat.of(home.write("tick", ""));
        while (stat.couldHideWrite(Instant.now(), Instant.now())) {
            Thread.sleep(10);
        }
    }

    /** Syncs, and returns how many bytes of source files the run set out to read. */
    public long bytesRead() {
        long[] planned = {-1};
        sync(new Listener() {
            @Override
            public void planned(long bytes) {
                planned[0] = bytes;
            }
        });
        return planned[0];
    }
}
