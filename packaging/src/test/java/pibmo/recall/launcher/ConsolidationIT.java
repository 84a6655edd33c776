package pibmo.recall.launcher;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import pibmo.recall.testing.Trees;

@Tag("external")
class ConsolidationIT extends InAShell {
    @BeforeEach
    void haveAChat() throws IOException {
        home.write("." + CHAT, "one\n");
    }

    @Test
    void readersShowTheDestinationAndWorkWithoutIt() throws Exception {
        JsonNode sync = shell.recall("sync", "--machine", "desk", "--consolidate", "~/Dropbox/my recall/", "--json")
                .expect(0)
                .json();
        assertThat(sync.at("/consolidation/sent").asInt()).isEqualTo(1);
        home.append("." + CHAT, "two\n");
        shell.recall("sync").expect(0);

        JsonNode status = shell.recall("status", "--json").expect(0).json();
        assertThat(status.at("/destination/behind_bytes").asInt()).isEqualTo(4);
        assertThat(status.at("/machines/0/name").asText()).isEqualTo("desk");
        assertThat(shell.recall("status", "--root", "~/Dropbox/my recall")
                        .expect(0)
                        .out())
                .contains("desk: last full sync");
        assertThat(shell.recall("sync", "--root", "~/Dropbox/my recall", "--force")
                        .expect(1)
                        .err())
                .contains("is a destination");

        Trees.delete(home.path("Dropbox"));
        home.append("." + CHAT, "three\n");
        JsonNode failed = shell.recall("sync", "--consolidate", "~/Dropbox/my recall", "--json")
                .expect(3)
                .json();
        assertThat(failed.get("appended").asInt()).isEqualTo(1);
        assertThat(failed.at("/errors/0/message").asText()).contains("not to be mounted");
        assertThat(archive.heartbeat().get("outcome").asText()).isEqualTo("ok");
        assertThat(shell.recall("status").expect(0).out()).contains("not to be mounted");

        shell.recall("config", "remove", "destination", "~/Dropbox/my recall").expect(0);
        shell.recall("sync", "--consolidate", "~/Dropbox/my recall").expect(0);
    }

    @Test
    void verifyNamesTheProblemAndTheGoodCopy() throws Exception {
        shell.recall("sync").expect(0);
        Trees.flipByte(archive.raw(CHAT), 0);

        JsonNode found = shell.recall("verify", "--json").expect(1).json();

        assertThat(found.get("ok").asBoolean()).isFalse();
        assertThat(found.get("bytes").asInt()).isEqualTo(4);
        assertThat(found.at("/problems/0/problem").asText()).isEqualTo("damaged");
        assertThat(found.at("/problems/0/good_copy").asText())
                .isEqualTo(home.path("." + CHAT).toString());
        assertThat(shell.recall("verify", "--repair").expect(0).out()).contains("1 repaired");
    }

    @Test
    void installPutsTheDestinationInTheUnitLineAndRefusesAnOverlap() throws Exception {
        assertThat(shell.recall("install", "--dry-run", "--scheduler", "none", "--consolidate", "~/Dropbox/recall")
                        .expect(0)
                        .out())
                .contains(
                        "cloud-or-remote", "--consolidate " + home.path("Dropbox/recall") + " --index --scheduled 1h");
        assertThat(shell.recall("install", "--force", "--consolidate", "~/.claude/shared")
                        .expect(1)
                        .err())
                .contains("overlaps the source");
        assertThat(home.folder().toFile().list()).containsExactly(".claude");
    }
}
