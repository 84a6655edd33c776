package pibmo.recall.transcript;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.github.luben.zstd.ZstdIOException;
import com.github.luben.zstd.ZstdInputStreamNoFinalizer;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.PushbackInputStream;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** Reads one file as a stream of records, each with its turns. No content makes it fail. */
public final class TranscriptReader {
    private static final int TEXT_PIECE = 1024 * 1024;
    private static final Pattern UUID = Pattern.compile("[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}");

    /**
     * A record.
     *
     * @param offset from which a reading gives it again
     * @param substantial whether it should have had a turn, unlike a header or a counter
     */
    public record Row(long offset, Setting.Facts facts, List<Turn> turns, boolean substantial) {}

    /** Hears each record, and tells whether to go on. */
    @FunctionalInterface
    public interface Sink {
        boolean accept(Row row);
    }

    private final Format format;
    private final String path;
    private final Setting setting;
    private final Dialect dialect;

    /** Takes the file's path in its source, and a new setting or the one that an earlier reading left. */
    public TranscriptReader(Format format, String path, Setting setting) {
        this.format = format;
        this.path = path;
        this.setting = setting;
        this.dialect = switch (format) {
            case CLAUDE -> new ClaudeDialect();
            case CODEX -> new CodexDialect();
            case ANTIGRAVITY, ANTIGRAVITY_FULL -> new AntigravityDialect();
            case PROMPTS -> new PromptsDialect();
            default -> new GeminiDialect();
        };
        if (setting.session.isEmpty()) {
            guessFromPath(format, path, setting);
        }
    }

    /** Takes the file from its start. Returns the offset from which to go on once it has grown. */
    public long read(InputStream file, long offset, Sink sink) throws IOException {
        if (path.endsWith(".zst")) {
            return readCompressed(file, offset, sink);
        }
        file.skipNBytes(offset);
        if (format == Format.MEMORY || format == Format.TOOL_RESULT || format == Format.PROJECT_ROOT) {
            text(file, offset, sink);
            return 0;
        }
        if (path.endsWith(".json") || path.contains(".json.unreadable")) {
            if (!Documents.read(file, record -> emit(record, 0, sink))) {
                emit(Node.NOTHING, 0, sink);
            }
            return 0;
        }
        return lines(file, offset, sink);
    }

    /** The file's bytes as they were before its client compressed it, if it did. */
    public static InputStream plain(String path, InputStream file) throws IOException {
        return path.endsWith(".zst") ? new ZstdInputStreamNoFinalizer(file) : file;
    }

    private long readCompressed(InputStream file, long offset, Sink sink) throws IOException {
        try (InputStream plain = plain(path, file)) {
            plain.skipNBytes(offset);
            lines(plain, offset, sink);
        } catch (ZstdIOException | EOFException damaged) {
            // What came before the damage has been read.
        }
        return 0;
    }

    private long lines(InputStream in, long offset, Sink sink) throws IOException {
        Lines lines = new Lines(in, offset);
        for (Optional<List<Node>> line = lines.next(); line.isPresent(); line = lines.next()) {
            for (Node record : line.get().isEmpty() ? List.of(Node.NOTHING) : line.get()) {
                if (!emit(record, lines.lineOffset(), sink)) {
                    return lines.lineOffset();
                }
            }
        }
        return lines.resumeOffset();
    }

    private boolean emit(Node record, long offset, Sink sink) {
        List<Turn> turns = new ArrayList<>();
        dialect.read(record, setting, turns);
        turns.removeIf(turn -> turn.text().isEmpty() && !turn.failed());
        // A subagent's prompt is its parent's doing, not the user's.
        turns.replaceAll(turn -> turn.role() == Role.USER && !setting.agent.isEmpty() ? turn.as(Role.TOOL_CALL) : turn);
        return sink.accept(new Row(
                offset,
                setting.endRecord(),
                turns,
                !turns.isEmpty() || !record.exists() || !dialect.isBookkeeping(record)));
    }

    /** In pieces that end with a line, so that a file of any size can be read. */
    private void text(InputStream file, long start, Sink sink) throws IOException {
        PushbackInputStream in = new PushbackInputStream(file, TEXT_PIECE / 16);
        long offset = start;
        for (byte[] piece = in.readNBytes(TEXT_PIECE); piece.length > 0; piece = in.readNBytes(TEXT_PIECE)) {
            int end = piece.length;
            while (piece.length == TEXT_PIECE && end > TEXT_PIECE - TEXT_PIECE / 16 && piece[end - 1] != '\n') {
                end--;
            }
            in.unread(piece, end, piece.length - end);
            if (format == Format.MEMORY) {
                setting.titled(path.substring(path.lastIndexOf('/') + 1), Setting.TitleRank.CHOSEN);
            }
            Turn turn = Turn.of(
                    format == Format.TOOL_RESULT ? Role.TOOL_OUTPUT : Role.MEMORY,
                    "",
                    new String(piece, 0, end, UTF_8).replace("\uFEFF", ""));
            if (!sink.accept(new Row(
                    offset,
                    setting.endRecord(),
                    turn.text().isEmpty()
                            ? List.of()
                            : List.of(
                                    format == Format.TOOL_RESULT
                                            ? turn.calling(Turn.SAVED, List.of(), Map.of())
                                            : turn),
                    true))) {
                return;
            }
            offset += end;
        }
    }

    /** For records that name no conversation. */
    static void guessFromPath(Format format, String path, Setting setting) {
        List<String> names = List.of(Format.inClientFolder(path).split("/", -1));
        String name = names.get(names.size() - 1);
        String stem = name.replaceFirst("(?s)\\..*", "");
        String own = HexFormat.of().toHexDigits(Text.hash("", path));
        setting.session = Setting.latest(
                switch (format) {
                    case CLAUDE, TOOL_RESULT -> names.size() > 3 ? names.get(2) : stem;
                    case CODEX ->
                        UUID.matcher(name)
                                .results()
                                .findFirst()
                                .map(MatchResult::group)
                                .orElse(stem);
                    case GEMINI -> names.size() > 4 ? names.get(3) : stem;
                    case ANTIGRAVITY, ANTIGRAVITY_FULL -> names.get(2);
                    case CHECKPOINT -> own + "-checkpoint";
                    default -> own + "-memory";
                },
                own);
        boolean isSubagent =
                (format == Format.GEMINI && names.size() > 4) || (format == Format.CLAUDE && name.startsWith("agent-"));
        setting.agent = isSubagent ? Setting.latest(stem, "subagent") : "";
    }
}
