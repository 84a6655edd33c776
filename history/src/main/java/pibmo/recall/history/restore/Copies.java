package pibmo.recall.history.restore;

import java.io.IOException;
import java.io.InputStream;
import java.time.ZoneId;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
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
import pibmo.recall.agent.disk.RelativePath;
import pibmo.recall.agent.ledger.State;
import pibmo.recall.agent.report.Formats;
import pibmo.recall.history.kept.KeptFile;
import pibmo.recall.history.kept.KeptFiles;
import pibmo.recall.transcript.Format;
import pibmo.recall.transcript.Setting;
import pibmo.recall.transcript.TranscriptReader;

/**
 * Chooses among the copies of a file that has moved or is on several machines, and tells what the choice lacks. A
 * restore gives old bytes a new mtime, so a transcript goes by its turns, and any other file by when its bytes first existed.
 */
final class Copies {

    private record Turns(Set<Long> hashes, long last) {}

    private record Lack(long turns, String where, String remedy) {}

    private final KeptFiles kept;
    private final IdentityHashMap<KeptFile, List<KeptFile>> passedOver = new IdentityHashMap<>();

    Copies(KeptFiles kept) {
        this.kept = kept;
    }

    KeptFile best(List<KeptFile> all) {
        // Codex moves and compresses most rollouts, and never leaves one behind, so one machine's need no reading.
        List<KeptFile> copies = !all.get(0).client().id().equals("codex")
                ? all
                : List.copyOf(all.stream()
                        .collect(Collectors.toMap(
                                KeptFile::machine,
                                copy -> copy,
                                BinaryOperator.maxBy(KeptFile.LAST_SEEN),
                                TreeMap::new))
                        .values());
        boolean differ =
                copies.stream().map(copy -> copy.state().content()).distinct().count() > 1;
        Map<KeptFile, Turns> turns = new HashMap<>();
        Function<KeptFile, Turns> read = copy ->
                differ ? turns.computeIfAbsent(copy, key -> turnsOf(copy, copy.state())) : new Turns(Set.of(), 0);
        KeptFile best = Collections.max(
                copies,
                Comparator.comparing((KeptFile copy) -> copy.state().content().length() > 0)
                        .thenComparingLong(copy -> read.apply(copy).last())
                        // Gemini leaves its older form of a chat in place when it converts one.
                        .thenComparing(copy -> !copy.path().text().endsWith(".json"))
                        .thenComparingInt(copy -> read.apply(copy).hashes().size())
                        .thenComparing(kept::firstWritten)
                        .thenComparing(KeptFile.LAST_SEEN));
        if (differ) {
            passedOver.put(
                    best, copies.stream().filter(copy -> !copy.equals(best)).toList());
        }
        return best;
    }

    /** Whether what lies at another path is known to be a copy that lacks some of this one's turns. */
    boolean isStale(RelativePath path, KeptFile best) {
        List<KeptFile> there = passedOver.getOrDefault(best, List.of()).stream()
                .filter(copy -> copy.path().equals(path))
                .toList();
        return !there.isEmpty()
                && there.stream()
                        .noneMatch(copy -> turnsOf(copy, copy.state())
                                .hashes()
                                .containsAll(turnsOf(best, best.state()).hashes()));
    }

    /** Of the version or copy that has the most turns which this one lacks. */
    Optional<String> noteOn(KeptFile file, ZoneId zone) {
        List<KeptFile> rivals = passedOver.getOrDefault(file, List.of());
        if (file.others().isEmpty() && rivals.isEmpty()) {
            return Optional.empty();
        }
        Set<Long> own = turnsOf(file, file.state()).hashes();
        ToLongFunction<Turns> lacking = turns ->
                turns.hashes().stream().filter(turn -> !own.contains(turn)).count();
        return Stream.concat(
                        file.others().stream()
                                .map(version -> new Lack(
                                        lacking.applyAsLong(turnsOf(file, version.state())),
                                        "an earlier version",
                                        ", and --as-of "
                                                + version.seen().atZone(zone).toOffsetDateTime()
                                                + " restores that version")),
                        rivals.stream()
                                .map(copy -> new Lack(
                                        lacking.applyAsLong(turnsOf(copy, copy.state())),
                                        "the copy " + copy.state().path() + " of " + copy.machine(),
                                        copy.machine().equals(file.machine())
                                                ? ""
                                                : ", and --machine " + copy.machine() + " restores that copy")))
                .filter(lack -> lack.turns() > 0)
                .max(Comparator.comparingLong(Lack::turns))
                .map(lack -> lack.where() + " has " + Formats.count(lack.turns(), "turn")
                        + " that this one lacks. \"recall show\" has them all" + lack.remedy() + ".");
    }

    private Turns turnsOf(KeptFile file, State.Stored state) {
        Set<Long> hashes = new HashSet<>();
        AtomicLong last = new AtomicLong();
        file.format().filter(Format::isTranscript).ifPresent(format -> {
            try (InputStream in = kept.open(file, state)) {
                new TranscriptReader(format, file.path().text(), new Setting()).read(in, 0, row -> {
                    row.turns().stream()
                            .filter(turn -> turn.role().isSearched())
                            .forEach(turn -> {
                                hashes.add(turn.hash());
                                last.accumulateAndGet(row.facts().time(), Math::max);
                            });
                    return true;
                });
            } catch (IOException e) {
                // It must not lose for that: restoring it fails loudly, whereas an older copy would pass for the
                // latest.
                last.set(Long.MAX_VALUE);
            }
        });
        return new Turns(hashes, last.get());
    }
}
