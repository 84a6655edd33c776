package pibmo.recall.launcher;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.time.Clock;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.BeforeEach;
import pibmo.recall.agent.root.Root;
import pibmo.recall.agent.sync.Listener;
import pibmo.recall.agent.verify.Verification;
import pibmo.recall.host.Host;
import pibmo.recall.testing.ArchiveInspector;

/** Gives each test a home that changes. {@code -Drecall.seed} varies the homes and the moments of faults. */
abstract class WithChurn extends InAShell {
    final Random random = new Random(Long.getLong("recall.seed", 1));
    Churn churn;

    @BeforeEach
    void haveFiles() throws IOException {
        churn = new Churn(home, random);
        churn.change(100);
    }

    Host host() {
        return new Host(Host.ofThisProcess().kernel(), shell.environment, shell.scratch, Clock.systemUTC());
    }

    ArchiveInspector copy(String name) {
        return new ArchiveInspector(shell.scratch.resolve(name));
    }

    /** Every earlier line is still there, and every line is true of the disk. */
    static void assertKept(List<JsonNode> before, ArchiveInspector now) throws IOException {
        assertThat(now.ledger().subList(0, before.size())).isEqualTo(before);
        now.assertLedgerIsTrue();
    }

    void assertCaptured(ArchiveInspector reader) throws Exception {
        churn.assertCapturedBy(reader);
        assertThat(Verification.run(host(), new Root(reader.root()), false, List.of(), new Listener() {})
                        .problems())
                .isEmpty();
    }
}
