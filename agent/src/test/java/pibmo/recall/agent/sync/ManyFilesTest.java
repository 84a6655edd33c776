package pibmo.recall.agent.sync;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import org.junit.jupiter.api.Test;
import pibmo.recall.agent.disk.FsyncPool;
import pibmo.recall.testing.OnALaptop;
import pibmo.recall.testing.Trees;

/** The ways that only a large run takes. */
class ManyFilesTest extends OnALaptop {
    @Test
    void filesThatAreCopiedAheadAreRecordedLikeAnyOther() throws Exception {
        laptop.write(CHAT, "one\n");
        laptop.sync();
        laptop.delete(CHAT);
        laptop.sync();
        laptop.write(CHAT, "one\ntwo\n");
        for (int number = 0; number < FsyncPool.MANY_FILES; number++) {
            laptop.write("claude/todos/" + number + ".json", noise(number, number));
        }
        laptop.letStatsAge();

        assertThat(laptop.counts()).isEqualTo("300 copied, 1 appended");

        archive.assertSound();
        assertThat(archive.texts(CHAT)).containsExactly("one\ntwo\n");
        assertThat(laptop.bytesRead()).isZero();
    }

    @Test
    void interruptedFirstRunKeepsItsProgress() throws IOException {
        for (int number = 0; number < 1100; number++) {
            laptop.write("claude/todos/" + number + ".json", "x");
        }
        Listener dies = new Listener() {
            @Override
            public void reached(long bytes) {
                if (bytes > 1050) {
                    throw new IllegalStateException("killed");
                }
            }
        };
        assertThatThrownBy(() -> laptop.sync(dies)).hasMessage("killed");

        assertThat(laptop.counts()).matches("\\d+ copied, \\d+ unchanged");
        archive.assertSound();
    }

    @Test
    void appendToALargeFileStillChecksItsStoredBytes() throws IOException {
        laptop.write(CHAT, new byte[17_000_000]);
        laptop.sync();
        laptop.append(CHAT, "one\n");
        assertThat(laptop.counts()).isEqualTo("1 appended");
        Trees.flipByte(archive.raw(CHAT), 9_000_000);
        laptop.append(CHAT, "two\n");

        assertThat(laptop.counts()).isEqualTo("1 mended");
        archive.assertSound();
    }
}
