package pibmo.recall.agent.stored;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.Optional;
import pibmo.recall.agent.disk.Content;
import pibmo.recall.agent.disk.DiskException;
import pibmo.recall.agent.disk.OpenFile;
import pibmo.recall.agent.disk.RelativePath;
import pibmo.recall.agent.json.Json;
import pibmo.recall.agent.json.JsonException;
import pibmo.recall.agent.json.JsonObject;

/**
 * Says what a packed file holds. It is one JSON line in the file's first frame, which zstd skips.
 *
 * @param base present for a patch
 */
public record PackHeader(Content content, Optional<Base> base) {
    private static final int MAGIC = 0x184D2A50;
    private static final int LARGEST = 4096;

    /** The version that a patch needs: the name of a stored file in the same folder, and how much of it counts. */
    public record Base(String name, long length) {}

    static PackHeader read(OpenFile file, int frameSize) throws DiskException {
        ByteBuffer frame = ByteBuffer.allocate(Math.min(frameSize, LARGEST)).order(ByteOrder.LITTLE_ENDIAN);
        if (frameSize < SeekTable.SKIPPABLE_HEAD || !file.fill(frame, 0) || frame.getInt(0) != MAGIC) {
            throw DiskException.damage(file.path(), "it does not start as a packed file does");
        }
        try {
            JsonObject json = Json.parse(Arrays.copyOfRange(frame.array(), SeekTable.SKIPPABLE_HEAD, frame.limit()));
            Optional<Base> base = json.has("base")
                    ? Optional.of(new Base(new RelativePath(json.text("base")).name(), json.number("base_length")))
                    : Optional.empty();
            if (frame.getInt(Integer.BYTES) != frameSize - SeekTable.SKIPPABLE_HEAD) {
                throw new IllegalArgumentException("it has another size than the table of frames says");
            }
            return new PackHeader(new Content(json.number("length"), json.text("sha256")), base);
        } catch (JsonException | IllegalArgumentException e) {
            throw DiskException.damage(file.path(), "its header is damaged (" + e.getMessage() + ")");
        }
    }

    public Form form() {
        return base.isPresent() ? Form.PATCH : Form.COMPRESSED;
    }

    public JsonObject toJson() {
        JsonObject json = new JsonObject().put("length", content.length()).put("sha256", content.sha256());
        base.ifPresent(other -> json.put("base", other.name()).put("base_length", other.length()));
        return json;
    }

    ByteBuffer toFrame() {
        byte[] line = Json.line(toJson());
        return SeekTable.skippableFrame(MAGIC, line.length).put(line).flip();
    }
}
