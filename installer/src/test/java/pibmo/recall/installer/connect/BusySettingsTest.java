package pibmo.recall.installer.connect;

import static java.nio.file.StandardOpenOption.APPEND;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.Callable;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import pibmo.recall.clients.Clients;
import pibmo.recall.clients.api.Client;
import pibmo.recall.testing.Trees;
import pibmo.recall.testing.clients.WithTheClients;

/** Connects and disconnects while a client writes its own files, or a write fails. */
class BusySettingsTest extends WithTheClients {
    private static final String STATE = "{\"projects\": {\"/shop\": {}}}\n";

    @ParameterizedTest
    @CsvSource({
        "CLAUDE, claude.json, {}",
        "CLAUDE, claude/settings.json, {}",
        "CODEX, codex/config.toml, a = 1",
        "GEMINI, gemini/settings.json, {}"
    })
    void fileThatKeepsChangingIsEditedOnceItRests(String id, String name, String text) throws Exception {
        Client client = Clients.named(id).orElseThrow();
        Path file = laptop.write(name, text + "\n");
        Connection connection = connection(client, "/archive");

        Future<?> writer = keepChanging(file);
        manager().connect(connection, false);
        writer.get();
        assertThat(manager().lacking(connection)).isEmpty();

        writer = keepChanging(file);
        manager().disconnect(connection, false);
        writer.get();
        assertThat(file).content().isEqualToIgnoringWhitespace(text);
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 9})
    void fileThatIsHalfWrittenIsNeitherRefusedNorTakenForEmpty(int written) throws Exception {
        Path file = laptop.write("claude.json", STATE);
        Connection connection = connection(Clients.named("claude").orElseThrow(), "/archive");

        Future<?> writer = rewriteSlowly(file, written);
        manager().connect(connection, false);
        writer.get();
        assertThat(file).content().contains("/shop", "mcpServers");

        writer = rewriteSlowly(file, written);
        manager().disconnect(connection, false);
        writer.get();
        assertThat(file).hasContent(STATE);
    }

    @Test
    void claudesLockIsWaitedForSoThatItsWriteUndoesNothing() throws Exception {
        Path file = laptop.write("claude.json", "{}");
        Path lock = Files.createDirectory(laptop.home.path(".claude.json.lock"));
        Future<?> claude = meanwhile(() -> {
            Thread.sleep(400);
            Files.writeString(file, STATE);
            return Files.deleteIfExists(lock);
        });

        manager().connect(connection(Clients.named("claude").orElseThrow(), "/archive"), false);
        claude.get();

        assertThat(file).content().contains("/shop", "mcpServers");
        assertThat(lock).doesNotExist();
    }

    @Test
    void lockThatIsNeverReleasedChangesNothingUntilItIsStale() throws Exception {
        laptop.write("claude.json", STATE);
        Path lock = Files.createDirectory(laptop.home.path(".claude.json.lock"));
        Connection connection = connection(Clients.named("claude").orElseThrow(), "/archive");
        Map<Path, String> before = files();

        assertThatThrownBy(() -> new ConnectionManager(laptop.host(), Duration.ofMillis(50)).connect(connection, false))
                .hasMessageContainingAll(".claude.json", "Close the client");
        assertThat(files()).isEqualTo(before);
        assertThat(manager().connections()).isEmpty();

        Files.setLastModifiedTime(lock, FileTime.from(Instant.now().minusSeconds(11)));
        manager().connect(connection, false);
        assertThat(manager().lacking(connection)).isEmpty();
    }

    @Test
    void rollbackKeepsWhatTheClientWroteMeanwhile() throws Exception {
        Path file = laptop.write("gemini/settings.json", "{\"theme\": \"dark\"}");
        SettingsTransaction transaction = connectByTransaction(file);
        Files.writeString(file, Files.readString(file).replace("dark", "light"));

        transaction.rollBack("The disk is full.");

        assertThat(file).content().isEqualToIgnoringWhitespace("{\"theme\": \"light\"}");
    }

    @Test
    void rollbackThatFailsNamesTheFileThatKeepsTheChange() throws Exception {
        Path file = laptop.write("gemini/settings.json", "{}");
        SettingsTransaction transaction = connectByTransaction(file);
        blockWritesIn(".gemini");

        assertThatThrownBy(() -> transaction.rollBack("The disk is full."))
                .hasMessageStartingWith("The disk is full. The change stays in " + file);
    }

    @Test
    void connectThatFailsAtItsLastFileLeavesNothing() throws Exception {
        laptop.write("claude.json", STATE);
        laptop.write("claude/settings.json", "{\"a\": 1}");
        blockWritesIn(".claude/skills/recall/scripts");
        Map<Path, String> before = files();

        assertThatThrownBy(() ->
                        manager().connect(connection(Clients.named("claude").orElseThrow(), "/archive"), false))
                .hasMessageContaining("scripts");

        assertThat(files()).isEqualTo(before);
        assertThat(manager().connections()).isEmpty();
    }

    @Test
    void updateThatFailsLeavesTheEarlierConnectionWhole() throws Exception {
        laptop.write("claude.json", STATE);
        Connection earlier = connection(Clients.named("claude").orElseThrow(), "/archive");
        manager().connect(earlier, false);
        blockWritesIn(".claude/skills/recall/scripts");
        Map<Path, String> before = files();

        assertThatThrownBy(() ->
                        manager().connect(connection(Clients.named("claude").orElseThrow(), "/other"), false))
                .hasMessageContaining("scripts");

        assertThat(files()).isEqualTo(before);
        assertThat(manager().connections()).containsExactly(earlier);
    }

    @ParameterizedTest
    @ValueSource(strings = {".", ".claude"})
    void disconnectThatFailsLeavesTheConnectionWhole(String blocked) throws Exception {
        laptop.write("claude.json", STATE);
        laptop.write("claude/settings.json", "{\"a\": 1}");
        Connection connection = connection(Clients.named("claude").orElseThrow(), "/archive");
        manager().connect(connection, false);
        blockWritesIn(blocked);
        Map<Path, String> before = files();

        assertThatThrownBy(() -> manager().disconnect(connection, false)).hasMessageContaining(".recall-draft");

        assertThat(files()).isEqualTo(before);
        assertThat(manager().connections()).containsExactly(connection);
    }

    private SettingsTransaction connectByTransaction(Path path) throws IOException {
        Connection connection = connection(Clients.named("gemini").orElseThrow(), "/archive");
        SettingsFile file = new SettingsFile(path, manager().folder());
        List<Edit> hooks = List.of(new HooksEdit(connection.hooks().orElseThrow(), connection));
        SettingsTransaction transaction = new SettingsTransaction(connection.connector(), Duration.ZERO);
        transaction.apply(List.of(transaction.plan(new SettingsTransaction.Change(
                file, state -> file.connected(state, hooks), state -> file.disconnected(state, hooks)))));
        assertThat(path).content().contains("SessionEnd");
        return transaction;
    }

    /** Takes the draft's name, which stops root too, as a folder's mode would not. */
    private void blockWritesIn(String folder) throws IOException {
        laptop.home.write(folder + "/.recall-draft-" + ProcessHandle.current().pid() + "/taken", "");
    }

    /** The clients' files, and the copies that disconnect comes back to. */
    private Map<Path, String> files() throws IOException {
        Map<Path, String> files = new TreeMap<>();
        for (Path file : Trees.files(laptop.home.folder())) {
            if (!file.startsWith(manager().folder()) || file.toString().endsWith(".before-connect")) {
                files.put(file, Files.readString(file));
            }
        }
        return files;
    }

    private static Future<?> keepChanging(Path file) {
        long end = System.nanoTime() + Duration.ofMillis(150).toNanos();
        return meanwhile(() -> {
            while (System.nanoTime() < end) {
                Files.writeString(file, "\n", APPEND);
            }
            return true;
        });
    }

    /** Writes the file again in place, and pauses after some characters. */
    private static Future<?> rewriteSlowly(Path file, int written) throws IOException {
        String text = Files.readString(file);
        Writer out = Files.newBufferedWriter(file);
        out.append(text, 0, written).flush();
        return meanwhile(() -> {
            try (out) {
                Thread.sleep(100);
                return out.append(text, written, text.length());
            }
        });
    }

    private static Future<?> meanwhile(Callable<?> work) {
        FutureTask<?> task = new FutureTask<>(work);
        new Thread(task).start();
        return task;
    }

    private ConnectionManager manager() {
        return new ConnectionManager(laptop.host());
    }

    private Connection connection(Client client, String root) {
        return new Connection(client, client.folder(laptop.host()), Path.of("/bin/recall"), Path.of(root), false);
    }
}
