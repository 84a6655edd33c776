package pibmo.recall.agent.imports;

import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/**
 * Cuts a JSON list of any size into its objects, one at a time. It follows only brackets and quotes, so that each object
 * keeps its own bytes, and one that is not valid costs only itself. Line breaks and indentation are dropped.
 */
public final class ConversationReader implements Closeable {
    /** Comparing a text holds it in memory, at two bytes a character. */
    static final int LONGEST_TEXT = 32 * 1024 * 1024;

    private static final long LARGEST = 1024L * 1024 * 1024;
    private static final int DEEPEST = 200;
    private static final String REMOVE_IT = "Remove that conversation from the file, and import it again";

    private final InputStream in;
    private final List<ExportFormat> formats;
    private final Spool spool;
    private final byte[] buffer = new byte[64 * 1024];
    private int at;
    private int end;
    private long before;
    private boolean begun;
    private boolean inList;

    // These hold for one object.
    private int depth;
    private boolean inText;
    private boolean escaped;
    private boolean inIndentation;
    private long textStart;
    private long longestText;

    ConversationReader(InputStream in, List<ExportFormat> formats, Path temporary) {
        this.in = in;
        this.formats = formats;
        this.spool = new Spool(temporary);
    }

    /** Goes to the next object, and tells whether there is one. After an error, the rest of the file cannot be read. */
    public boolean advance() throws IOException {
        spool.close();
        if (!findObject()) {
            return false;
        }
        longestText = 0;
        do {
            if (!hasByte()) {
                throw endsEarly();
            }
            copyFromBuffer();
            if (spool.size() > LARGEST) {
                throw BadExport.overLimit("a conversation in it is larger than 1 GiB", REMOVE_IT);
            }
        } while (depth > 0);
        return true;
    }

    /** The object that was reached, until the next. Nothing if it is no client's conversation. */
    public Optional<ExportedConversation> conversation() throws IOException {
        if (longestText > LONGEST_TEXT) {
            throw BadExport.overLimit(
                    "it has a text of more than 32 MiB", "Shorten that text, and import the file again");
        }
        return ExportedConversation.in(spool, formats);
    }

    /** How many of the file's bytes have been read. */
    public long position() {
        return before + at;
    }

    @Override
    public void close() throws IOException {
        try (in) {
            spool.close();
        }
    }

    /** Objects without a list around them count too. */
    private boolean findObject() throws IOException {
        for (; hasByte(); at++) {
            int next = buffer[at] & 0xFF;
            if (next == '{') {
                begun = true;
                return true;
            }
            if (next == (inList ? ']' : '[')) {
                begun = true;
                inList = !inList;
            } else if (next != ',' && !isSpace(next) && !isOfByteOrderMark(next)) {
                throw BadExport.damaged(
                        "it is not a JSON list of conversations in UTF-8, from byte " + position() + " on");
            }
        }
        if (inList || !begun) {
            throw endsEarly();
        }
        return false;
    }

    /** Copies up to the end of the object, or of the buffer. */
    private void copyFromBuffer() throws IOException {
        int from = at;
        do {
            byte next = buffer[at];
            if (inText) {
                followText(next);
            } else if (next == '\n' || next == '\r' || (inIndentation && isSpace(next))) {
                spool.append(buffer, from, at - from);
                from = at + 1;
                inIndentation = true;
            } else {
                inIndentation = false;
                followStructure(next);
            }
        } while (++at < end && depth > 0);
        spool.append(buffer, from, at - from);
    }

    private void followText(byte next) {
        if (next == '"' && !escaped) {
            inText = false;
            longestText = Math.max(longestText, position() - textStart);
        }
        escaped = next == '\\' && !escaped;
    }

    private void followStructure(byte next) throws BadExport {
        if (next == '"') {
            inText = true;
            textStart = position();
        } else if (next == '}' || next == ']') {
            depth--;
        } else if ((next == '{' || next == '[') && ++depth > DEEPEST) {
            throw BadExport.overLimit(
                    "its JSON is nested more than " + DEEPEST + " deep at byte " + position(), REMOVE_IT);
        }
    }

    private boolean hasByte() throws IOException {
        if (at == end) {
            before += end;
            at = 0;
            end = in.readNBytes(buffer, 0, buffer.length);
        }
        return at < end;
    }

    private boolean isOfByteOrderMark(int next) {
        return position() < 3 && next == "\u00EF\u00BB\u00BF".charAt((int) position());
    }

    private static boolean isSpace(int next) {
        return next == ' ' || next == '\t' || next == '\n' || next == '\r';
    }

    private BadExport endsEarly() {
        return BadExport.damaged("it is incomplete, and ends after " + position() + " bytes");
    }
}
