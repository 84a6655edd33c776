package pibmo.recall.agent.store;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import pibmo.recall.agent.disk.RelativePath;
import pibmo.recall.testing.OnALaptop;
import pibmo.recall.testing.Trees;

class ScrubTest extends OnALaptop {
    @Test
    void scheduledRunsGetRoundToEveryFileASliceAtATime() throws IOException {
        for (String name : List.of("a", "b", "c")) {
            laptop.write("claude/" + name, new byte[4_500_000]);
        }
        laptop.sync();
        for (String name : List.of("a", "b", "c")) {
            laptop.delete("claude/" + name);
            Trees.flipByte(archive.raw("claude/" + name), 7);
        }

        assertThat(laptop.sync().damaged()).isEmpty();
        assertThat(laptop.sync("scheduled").damaged()).containsExactly(new RelativePath("raw/claude/a"));
        laptop.pass(Duration.ofHours(1));
        assertThat(laptop.sync("scheduled").warnings())
                .singleElement()
                .asString()
                .contains("raw/claude/b", "verify --repair");
        laptop.sync("scheduled");
        laptop.sync("scheduled");

        Scrub scrub = Scrub.read(laptop.root).orElseThrow();
        assertThat(scrub.damaged()).hasSize(3);
        assertThat(scrub.lastRound()).isPresent();
    }

    @Test
    void sliceIsTheShareOfAMonthThatHasPassed() {
        long archive = 72_000_000_000L;

        assertThat(Scrub.share(archive, Duration.ofHours(1))).isEqualTo(archive / 720);
        assertThat(Scrub.share(archive, Duration.ofDays(200))).isEqualTo(archive / 10);
    }
}
