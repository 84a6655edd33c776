package pibmo.recall.launcher;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Compares the usage of real transcripts with totals that were counted without Recall. */
@Tag("external")
class UsageIT extends InAShell {
    private static final String TOTALS = """
            recall sync >/dev/null
            recall usage --by client --json | jq -r '.rows | sort_by(.key)[] | [.key, .requests, .input, .output, .cache_read, .cache_write, ((.cost_usd // 0) * 100 | round)] | join(" ")'
            """;

    @BeforeEach
    void findData() {
        Needs.programs("jq", "zstd");
        shell.environment.put("DATA", Needs.shared("data").toString());
    }

    @Test
    void threeMonthsOfRealWork() throws Exception {
        assertThat(totalsAfter("tar --zstd -xf \"$DATA/real-work/home.tar.zst\" -C ~"))
                .containsExactly(
                        "claude 5619 461511 3962399 1198640200 19933389 92199",
                        "codex 2914 23964478 1052738 288883712 0 16678");
    }

    @Test
    void publicTranscripts() throws Exception {
        assertThat(
                        totalsAfter(
                                "for c in claude codex gemini; do cp -rT --no-preserve=mode \"$DATA/public/home/$c\" ~/.$c; done"))
                .containsExactly(
                        "claude 587 4295 102732 103163053 4299414 8747",
                        "codex 16 83339 1395 165632 0 40",
                        "gemini 28 202511 4452 99377 0 29");
    }

    @Test
    void forksRewindsAndMigratedCopiesCountOnceOverManySyncs() throws Exception {
        assertThat(totalsAfter(
                        "for s in L1 L2 L3 L4; do \"$DATA/client-stages/replay\" ~ $s; recall sync >/dev/null; done"))
                .map(line -> line.replaceFirst("(\\S+ \\d+).*", "$1"))
                .containsExactly("claude 14", "codex 8", "gemini 7");
    }

    private List<String> totalsAfter(String setUp) throws Exception {
        return shell.script(setUp + "\n" + TOTALS).expect(0).out().lines().toList();
    }
}
