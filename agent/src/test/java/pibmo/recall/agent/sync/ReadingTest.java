package pibmo.recall.agent.sync;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;
import pibmo.recall.agent.disk.FileStat;
import pibmo.recall.agent.disk.RelativePath;
import pibmo.recall.agent.source.Source;
import pibmo.recall.agent.source.SourceFile;
import pibmo.recall.testing.OnALaptop;

class ReadingTest extends OnALaptop {
    @Test
    void stampFromTheMomentOfReadingIsNotBelieved() throws IOException {
        Path path = laptop.write(CHAT, "one\n");
        Source source = laptop.known()
                .source("claude", "claude", laptop.home.path(".claude"))
                .orElseThrow();
        SourceFile file = new SourceFile(
                source,
                RelativePath.between(source.folder(), path),
                source.layout().rules().get(0),
                FileStat.of(path),
                List.of());
        Instant written = file.stat().changed();

        assertThat(new Reading(file, written).fingerprint()).isEmpty();
        assertThat(new Reading(file, written).wasSteady()).isFalse();
        assertThat(new Reading(file, written.plusSeconds(3)).fingerprint()).isEqualTo(file.fingerprint());
        assertThat(new Reading(file, written.plusSeconds(3)).wasSteady()).isTrue();
    }

    @Test
    void coarseTimesAreDistrustedForLonger() {
        Instant second = Instant.parse("2026-03-10T09:00:00Z");
        Instant fine = second.plusNanos(1);
        Instant later = second.plusMillis(1900);

        assertThat(new FileStat(1, second, second, 1, 0).couldHideWrite(later, later))
                .isTrue();
        assertThat(new FileStat(1, fine, fine, 1, 0).couldHideWrite(later, later))
                .isFalse();
    }
}
