package pibmo.recall.clients.api;

import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import pibmo.recall.agent.json.Json;
import pibmo.recall.agent.json.JsonException;
import pibmo.recall.agent.json.JsonObject;

/**
 * Holds a few made-up files of a client's folder, on which commands can be tried. A client provides them as
 * {@code sample-home.json} beside its class.
 *
 * @param conversation the id of the conversation in {@code transcript}, in which "roundToCents fails" is said
 * @param others files that are not transcripts
 */
public record SampleHome(Client client, String conversation, SampleFile transcript, List<SampleFile> others) {
    /** Holds a file's text, and its path from the client's folder. */
    public record SampleFile(String path, String text) {}

    /** Reads a client's sample, if it has one. */
    public static Optional<SampleHome> of(Client client) throws IOException {
        try (InputStream in = client.getClass().getResourceAsStream("sample-home.json")) {
            if (in == null) {
                return Optional.empty();
            }
            JsonObject json = Json.parse(in.readAllBytes());
            List<SampleFile> files = new ArrayList<>();
            for (JsonObject file : json.objects("files")) {
                files.add(new SampleFile(file.text("path"), file.text("text")));
            }
            // The transcript comes first.
            return Optional.of(
                    new SampleHome(client, json.text("conversation"), files.get(0), files.subList(1, files.size())));
        } catch (JsonException e) {
            throw new IOException("the sample home of " + client.id() + " cannot be read", e);
        }
    }
}
