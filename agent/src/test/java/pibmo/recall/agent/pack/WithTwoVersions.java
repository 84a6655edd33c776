package pibmo.recall.agent.pack;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.List;
import pibmo.recall.testing.Laptop;
import pibmo.recall.testing.OnALaptop;

/** Gives the chat two versions that share most of their bytes. */
abstract class WithTwoVersions extends OnALaptop {
    static final String FIRST = Laptop.lines(200, 1);
    static final String SECOND = "rewritten\n" + Laptop.lines(210, 1);

    void syncTwoVersions() throws IOException {
        for (String text : List.of(FIRST, SECOND)) {
            laptop.write(CHAT, text);
            laptop.counts();
        }
    }

    void packTwoVersions() throws IOException {
        syncTwoVersions();
        laptop.pack();
        assertThat(archive.placeOf(archive.raw(CHAT)).toString()).endsWith(".patch");
    }

    void assertSound() throws IOException {
        archive.assertSound();
        assertThat(laptop.verify(laptop.root.folder(), false).problems()).isEmpty();
    }
}
