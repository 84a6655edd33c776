package pibmo.recall.launcher;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Consolidation into real mounts, which are frozen, killed and filled. The script asserts as it goes. */
@Tag("external")
class RealDestinationsIT extends InAShell {
    @ParameterizedTest
    @ValueSource(strings = {"folder", "rclone", "rclone-cached", "fat", "exfat", "ntfs"})
    void threeMachinesConsolidateAtOnceAndTheFarCopyVerifies(String kind) throws Exception {
        assertThat(scenario("three_machines " + kind)).contains("3 repaired");
    }

    @ParameterizedTest
    @ValueSource(strings = {"STOP", "KILL"})
    void mountThatIsFrozenOrKilledMidRunCostsTheLocalArchiveNothing(String signal) throws Exception {
        assertThat(scenario("interrupted " + signal)).contains("Did not finish consolidating");
    }

    @Test
    void fullOrReadOnlyDestinationFailsAndLaterCatchesUp() throws Exception {
        assertThat(scenario("full_and_read_only")).contains("No space left", "Read-only file system");
    }

    @Test
    void anotherSystemIdStopsTheSyncUntilTheMachineIsNamed() throws Exception {
        assertThat(scenario("cloned_system")).contains("recall machine rename", "This machine is now clone");
    }

    private String scenario(String call) throws Exception {
        Needs.programs("rclone", "fusefat", "mkfs.vfat", "mkfs.exfat", "lowntfs-3g", "bindfs", "jq");
        Path script = Needs.PROJECT.resolve("packaging/src/test/scripts/destinations.sh");
        return shell.isolated("exec 2>&1; bash '" + script + "' " + call)
                .expect(0)
                .out();
    }
}
