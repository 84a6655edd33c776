package pibmo.recall.testing;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;

/** A laptop with two files, which it has consolidated once. */
public abstract class WithASharedRoot extends OnALaptop {
    protected static final String NOTE = "claude/notes.md";

    protected Path shared;
    protected ArchiveInspector copy;

    @BeforeEach
    void consolidateOnce() throws IOException {
        shared = laptop.root.folder().resolveSibling("shared");
        laptop.write(CHAT, "one\n");
        laptop.write(NOTE, "note\n");
        laptop.syncInto(shared);
        copy = archive.copyIn(shared);
    }

    protected Laptop another(String name) throws IOException {
        return laptop.another(shared.resolveSibling(name));
    }
}
