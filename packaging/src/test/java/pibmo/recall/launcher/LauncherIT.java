package pibmo.recall.launcher;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import pibmo.recall.testing.ArchiveInspector;
import pibmo.recall.testing.ScratchHome;
import pibmo.recall.testing.Trees;

@Tag("external")
class LauncherIT extends InAShell {
    @Test
    void archiveOfClassesThatIsCutShortIsPassedOver() throws Exception {
        assertThat(shell.script(
                                "cp -a '" + Shell.DISTRIBUTION
                                        + "' copy; sh copy/lib/share-classes; chmod u+w copy/classes.jsa; head -c 4000000 copy/classes.jsa >part; mv part copy/classes.jsa; copy/bin/recall --version")
                        .expect(0)
                        .out())
                .startsWith("recall ");
    }

    @Test
    void worksThroughLinksFromAnAwkwardPathWithNoLocale() throws Exception {
        Path moved = shell.scratch.resolve("my prögrams/re'call $x 100%");
        Trees.copy(Shell.DISTRIBUTION, moved);
        for (String name : List.of("recall", "rootcheck")) {
            assertThat(moved.resolve("bin/" + name).toFile().setExecutable(true))
                    .isTrue();
            home.link("hop/" + name, moved.resolve("bin/" + name));
            home.link("bin/" + name, "../hop/" + name);
        }
        ScratchHome awkward = new ScratchHome(shell.scratch.resolve("Hëim 請求?"));
        awkward.write(".claude/Bücher.md", "kept");
        shell.environment.put("HOME", awkward.folder().toString());
        shell.environment.put("LANG", "xx_XX.not-installed");

        Result sync = shell.run(home.path("bin/recall").toString(), "sync", "--root", "~/Ärchiv #1/")
                .expect(0);

        assertThat(sync.out()).contains("Hëim 請求?/Ärchiv #1 ");
        assertThat(new ArchiveInspector(awkward.path("Ärchiv #1")).texts("claude/Bücher.md"))
                .containsExactly("kept");
        assertThat(shell.run(home.path("bin/rootcheck").toString(), "--describe", "~/Ärchiv #1")
                        .expect(0)
                        .out())
                .isEqualTo("local\n");
    }

    @Test
    void withoutHomeItRunsButNeverGuessesOne() throws Exception {
        shell.environment.remove("HOME");

        assertThat(shell.recall("--version").expect(0).out()).matches("recall \\d+\\.\\d+\\.\\d+\n");
        assertThat(shell.run(Shell.ROOTCHECK, "--describe", "x").expect(0).out())
                .isEqualTo("local\n");
        assertThat(shell.recall("sync", "--dry-run", "--root", "archive")
                        .expect(1)
                        .err())
                .contains("HOME is not set");
    }

    @Test
    void dryRunWritesNothingAtAllAndNoRunNeedsATempFolder() throws Exception {
        home.write("." + CHAT, "one\n");
        home.write(".codex/auth.json", "secret");
        shell.environment.put("RECALL_JAVA_OPTS", "-Djava.io.tmpdir=/dev/null");
        var before = Trees.state(home.folder());

        Result dry = shell.recall("sync", "--dry-run").expect(0);

        assertThat(dry.out())
                .containsPattern("copied +4 B  " + CHAT)
                .contains("codex/auth.json  (credential: auth.json*)");
        assertThat(Trees.state(home.folder())).isEqualTo(before);
        assertThat(shell.recall("sync").expect(0).out()).contains("1 copied, 1 excluded");
    }

    @Test
    void memoryDoesNotDependOnTheSizeOfAFileOrALine() throws Exception {
        Path source = home.write("." + CHAT, "");
        shell.environment.put("RECALL_JAVA_OPTS", "-Xms16m -Xmn4m -Xmx16m -XX:MaxDirectMemorySize=4m");
        try (RandomAccessFile file = new RandomAccessFile(source.toFile(), "rw")) {
            file.setLength(60_000_000);
            assertThat(shell.recall("sync").expect(0).out()).contains("1 copied");
            file.setLength(100_000_000);
            assertThat(shell.recall("sync").expect(0).out()).contains("1 appended");
        }
        assertThat(Files.mismatch(source, archive.raw(CHAT))).isEqualTo(-1);
    }

    @Test
    void oldJavaIsPassedOver() throws Exception {
        assertThat(home.write("jdk8/bin/java", "#!/bin/sh\nexit 99\n").toFile().setExecutable(true))
                .isTrue();
        home.write("jdk8/release", "JAVA_VERSION=\"1.8.0_392\"\n");
        shell.environment.put("PATH", System.getProperty("java.home") + "/bin");
        shell.environment.put("JAVA_HOME", home.path("jdk8").toString());

        assertThat(shell.recall("--version").expect(0).out()).startsWith("recall ");
    }

    @Test
    void installScriptGivesTheCommandForWhatIsMissing() throws Exception {
        Needs.programs("bash");
        assertThat(home.write("bin/dnf", "").toFile().setExecutable(true)).isTrue();
        shell.environment.put("INSTALL", Needs.PROJECT.resolve("install.sh").toString());
        String install = "ln -sf \"$(command -v dirname)\" ~/bin; PATH=~/bin \"$BASH\" \"$INSTALL\"";

        assertThat(shell.script(install).expect(1).err()).contains("needs Maven", "dnf install -y maven\n");
        shell.environment.remove("JAVA_HOME");
        shell.environment.put("HOMEBREW_PREFIX", home.path("brew").toString());
        assertThat(shell.script(install).expect(1).err()).contains("dnf install -y java-21-openjdk-devel maven\n");
        home.link("brew/opt/openjdk", System.getProperty("java.home"));
        assertThat(shell.script(install).expect(1).err()).contains("dnf install -y maven\n");
    }
}
