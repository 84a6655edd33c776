package pibmo.recall.agent.ledger;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.nio.ByteBuffer;
import java.util.HexFormat;
import java.util.zip.CRC32;

/**
 * Adds and checks the CRC-32 that ends each ledger line, without which a flipped bit could pass for another length or
 * action.
 */
final class LineChecksum {
    private static final String FIELD = ",\"crc32\":\"";
    private static final int ENDING = ending(new byte[0], 0).length();

    private LineChecksum() {}

    /** Takes a JSON object with its newline, and returns the same with the checksum as its last field. */
    static byte[] addTo(byte[] line) {
        int fields = line.length - "}\n".length();
        byte[] ending = (ending(line, fields) + "\n").getBytes(US_ASCII);
        return ByteBuffer.allocate(fields + ending.length)
                .put(line, 0, fields)
                .put(ending)
                .array();
    }

    /** Takes a line without its newline. */
    static boolean holds(byte[] line) {
        int fields = line.length - ENDING;
        return fields > 0 && new String(line, fields, ENDING, US_ASCII).equals(ending(line, fields));
    }

    /** Tells a line that was damaged after it was written from one that was never finished. */
    static boolean looksWhole(byte[] line) {
        int fields = line.length - ENDING;
        String end = fields > 0 ? new String(line, fields, ENDING, US_ASCII) : "";
        return end.startsWith(FIELD) || end.endsWith("\"}");
    }

    private static String ending(byte[] line, int fields) {
        CRC32 checksum = new CRC32();
        checksum.update(line, 0, fields);
        return FIELD + HexFormat.of().toHexDigits((int) checksum.getValue()) + "\"}";
    }
}
