package pibmo.recall.agent.sync;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.StreamWriteFeature;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.CoderResult;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import pibmo.recall.agent.source.LiveDatabase;

/**
 * Writes a database's row as a JSON object from which every value can be had again. A text is a string, a BLOB that is
 * UTF-8 is {@code {"blob":"…"}}, and any other bytes are {@code {"base64":"…"}}.
 */
record RowJson(Map<String, @Nullable Object> columns) implements ExtractWriter.Row {
    private static final JsonFactory JSON = JsonFactory.builder()
            .disable(StreamWriteFeature.AUTO_CLOSE_TARGET, StreamWriteFeature.FLUSH_PASSED_TO_STREAM)
            .build();

    @Override
    public void writeTo(OutputStream out) throws IOException {
        try (JsonGenerator json = JSON.createGenerator(out)) {
            json.writeStartObject();
            for (Map.Entry<String, @Nullable Object> column : columns.entrySet()) {
                json.writeFieldName(column.getKey());
                if (column.getValue() instanceof LiveDatabase.Bytes bytes) {
                    write(bytes, json);
                } else {
                    json.writeObject(column.getValue());
                }
            }
            json.writeEndObject();
        }
    }

    private static void write(LiveDatabase.Bytes value, JsonGenerator json) throws IOException {
        byte[] bytes = value.value().array();
        boolean isUtf8 = isUtf8(bytes);
        if (isUtf8 && value.isText()) {
            json.writeUTF8String(bytes, 0, bytes.length);
            return;
        }
        json.writeStartObject();
        json.writeFieldName(isUtf8 ? "blob" : "base64");
        if (isUtf8) {
            json.writeUTF8String(bytes, 0, bytes.length);
        } else {
            json.writeBinary(bytes);
        }
        json.writeEndObject();
    }

    /** Decodes piece by piece, since one value can have hundreds of megabytes. */
    private static boolean isUtf8(byte[] bytes) {
        CharsetDecoder decoder = UTF_8.newDecoder();
        ByteBuffer in = ByteBuffer.wrap(bytes);
        CharBuffer piece = CharBuffer.allocate(Math.min(bytes.length + 2, 4096));
        CoderResult result = CoderResult.OVERFLOW;
        while (result.isOverflow()) {
            result = decoder.decode(in, piece.clear(), true);
        }
        return !result.isError();
    }
}
