package pibmo.recall.history.restore;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import pibmo.recall.agent.disk.Disk;
import pibmo.recall.agent.disk.DiskException;
import pibmo.recall.agent.disk.OpenFile;
import pibmo.recall.history.kept.KeptFile;
import pibmo.recall.history.kept.Part;
import pibmo.recall.transcript.Format;
import pibmo.recall.transcript.Heading;

/** Gemini deletes a chat whose {@code lastUpdated} is old, whatever its mtime. This gives a chat a new one. */
final class GeminiTimestamp {
    private static final DateTimeFormatter AS_GEMINI_WRITES = DateTimeFormatter.ofPattern(
                    "uuuu-MM-dd'T'HH:mm:ss.SSS'Z'", Locale.ROOT)
            .withZone(ZoneOffset.UTC);

    private GeminiTimestamp() {}

    static boolean isNeededBy(KeptFile file) {
        return file.format().equals(Optional.of(Format.GEMINI))
                && Bundles.partOf(file).filter(Part::main).isPresent();
    }

    /** A log gets one more line, which a sync takes for an append. The older single document has to be changed. */
    static void give(OpenFile draft, boolean isLog, Instant now) throws IOException {
        String time = "\"" + AS_GEMINI_WRITES.format(now) + "\"";
        long size = draft.size();
        if (isLog) {
            ByteBuffer last = ByteBuffer.allocate(1);
            String newline = draft.fill(last, size - 1) && last.get(0) == '\n' ? "" : "\n";
            draft.write(UTF_8.encode(newline + "{\"$set\":{\"lastUpdated\":" + time + "}}\n"), size);
            return;
        }
        byte[] document = Disk.readAll(draft.path());
        try (JsonParser parser = new JsonFactory().createParser(document)) {
            parser.nextToken();
            for (String name = parser.nextFieldName(); name != null; name = parser.nextFieldName()) {
                if (parser.nextToken() == JsonToken.VALUE_STRING && name.equals("lastUpdated")) {
                    int start = (int) parser.currentTokenLocation().getByteOffset();
                    parser.finishToken();
                    int end = (int) parser.currentLocation().getByteOffset();
                    draft.cutTo(start);
                    draft.write(UTF_8.encode(time), start);
                    draft.write(ByteBuffer.wrap(document, end, document.length - end), start + time.length());
                    return;
                }
                parser.skipChildren();
            }
        } catch (JsonProcessingException damaged) {
            // It goes back as it is.
        }
    }

    /** The chats beside one that share the start of its id, and in which nothing was said. */
    static List<Path> emptyTwinsOf(Path chat) throws DiskException {
        String end = String.valueOf(chat.getFileName()).replaceFirst("(?s).*(-[^-]*)\\.jsonl?", "$1.json");
        return Disk.listIfFolder(Disk.parentOf(chat)).stream()
                .filter(other -> !other.equals(chat)
                        && String.valueOf(other.getFileName()).contains(end)
                        && isEmpty(other))
                .toList();
    }

    private static boolean isEmpty(Path chat) {
        try (InputStream in = Files.newInputStream(chat)) {
            return !Heading.read(Format.GEMINI, "tmp/project/chats/" + chat.getFileName(), in)
                    .spoken();
        } catch (IOException e) {
            return false;
        }
    }
}
