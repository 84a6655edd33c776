package pibmo.recall.history.files;

import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.Channels;
import java.nio.channels.SeekableByteChannel;
import java.time.ZoneId;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BinaryOperator;
import java.util.function.Function;
import java.util.function.ToLongFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import pibmo.recall.agent.disk.RelativePath;
import pibmo.recall.agent.reader.StoredContent;
import pibmo.recall.agent.report.Formats;
import pibmo.recall.clients.api.FileRole;
import pibmo.recall.transcript.Parser;
import pibmo.recall.transcript.parse.JsonFileParser;

/**
 * Holds the copies of one file, which its client has moved or which several machines have, and chooses among them. A
 * restore gives old bytes a new mtime, so a transcript goes by its turns, and any other file by when its bytes first existed.
 */
public final class FileCopies {
    private record Turns(Set<Long> hashes, long last) {}

    private record Lack(long turns, String where, String remedy) {}

    private static final Turns NONE = new Turns(Set.of(), 0);

    private final ArchivedFiles files;
    private final List<ArchivedFile> all;
    private @Nullable ArchivedFile best;
    private boolean isLatestTorn;

    FileCopies(ArchivedFiles files, List<ArchivedFile> all) {
        this.files = files;
        this.all = all;
    }

    public List<ArchivedFile> all() {
        return all;
    }

    /** The one with the latest turns. It reads the copies only if they differ. */
    public ArchivedFile best() {
        if (best == null) {
            List<ArchivedFile> rivals = rivals();
            boolean differ = rivals.stream()
                            .map(copy -> copy.content().content())
                            .distinct()
                            .count()
                    > 1;
            Map<ArchivedFile, Turns> turns = new HashMap<>();
            Function<ArchivedFile, Turns> read = copy -> differ ? turns.computeIfAbsent(copy, this::turnsOf) : NONE;
            best = Collections.max(
                    rivals,
                    Comparator.comparing((ArchivedFile copy) -> copy.content().length() > 0)
                            .thenComparingLong(copy -> read.apply(copy).last())
                            // A client that converts one document into lines may leave the older form in place.
                            .thenComparing(copy -> !copy.path().text().endsWith(".json"))
                            .thenComparingInt(copy -> read.apply(copy).hashes().size())
                            .thenComparing(files::firstWritten)
                            .thenComparing(ArchivedFile.LAST_SEEN));
            Optional<ArchivedFile> whole = wholeVersionOf(best);
            isLatestTorn = whole.isPresent();
            best = whole.orElse(best);
        }
        return best;
    }

    /** The places that hold the best copy's very bytes, its own first. */
    public List<StoredContent> sourcesOfBest() {
        return Stream.concat(Stream.of(best()), all.stream())
                .map(ArchivedFile::content)
                .filter(copy -> copy.content().equals(best().content().content()))
                .distinct()
                .toList();
    }

    /** Whether no client had it at its machine's last sync. */
    public boolean isGone() {
        return all.stream().noneMatch(copy -> copy.vanished() == ArchivedFile.STILL_THERE);
    }

    /** Whether what lies at a path is known to be a copy that lacks some of the best one's turns. */
    public boolean isOutdated(RelativePath path) {
        List<ArchivedFile> there =
                passedOver().filter(copy -> copy.path().equals(path)).toList();
        return !there.isEmpty()
                && !path.equals(best().path())
                && there.stream()
                        .noneMatch(copy -> turnsOf(copy)
                                .hashes()
                                .containsAll(turnsOf(best()).hashes()));
    }

