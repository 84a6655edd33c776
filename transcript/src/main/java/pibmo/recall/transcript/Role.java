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
    NOTE,
    /** A name for the conversation. It can be found, but is never shown as a turn. */
    TITLE;

    public String id() {
        return name().toLowerCase(Locale.ROOT);
    }

    public String words() {
        return id().replace('_', ' ');
    }

    /** Whether it is content, which search finds as a turn. */
    public boolean isSearched() {
        return this != THINKING && this != NOTE && this != TITLE;
    }

    /** Whether it is part of the dialogue, rather than of the tools' work. */
    public boolean isSpoken() {
        return this == USER || this == ASSISTANT || this == MEMORY || this == TITLE;
    }
}
