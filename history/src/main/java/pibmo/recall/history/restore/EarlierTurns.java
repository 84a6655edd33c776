package pibmo.recall.history.restore;

import java.io.IOException;
import java.io.InputStream;
import java.time.Clock;
import java.util.Comparator;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import pibmo.recall.agent.ledger.State;
import pibmo.recall.agent.report.Words;
import pibmo.recall.history.kept.KeptFile;
import pibmo.recall.history.kept.KeptFiles;
import pibmo.recall.transcript.Setting;
import pibmo.recall.transcript.TranscriptReader;

/** Tells when a rewrite has dropped turns that another version of a transcript still has. */
record EarlierTurns(KeptFiles kept, Clock clock) {
    Optional<String> noteOn(KeptFile file) {
        if (file.others().isEmpty() || file.format().isEmpty()) {
            return Optional.empty();
        }
        Set<Long> own = turnsOf(file, file.state());
        record Lack(KeptFile.Version version, long turns) {}
        return file.others().stream()
                .map(version -> new Lack(
                        version,
                        turnsOf(file, version.state()).stream()
                                .filter(turn -> !own.contains(turn))
                                .count()))
                .filter(lack -> lack.turns() > 0)
                .max(Comparator.comparingLong(Lack::turns))
                .map(lack -> "an earlier version has " + Words.count(lack.turns(), "turn")
                        + " that this one lacks. \"recall show\" has them all, and --as-of "
                        + lack.version().seen().atZone(clock.getZone()).toOffsetDateTime() + " restores that version.");
    }

    private Set<Long> turnsOf(KeptFile file, State.Stored state) {
        Set<Long> turns = new HashSet<>();
        try (InputStream in = kept.open(file, state)) {
            new TranscriptReader(file.format().orElseThrow(), file.path().text(), new Setting()).read(in, 0, row -> {
                row.turns().stream().filter(turn -> turn.role().isSearched()).forEach(turn -> turns.add(turn.hash()));
                return true;
            });
        } catch (IOException e) {
            // A version that cannot be read is nothing to recommend.
        }
        return turns;
    }
}
