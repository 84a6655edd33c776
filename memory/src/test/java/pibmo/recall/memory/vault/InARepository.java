package pibmo.recall.memory.vault;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;
import pibmo.recall.host.Failure;
import pibmo.recall.host.Host;
import pibmo.recall.testing.ScratchHome;

/** Gives each test a repository with an empty vault. */
abstract class InARepository {
    /** In two parts, so that no scanner takes this file for a leak. */
    static final String TOKEN = "ghp_" + "aB3dE5fG7hJ9kL1mN3pQ5rS7tU9vW1xY3zA5";

    static final Instant NOW = Instant.parse("2020-03-09T23:30:00.123456Z");

    ScratchHome home;
    Host host;
    Vault vault;

    @BeforeEach
    void createVault(@TempDir Path scratch) throws IOException {
        home = new ScratchHome(scratch.resolve("home"));
        home.write("shop/.git/HEAD", "ref: refs/heads/main\n");
        host = new Host(
                Host.ofThisProcess().kernel(), Map.of(), home.path("shop"), Clock.fixed(NOW, ZoneOffset.ofHours(2)));
        vault = Vault.at(host, home.path("shop"));
        vault.init();
    }

    static String page(String summary, String body) {
        return "---\ntype: note\nstack: []\nstatus: active\nsummary: " + summary + "\n---\n" + body + "\n";
    }

    Written.Page create(String name, String summary) {
        return vault.upsert(PageWrite.creating(name, page(summary, "Body")));
    }

    Path put(String inVault, String content) throws IOException {
        return home.write("shop/EchoesVault/" + inVault, content);
    }

    String read(String inVault) throws IOException {
        return Files.readString(home.path("shop/EchoesVault/" + inVault));
    }

    /** Maps every file of the home to its content. */
    Map<Path, String> snapshot() throws IOException {
        Map<Path, String> contents = new TreeMap<>();
        try (Stream<Path> paths = Files.walk(home.folder())) {
            for (Path path : paths.toList()) {
                contents.put(path, Files.isRegularFile(path) ? Files.readString(path) : "");
            }
        }
        return contents;
    }

    void assertRefusedUnwritten(ThrowingCallable write, String... words) throws IOException {
        Map<Path, String> before = snapshot();
        assertThatThrownBy(write)
                .isInstanceOf(Failure.class)
                .hasMessageContainingAll(words)
                .hasMessageNotContaining(TOKEN);
        assertThat(snapshot()).isEqualTo(before);
    }
}
