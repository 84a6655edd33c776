package pibmo.recall.testing.clients;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import pibmo.recall.agent.sync.ImportReport;
import pibmo.recall.agent.sync.ImportRun;
import pibmo.recall.agent.sync.Listener;
import pibmo.recall.clients.Clients;
import pibmo.recall.testing.Laptop;

/** Makes up exports of web chats, and imports them. Their JSON is written with single quotes. */
public final class Exports {
    private Exports() {}

    /** A conversation of ChatGPT's, last updated at that second. */
    public static String chat(String id, int updated, String current, String... nodes) {
        return "{'id':'" + id + "','title':'Title " + updated + "','update_time':" + (1_767_000_000 + updated)
                + ",'current_node':'" + current + "','mapping':{" + String.join(",", nodes) + "}}";
    }

    /** The digit at the end of its id is its time. */
    public static String node(String id, String parent, String role, String text) {
        return "'" + id + "':{'parent':'" + parent + "','message':{'author':{'role':'" + role
                + "'},'create_time':176700000" + id.charAt(id.length() - 1)
                + ".5,'content':{'content_type':'text','parts':['" + text + "']}}}";
    }

    public static String upload(String id, String file) {
        return node(id, "", "user", "look")
                .replace("'content':", "'metadata':{'attachments':[{'id':'" + file + "'}]},'content':");
    }

    public static String list(String... conversations) {
        return ("[" + String.join(",", conversations) + "]").replace('\'', '"');
    }

    /** Takes names, each followed by its text or its bytes. */
    public static byte[] zip(Object... entries) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ZipOutputStream zip = new ZipOutputStream(bytes)) {
            for (int at = 0; at < entries.length; at += 2) {
                zip.putNextEntry(new ZipEntry((String) entries[at]));
                zip.write(entries[at + 1] instanceof String text ? text.getBytes(UTF_8) : (byte[]) entries[at + 1]);
            }
        }
        return bytes.toByteArray();
    }

    public static ImportReport importChats(Laptop laptop, String... conversations) throws IOException {
        return run(laptop, false, laptop.home.write("conversations.json", list(conversations)));
    }

    public static ImportReport run(Laptop laptop, boolean dryRun, Path... paths) throws IOException {
        laptop.environment.put("TMPDIR", laptop.home.folder().toString());
        ImportRun.Request request = new ImportRun.Request(
                List.of(paths),
                Clients.ALL.stream()
                        .flatMap(client -> client.exportFormat().stream())
                        .toList(),
                dryRun,
                Duration.ZERO);
        return ImportRun.run(laptop.known(), laptop.root, request, new Listener() {});
    }
}
