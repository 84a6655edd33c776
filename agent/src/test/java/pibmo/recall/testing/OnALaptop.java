package pibmo.recall.testing;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Random;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;
import pibmo.recall.agent.source.KnownSources;
import pibmo.recall.host.Host;

/** Gives each test a laptop of its own. */
public abstract class OnALaptop {
    protected static final String CHAT = Laptop.CHAT;

    protected Laptop laptop;
    protected ArchiveInspector archive;

    @BeforeEach
    void unpack(@TempDir Path folder) throws IOException {
        laptop = new Laptop(folder, this::sources);
        archive = laptop.archive;
    }

    /** What the archive is told about clients. */
    protected KnownSources sources(Host host) {
        return StandInSources.on(host);
    }

    protected static byte[] noise(int length, long seed) {
        byte[] bytes = new byte[length];
        new Random(seed).nextBytes(bytes);
        return bytes;
    }
}
