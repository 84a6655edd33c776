package pibmo.recall.launcher;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.Socket;
import java.net.URI;
import java.nio.file.Files;
import java.time.Duration;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;

/** A running {@code recall serve}. */
public record Serving(Process process, URI address) implements AutoCloseable {

    static Serving start(Shell shell) throws IOException {
        return start(shell, Shell.RECALL);
    }

    public static Serving start(Shell shell, String launcher) throws IOException {
        Shell.Running running = shell.start(launcher, "serve");
        await(() -> running.out().toFile().length() > 0 || !running.process().isAlive());
        assertThat(running.process().isAlive())
                .as(Files.readString(running.err()))
                .isTrue();
        return new Serving(
                running.process(), URI.create(Files.readString(running.out()).strip()));
    }

    public static void await(BooleanSupplier condition) {
        for (int tries = 0; !condition.getAsBoolean(); tries++) {
            assertThat(tries).as("the tries before the condition held").isLessThan(1200);
            LockSupport.parkNanos(Duration.ofMillis(50).toNanos());
        }
    }

    String get(String route) throws IOException {
        return send("GET " + address.getPath() + route, "Host: " + address.getAuthority());
    }

    /** The whole response, as it came. */
    String send(String start, String headers) throws IOException {
        try (Socket socket = new Socket(address.getHost(), address.getPort())) {
            socket.setSoTimeout(60_000);
            socket.getOutputStream()
                    .write((start + " HTTP/1.1\r\n" + headers + "\r\nConnection: close\r\n\r\n").getBytes(UTF_8));
            return new String(socket.getInputStream().readAllBytes(), UTF_8);
        }
    }

    @Override
    public void close() {
        process.destroy();
        process.onExit().join();
    }
}
