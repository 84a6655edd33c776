package pibmo.recall.history.indexing;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.LongConsumer;
import pibmo.recall.agent.disk.RunningHash;
import pibmo.recall.clients.api.FileRole;
import pibmo.recall.history.files.Membership;
import pibmo.recall.history.store.Chunk;
import pibmo.recall.history.store.ConversationRow;
import pibmo.recall.history.store.Facts;
import pibmo.recall.history.store.IndexedFile;
import pibmo.recall.history.store.ModelRequest;
import pibmo.recall.history.store.Occurrence;
import pibmo.recall.transcript.Event;
import pibmo.recall.transcript.FileChange;
import pibmo.recall.transcript.Mark;
import pibmo.recall.transcript.ParsedRecord;
import pibmo.recall.transcript.Parser;
import pibmo.recall.transcript.Recalled;
import pibmo.recall.transcript.Role;
import pibmo.recall.transcript.SessionInfo;
import pibmo.recall.transcript.Turn;
import pibmo.recall.transcript.Usage;
import pibmo.recall.transcript.secrets.Secrets;

/** Turns one file's records into chunks and texts. */
final class ChunkMaker implements Parser.Sink {
    private static final int MOST_TURNS = 1024;

    private static final class Draft {
        final Chunk.Speaker speaker;
        final long conversation;
        final long offset;
        final int number;
        final List<Occurrence> turns = new ArrayList<>();
        final Map<Long, ModelRequest> requests = new LinkedHashMap<>();
        Facts facts = Facts.NONE;

        Draft(Chunk.Speaker speaker, long conversation, long offset, int number) {
            this.speaker = speaker;
            this.conversation = conversation;
            this.offset = offset;
            this.number = number;
        }
    }

    private final Round round;
    private final IndexedFile file;
    private final boolean speaksForItself;
    private final LongConsumer reached;
    private final Map<String, Draft> drafts = new HashMap<>();
    private long offset = -1;
    private int number;
    private int lastCall;
    private int lastSettledCall;
    private boolean expected;
    private boolean spoke;

    /** Goes on from an earlier reading, and tells {@code reached} each record's offset. */
    ChunkMaker(Round round, IndexedFile file, FileRole role, IndexedFile.Reading from, LongConsumer reached) {
        this.round = round;
        this.file = file;
        this.reached = reached;
        speaksForItself = role.holds() != FileRole.Holds.PROMPTS && role.holds() != FileRole.Holds.SAVED_OUTPUT;
        lastCall = from.lastCall();
        lastSettledCall = lastCall;
        expected = from.expected();
        spoke = from.spoke();
    }

    @Override
    public boolean accept(ParsedRecord record) {
        number = record.offset() == offset ? number + 1 : 0;
        offset = record.offset();
        reached.accept(offset);
        // Half a line is no sign of a new format.
        expected |= record.substantial() && (record.settled() || offset == 0);
        SessionInfo info = record.session();
        List<Event> events = record.events();
        if (events.size() > 1 || info.moved() || info.record() != 0 || info.titleRank() != SessionInfo.TitleRank.NONE) {
            Draft draft = draftFor(info, record.settled());
            draft.facts = draft.facts.then(
                    Facts.of(info, record.turns(), draft.facts.prompt().isEmpty()));
            for (int at = 1; at < events.size(); at++) {
                if (events.get(at) instanceof Turn turn && !turn.marks().contains(Mark.SECOND_COPY)) {
                    add(draft, record, turn, filesAfter(events, at, info.cwd()));
                } else if (events.get(at) instanceof Usage usage) {
                    ModelRequest request = ModelRequest.of(file.origin().client(), usage, timeOf(record));
                    draft.requests.merge(request.key(), request, ModelRequest::with);
                }
            }
        }
        lastSettledCall = record.settled() ? lastCall : lastSettledCall;
        return true;
    }

