package pibmo.recall.launcher;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Each way of getting Recall runs the main job. */
@Tag("external")
class PackagesIT extends InAShell {
    private static final String HIDE_EVERY_JAVA =
            "mount -t tmpfs none /usr/lib/jvm; unset JAVA_HOME; if java -version; then exit 9; fi\n";

    @BeforeEach
    void haveAChatAndNoScheduler() throws IOException {
        home.write("." + CHAT, "one\n");
        shell.standIn("systemctl", "exit 1");
        shell.standIn("crontab", "exit 1");
    }

    @Test
    void tarballInstallsWithNoJava() throws Exception {
        shell.environment.put("PACKAGES", Needs.folderIn("RECALL_TEST_PACKAGES").toString());
        Result result = shell.isolated(HIDE_EVERY_JAVA + """
                        tar xzf "$PACKAGES"/*.tar.gz; bash recall-*/install.sh; rm -r recall-*
                        echo two >>~/.claude/projects/*/0f3a.jsonl; ~/.local/bin/recall sync
                        grep -c 'rescan' ~/.local/share/man/man1/recall-sync.1
                        set +u; source ~/.local/share/bash-completion/completions/recall
                        COMP_WORDS=(recall doc) COMP_CWORD=1 COMP_LINE='recall doc'; _complete_recall || true
                        echo "completes to ${COMPREPLY[*]}"
                        """).expect(0);

        assertThat(result.out()).containsSubsequence("1 copied", "1 appended", "completes to doctor");
        assertThat(archive.texts(CHAT)).containsExactly("one\ntwo\n");
    }

    @Test
    void debInstallsWithDpkgAndRunsWithNoJava() throws Exception {
        Needs.programs("dpkg");
        shell.environment.put("PACKAGES", Needs.folderIn("RECALL_TEST_PACKAGES").toString());
        Result result = shell.isolated("""
                        # dpkg writes only to private layers over these folders.
                        mkdir layers; mount -t tmpfs none layers
                        for folder in /usr /var; do
                            layer=$PWD/layers$folder; mkdir -p "$layer"/{changes,work}
                            mount -t overlay overlay -o "lowerdir=$folder,upperdir=$layer/changes,workdir=$layer/work" $folder
                        done
                        dpkg --no-triggers --install "$PACKAGES"/*.deb
                        """ + HIDE_EVERY_JAVA + """
                        /usr/bin/rootcheck --check-local-root ~/archive; /usr/bin/recall install
                        dpkg --no-triggers --remove pibmo-recall; test ! -e /usr/bin/recall
                        echo two >>~/.claude/projects/*/0f3a.jsonl; ~/.local/bin/recall sync
                        """).expect(0);

        assertThat(result.out())
                .containsSubsequence("Setting up pibmo-recall", "1 copied", "Removing pibmo-recall", "1 appended");
    }

    @Test
    void packageHasEachOfTheThreeNativeLibrariesOnce() throws Exception {
        shell.environment.put("PACKAGES", Needs.folderIn("RECALL_TEST_PACKAGES").toString());

        Result files = shell.script("""
                tar xzf "$PACKAGES"/*.tar.gz; find recall-*/lib -type f
                for jar in recall-*/lib/{sqlite,zstd,jna}*.jar; do jar tf "$jar"; done
                """).expect(0);

        assertThat(files.out().lines().filter(file -> file.matches(".*\\.(so|dylib|jnilib|dll|a)")))
                .hasSize(3)
                .allMatch(file -> file.contains("/lib/native/"));
    }

    @Test
    void debNamesItsMaintainerWithAnAddress() throws Exception {
        Needs.programs("dpkg-deb");
        shell.environment.put("PACKAGES", Needs.folderIn("RECALL_TEST_PACKAGES").toString());

        Result field =
                shell.script("dpkg-deb --field \"$PACKAGES\"/*.deb Maintainer").expect(0);

        assertThat(field.out().strip()).matches("[^<>,]+ <[^<>@ ]+@[^<>@ ]+>");
    }

    @Test
    void freshCloneInstallsAndMayThenBeDeleted() throws Exception {
        Needs.programs("git", "mvn", "zstd");
        shell.environment.put("PROJECT", Needs.PROJECT.toString());
        shell.environment.put(
                "REPLAY", Needs.shared("data/client-stages/replay").toString());

        Result result = shell.script("""
                        bash "$REPLAY" ~ 01 02 03
                        git clone -q "file://$PROJECT" 'fresh clone'
                        bash 'fresh clone/install.sh'
                        rm -rf 'fresh clone'
                        bash "$REPLAY" ~ 04; env -i HOME="$HOME" ~/.local/bin/recall sync
                        """).expect(0);

        assertThat(result.out())
                .containsSubsequence("Created the archive at " + archive.root(), " copied", "Synced to", " copied");
        assertThat(archive.texts(CHAT)).containsExactly("one\n");
        archive.assertSound();
    }
}
