package pibmo.recall.transcript;

import java.util.Locale;

/** Says where a turn came from. The lower-case names are JSON values. */
public enum Role {
    USER,
    ASSISTANT,
    TOOL_CALL,
    TOOL_OUTPUT,
    MEMORY,
    THINKING,
    /** The client's own remark, such as a compaction or an interruption. */
    NOTE;

    public String id() {
        return name().toLowerCase(Locale.ROOT);
    }

    public String words() {
        return id().replace('_', ' ');
    }

    public boolean isSearched() {
        return this != THINKING && this != NOTE;
    }
}