    /** Names the version or copy that has the most turns which the best one lacks. */
    public Optional<String> noteOnLack(ZoneId zone) {
        ArchivedFile file = best();
        if (isLatestTorn) {
            return Optional.of("the client left its last version of "
                    + file.path().name() + " cut short, so this is the last whole one.");
        }
        if (file.others().isEmpty() && passedOver().findAny().isEmpty()) {
            return Optional.empty();
        }
        Set<Long> own = turnsOf(file).hashes();
        ToLongFunction<Turns> lacking = turns ->
                turns.hashes().stream().filter(turn -> !own.contains(turn)).count();
        Stream<Lack> versions = file.others().stream()
                .map(version -> new Lack(
                        lacking.applyAsLong(turnsOf(file, version.content())),
                        "an earlier version",
                        ", and --as-of " + version.seen().atZone(zone).toOffsetDateTime() + " restores that version"));
        Stream<Lack> copies = passedOver()
                .map(copy -> new Lack(
                        lacking.applyAsLong(turnsOf(copy)),
                        "the copy " + copy.content(),
                        copy.machine().equals(file.machine())
                                ? ""
                                : ", and --machine " + copy.machine() + " restores that copy"));
        return Stream.concat(versions, copies)
                .filter(lack -> lack.turns() > 0)
                .max(Comparator.comparingLong(Lack::turns))
                .map(lack -> lack.where() + " has " + Formats.count(lack.turns(), "turn")
                        + " that this one lacks. \"recall show\" has them all" + lack.remedy() + ".");
    }

    /** For a transcript that is one JSON document and was left torn, which no client opens: its last whole version. */
    private Optional<ArchivedFile> wholeVersionOf(ArchivedFile file) {
        if (file.others().isEmpty()
                || file.role().holds() != FileRole.Holds.TRANSCRIPT
                || !file.path().text().endsWith(".json")
                || isWhole(file.content()).orElse(true)) {
            return Optional.empty();
        }
        return file.others().stream()
                .sorted(Comparator.comparing(ArchivedFile.Version::seen).reversed())
                .filter(version -> version.content().length() > 0
                        && isWhole(version.content()).orElse(false))
                .findFirst()
                .map(version -> new ArchivedFile(
                        file.client(), file.role(), file.line(), version.content(), file.vanished(), List.of()));
    }

    /** Unknown if the archive's own copy is damaged or out of reach. */
    private Optional<Boolean> isWhole(StoredContent content) {
        Optional<StoredContent.Opener> sound = files.archive().findSound(content);
        if (sound.isEmpty()) {
            return Optional.empty();
        }
        try (InputStream in = Channels.newInputStream(sound.get().open())) {
            return Optional.of(JsonFileParser.isWholeDocument(in));
        } catch (IOException e) {
            return Optional.empty();
        }
    }

    /** Where a client never leaves a copy behind, only the last on each machine can be the best. */
    private List<ArchivedFile> rivals() {
        if (all.size() == 1
                || all.get(0)
                        .client()
                        .restorer()
                        .filter(restorer -> !restorer.leavesCopies())
                        .isEmpty()) {
            return all;
        }
        return List.copyOf(all.stream()
                .collect(Collectors.toMap(
                        ArchivedFile::machine,
                        copy -> copy,
                        BinaryOperator.maxBy(ArchivedFile.LAST_SEEN),
                        TreeMap::new))
                .values());
    }

    private Stream<ArchivedFile> passedOver() {
        return rivals().stream()
                .filter(copy ->
                        !copy.content().content().equals(best().content().content()));
    }

    private Turns turnsOf(ArchivedFile file) {
        return turnsOf(file, file.content());
    }

    private Turns turnsOf(ArchivedFile file, StoredContent content) {
        if (file.role().holds() != FileRole.Holds.TRANSCRIPT) {
            return NONE;
        }
        Set<Long> hashes = new HashSet<>();
        AtomicLong last = new AtomicLong();
        try (SeekableByteChannel in = files.archive().open(content)) {
            file.client().parser(file.role()).parse(in, Parser.Checkpoint.START, record -> {
                record.turns().stream().filter(turn -> turn.role().isSearched()).forEach(turn -> {
                    hashes.add(turn.hash());
                    last.accumulateAndGet(record.session().time(), Math::max);
                });
                return true;
            });
        } catch (IOException e) {
            // It must not lose for that: restoring it fails loudly, whereas an older copy would pass for the latest.
            last.set(Long.MAX_VALUE);
        }
        return new Turns(hashes, last.get());
    }
}
