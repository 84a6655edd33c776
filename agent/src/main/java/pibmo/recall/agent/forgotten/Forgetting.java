package pibmo.recall.agent.forgotten;

import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import pibmo.recall.agent.disk.RelativePath;
import pibmo.recall.agent.json.JsonException;
import pibmo.recall.agent.json.JsonObject;
import pibmo.recall.agent.ledger.FileId;

/**
 * Holds one request to forget, as the journal has it. It names what it covers, and holds none of the text.
 *
 * @param kind such as "conversation", and {@code name} its ref, id or path
 */
public record Forgetting(
        String id, Instant time, String kind, String name, Texts texts, List<File> files, List<String> prefixes) {
    /**
     * What is taken out of whatever file has it.
     *
     * @param conversations each as "client/id"
     * @param turns each as "client/id/hash"
     * @param folders those of a project
     */
    public record Texts(
            List<String> conversations, List<String> turns, List<String> folders, List<SecretDigest> secrets) {
        public static final Texts NONE = new Texts(List.of(), List.of(), List.of(), List.of());
    }

    /**
     * A stored file that the user may remove.
     *
     * @param whole whether all of it is forgotten, rather than some of its text
     */
    public record File(String machine, FileId file, RelativePath stored, boolean whole) {
        JsonObject toJson() {
            return new JsonObject()
                    .put("machine", machine)
                    .put("source", file.source())
                    .put("path", file.path())
                    .put("stored", stored)
                    .put("whole", whole);
        }
    }

    static Forgetting of(JsonObject json) throws JsonException {
        List<File> files = new ArrayList<>();
        for (JsonObject file : json.objects("files")) {
            files.add(new File(
                    file.text("machine"),
                    new FileId(file.text("source"), new RelativePath(file.text("path"))),
                    new RelativePath(file.text("stored")),
                    file.flag("whole", false)));
        }
        List<SecretDigest> secrets = new ArrayList<>();
        for (JsonObject secret : json.objects("secrets")) {
            secrets.add(SecretDigest.of(secret));
        }
        return new Forgetting(
                json.text("id"),
                json.time("time"),
                json.text("kind"),
                json.text("name"),
                new Texts(json.texts("conversations"), json.texts("turns"), json.texts("folders"), secrets),
                files,
                json.texts("prefixes"));
    }

    public JsonObject toJson() {
        return summary()
                .put("conversations", texts.conversations)
                .put("turns", texts.turns)
                .put("folders", texts.folders)
                .put("secrets", texts.secrets.stream().map(SecretDigest::toJson).toList())
                .put("files", files.stream().map(File::toJson).toList())
                .put("prefixes", prefixes);
    }

    public JsonObject summary() {
        return new JsonObject()
                .put("id", id)
                .put("time", time)
                .put("kind", kind)
                .put("name", name);
    }
}
