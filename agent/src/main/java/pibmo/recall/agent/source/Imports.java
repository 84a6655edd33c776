package pibmo.recall.agent.source;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import pibmo.recall.agent.disk.RelativePath;
import pibmo.recall.agent.disk.RunningHash;

/**
 * Names the sources that {@code recall import} fills, one for each client, and the files in them. Like the
 * {@link Journal}, they have no folder to walk, so nothing ever vanishes from them.
 */
public final class Imports {
    /** The folders in such a source. */
    public static final String CONVERSATIONS = "conversations";

    public static final String ATTACHMENTS = "attachments";

    /** The tables of a conversation's rows. */
    public static final String CONVERSATION = "conversation";

    public static final String MESSAGE = "message";

    /** No source of the user's can start like this. */
    private static final String PREFIX = "_import-";

    private static final Pattern PLAIN_ID = Pattern.compile("[A-Za-z0-9][A-Za-z0-9_-]{0,99}");

    private Imports() {}

    public static String nameOf(String client) {
        return PREFIX + client;
    }

    /** Nothing unless the source is one of these. */
    public static Optional<String> clientOf(String source) {
        return source.startsWith(PREFIX) ? Optional.of(source.substring(PREFIX.length())) : Optional.empty();
    }

    /** Takes the export's path, which the ledger has in the place of a source's folder. */
    public static Source sourceOf(String client, Path export) {
        SourceLayout none = new SourceLayout(client, List.of(), "", List.of(), List.of(), List.of(), path -> path);
        return new Source(nameOf(client), client, export, none, false);
    }

    /** Those that have a folder in a machine's {@code raw/}. A folder that cannot be listed has none. */
    public static List<Source> sourcesIn(Path raw) {
        return Stream.ofNullable(raw.toFile().list())
                .flatMap(Stream::of)
                .flatMap(name -> clientOf(name).stream())
                .map(client -> sourceOf(client, raw))
                .toList();
    }

    public static RelativePath conversationPath(String id) {
        return new RelativePath(CONVERSATIONS + "/" + plain(id) + ".jsonl");
    }

    /** A file that no conversation names lies beside the conversations' folders. */
    public static RelativePath attachmentPath(Optional<String> conversation, String name) {
        return new RelativePath(
                ATTACHMENTS + "/" + conversation.map(id -> plain(id) + "/").orElse("") + name);
    }

    private static String plain(String id) {
        return PLAIN_ID.matcher(id).matches() ? id : RunningHash.digits(id.getBytes(UTF_8), 32);
    }
}
