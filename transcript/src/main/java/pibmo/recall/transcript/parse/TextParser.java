package pibmo.recall.transcript.parse;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.channels.Channels;
import java.nio.channels.SeekableByteChannel;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import pibmo.recall.transcript.ParsedRecord;
import pibmo.recall.transcript.Parser;
import pibmo.recall.transcript.Role;
import pibmo.recall.transcript.SessionInfo;
import pibmo.recall.transcript.Text;
import pibmo.recall.transcript.Turn;

/**
 * Parses plain text, in pieces that end with a line, so that a file of any size can be read.
 *
 * @param start gives the state before the first piece
 */
public record TextParser(Supplier<ParseState> start, PieceReader reader) implements Parser {
    private static final int PIECE = 1024 * 1024;
    private static final int LONGEST_LINE = PIECE / 16;

    /** Gives a piece's turn if it makes one, and notes in the state what it says of the conversation. */
    @FunctionalInterface
    public interface PieceReader {
        Optional<Turn> read(String text, ParseState state);
    }

    /** For a file that an agent keeps its notes in, which is a conversation of its own, titled by its name. */
    public static TextParser ofMemory(String path) {
        return new TextParser(() -> new ParseState(idFor(path, "memory"), ""), (text, state) -> {
            state.titled(path.substring(path.lastIndexOf('/') + 1), SessionInfo.TitleRank.CHOSEN);
            return Optional.of(Turn.of(Role.MEMORY, "", text));
        });
    }

    /** Makes up an id for a file that belongs to no conversation. */
    public static String idFor(String path, String kind) {
        return HexFormat.of().toHexDigits(Text.hash("", path)) + "-" + kind;
    }

    @Override
    public Checkpoint parse(SeekableByteChannel file, Checkpoint from, Sink sink) throws IOException {
        ParseState state = start.get();
        boolean goOn = true;
        for (long offset = from.offset(); goOn && offset < file.size(); ) {
            byte[] piece = Channels.newInputStream(file.position(offset))
                    .readNBytes((int) Math.min(PIECE, file.size() - offset));
            int end = piece.length;
            while (piece.length == PIECE && end > PIECE - LONGEST_LINE && piece[end - 1] != '\n') {
                end--;
            }
            Optional<Turn> turn = reader.read(new String(piece, 0, end, UTF_8).replace("\uFEFF", ""), state)
                    .filter(found -> !found.text().isEmpty());
            SessionInfo info = state.endRecord();
            goOn = sink.accept(new ParsedRecord(
                            offset, turn.isPresent() ? List.of(info, turn.get()) : List.of(info), true, false))
                    && end > 0;
            offset += end;
        }
        return Checkpoint.START;
    }
}
