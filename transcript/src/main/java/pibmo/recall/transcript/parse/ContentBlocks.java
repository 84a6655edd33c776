package pibmo.recall.transcript.parse;

import pibmo.recall.transcript.Role;
import pibmo.recall.transcript.Turn;

/** Reads the content blocks of the Messages API, which many clients store as they are. */
public final class ContentBlocks {
    private ContentBlocks() {}

    /** The turn of any block but a text, whose speaker only its client can tell. It is empty for an unknown kind. */
    public static Turn turnOf(JsonValue block) {
        return switch (block.text("type")) {
            case "thinking" -> Turn.of(Role.THINKING, "", block.text("thinking"));
            case "tool_use" -> ToolCalls.of(block.text("id"), block.text("name"), block.get("input"));
            case "tool_result" ->
                Attachments.addTo(
                                Turn.of(
                                        Role.TOOL_OUTPUT,
                                        block.text("tool_use_id"),
                                        block.get("content").prose()),
                                block.get("content"))
                        .failing(block.get("is_error").isTrue());
            case "image" -> Turn.injected("attachment", "[image]");
            default -> Turn.of(Role.NOTE, "", "");
        };
    }

    /** Whether a block is a text, or a message's whole content is. */
    public static boolean isText(JsonValue block) {
        return block.isText() || block.text("type").equals("text");
    }
}