    /** Adds the chunks that are still open, and says what the reading has left. */
    IndexedFile.Reading finish(Parser.Checkpoint checkpoint, String trouble, Optional<Membership> member) {
        drafts.forEach(this::close);
        return new IndexedFile.Reading(
                file.content().length(), checkpoint, lastSettledCall, trouble, member, expected, spoke);
    }

    private Draft draftFor(SessionInfo info, boolean settled) {
        Chunk.Speaker speaker = new Chunk.Speaker(
                info.agent(),
                speaksForItself && info.agent().isEmpty() && !info.forkedFrom().equals(info.session()),
                settled);
        Draft draft = drafts.get(info.session());
        if (draft == null || !draft.speaker.equals(speaker) || draft.turns.size() >= MOST_TURNS) {
            if (draft != null) {
                close(info.session(), draft);
            }
            draft = new Draft(speaker, ConversationRow.keyOf(file.origin().client(), info.session()), offset, number);
            drafts.put(info.session(), draft);
        }
        return draft;
    }

    private void close(String session, Draft draft) {
        round.add(
                new Chunk(
                        file.origin().client(),
                        session,
                        draft.speaker,
                        file.key(),
                        draft.offset,
                        draft.number,
                        draft.facts.masked(),
                        draft.turns),
                List.copyOf(draft.requests.values()));
    }

    /** The record's own time, or else its file's. */
    private long timeOf(ParsedRecord record) {
        // A settled record is read only once, so its time must not depend on how long the file was then.
        long mtime = record.settled() ? file.origin().firstModified() : file.modified();
        return record.session().time() == 0 ? mtime : record.session().time();
    }

    private void add(Draft draft, ParsedRecord record, Turn turn, List<FileChange> files) {
        String text = turn.text();
        List<Secrets.Found> secrets = Secrets.find(text);
        Occurrence occurrence = new Occurrence(
                turn.hash(),
                turn.role(),
                text.hashCode(),
                text.length(),
                offset,
                ++number,
                timeOf(record),
                record.session().time() != 0,
                turn.copyWindow(),
                Long.hashCode(turn.call()),
                callBefore(turn),
                turn.tool(),
                turn.marks(),
                turn.anchor(),
                files,
                secrets.isEmpty() ? List.of() : fingerprints(text, secrets));
        draft.turns.add(occurrence);
        spoke |= turn.role() != Role.TITLE && !Turn.isNotice(turn.marks());
        if (turn.role() == Role.TOOL_CALL) {
            lastCall = Long.hashCode(turn.call() == 0 ? turn.hash() : turn.call());
        }
        if ((turn.role().isSearched() || turn.role() == Role.TITLE)
                && !Recalled.is(turn.role(), text)
                && round.claimText(draft.conversation, occurrence)) {
            round.addText(file.origin().client(), draft.conversation, occurrence, Secrets.mask(text, secrets));
        }
    }

    /** Tells equal outputs of different calls apart. */
    private int callBefore(Turn turn) {
        if (turn.role() != Role.TOOL_OUTPUT
                || turn.copyWindow() == Turn.ANY_TIME
                || !turn.tool().isEmpty()) {
            return 0;
        }
        return turn.call() == 0 ? lastCall : Long.hashCode(turn.call());
    }

    private static List<FileChange> filesAfter(List<Event> events, int turn, String cwd) {
        List<FileChange> files = new ArrayList<>(0);
        for (int at = turn + 1; at < events.size() && events.get(at) instanceof FileChange change; at++) {
            boolean relative = !change.path().startsWith("/") && !change.path().startsWith("~") && !cwd.isEmpty();
            String path = change.path().startsWith("./") ? change.path().substring(2) : change.path();
            files.add(new FileChange(Secrets.mask(relative ? cwd + "/" + path : path), change.edited()));
        }
        return files;
    }

    private static List<Occurrence.Secret> fingerprints(String text, List<Secrets.Found> secrets) {
        return secrets.stream()
                .map(one -> new Occurrence.Secret(
                        one.kind(),
                        one.name(),
                        RunningHash.digits(
                                text.substring(one.start(), one.end()).getBytes(UTF_8), 12)))
                .distinct()
                .toList();
    }
}
