package pibmo.recall.clients.api;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import pibmo.recall.agent.json.Json;

/**
 * Holds a whole file through which a client runs Recall's hook, where it has no settings file for hooks.
 *
 * @param text has {@link #MARK}, by which disconnecting knows it
 */
public record Plugin(Path file, String text) {
    public static final String MARK = "Written by recall connect";

    /** Takes a script that lies beside a class, and puts the hook's words in the place of its {@code ["recall"]}. */
    public static Plugin ofScript(Path file, Class<?> owner, String resource, List<String> hook) {
        try (InputStream in = requireNonNull(owner.getResourceAsStream(resource))) {
            String words = hook.stream().map(Json::quoted).collect(Collectors.joining(", ", "[", "]"));
            return new Plugin(file, new String(in.readAllBytes(), UTF_8).replace("[\"recall\"]", words));
        } catch (IOException e) {
            throw new UncheckedIOException("the program lacks its own " + resource, e);
        }
    }
}
