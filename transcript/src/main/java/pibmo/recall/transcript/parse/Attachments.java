package pibmo.recall.transcript.parse;

import pibmo.recall.transcript.Turn;

/** Leaves a placeholder for each picture or file among a message's blocks. */
public final class Attachments {
    private Attachments() {}

    /** The turn's hash stays that of its words, which is all that its other copies have. */
    public static Turn addTo(Turn turn, JsonValue blocks) {
        StringBuilder placeholders = new StringBuilder();
        for (JsonValue block : blocks.items()) {
            String kind = kindOf(block);
            // Some clients leave one of their own in the words.
            if (!kind.isEmpty() && !(kind.equals("image") && turn.text().contains("[Image #"))) {
                placeholders.append("\n[").append(kind).append(']');
            }
        }
        return placeholders.isEmpty() ? turn : turn.showing(turn.text() + placeholders);
    }

    private static String kindOf(JsonValue block) {
        JsonValue data = block.first("inlineData", "fileData");
        if (data.exists()) {
            return data.text("mimeType").startsWith("image/") ? "image" : "attachment";
        }
        return switch (block.text("type")) {
            case "image", "input_image", "local_image" -> "image";
            case "document", "input_file", "audio", "input_audio" -> "attachment";
            default -> "";
        };
    }
}
