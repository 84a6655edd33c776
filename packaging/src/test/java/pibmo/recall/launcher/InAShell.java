package pibmo.recall.launcher;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;
import pibmo.recall.testing.ArchiveInspector;
import pibmo.recall.testing.ScratchHome;

/** Gives each test a shell with a home of its own. */
abstract class InAShell {
    static final String CHAT = "claude/projects/-home-dev-shop/0f3a.jsonl";

    Shell shell;
    ScratchHome home;
    ArchiveInspector archive;

    @BeforeEach
    void logIn(@TempDir Path scratch) throws IOException {
        shell = new Shell(scratch);
        home = shell.home;
        archive = shell.archive;
    }
}
