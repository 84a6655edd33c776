package pibmo.recall.compatibility;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.io.TempDir;
import pibmo.recall.launcher.Needs;
import pibmo.recall.launcher.Shell;

/** Checks that scripts which call a release's commands keep working. */
class ReleasedCommandsIT {
    @TempDir
    Path folder;

    @ForEachRelease
    void everyCommandAndFlagIsStillOffered(Release release) throws Exception {
        Machine machine = new Machine(folder, "laptop");
        List<String> lost =
                new ArrayList<>(CommandTree.of(machine, release.build()).lines());

        lost.removeAll(CommandTree.of(machine, Build.CURRENT).lines());

        assertThat(lost).as("what only the release offers").isEmpty();
    }

    @ForEachRelease
    void everyCommandAndFlagHasACase(Release release) throws Exception {
        CommandTree tree = CommandTree.of(new Machine(folder, "laptop"), release.build());
        Set<String> untried = tree.features();

        CommandCase.all().stream()
                .filter(line -> !line.isUsageError())
                .forEach(line -> untried.removeAll(tree.featuresIn(line.arguments())));

        assertThat(untried).as("what has no line in commands.txt").isEmpty();
    }

    @ForEachRelease
    void commandLinesKeepTheirExitCodesAndJsonFields(Release release) throws Exception {
        Needs.programs("jq", "python3");
        Build old = release.build();
        Machine staying = laptopBesideADesktop("staying", old);
        Machine upgraded = laptopBesideADesktop("upgraded", old);
        Set<String> known = CommandTree.of(staying, old).features();
        CommandTree current = CommandTree.of(upgraded, Build.CURRENT);

        List<String> breaks = new ArrayList<>();
        for (CommandCase line : CommandCase.all()) {
            if (known.containsAll(current.featuresIn(line.arguments()))) {
                Shell.Running before = line.start(staying, old);
                Shell.Running now = line.start(upgraded, Build.CURRENT);
                line.breaks(before.finish(), now.finish()).forEach(found -> breaks.add(line.text() + "\n    " + found));
            }
        }

        assertThat(breaks).withFailMessage(() -> String.join("\n", breaks)).isEmpty();
    }

    private Machine laptopBesideADesktop(String name, Build release) throws IOException, InterruptedException {
        Homes.desktop(folder.resolve(name), release);
        return Homes.laptop(folder.resolve(name), release);
    }
}
