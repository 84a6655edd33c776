package pibmo.recall.history.store;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.LongPredicate;
import org.apache.lucene.index.Term;
import pibmo.recall.transcript.Mark;

/**
 * Holds what a run of one file's records gave for one agent of one conversation. It depends on that file alone.
 *
 * @param offset of its first record, and {@code number} that record's place among what starts there
 */
public record Chunk(
        String client,
        String session,
        Speaker speaker,
        long file,
        long offset,
        int number,
        Facts facts,
        List<Occurrence> turns) {
    /**
     * Whose records they are.
     *
     * @param agent the subagent, or empty
     * @param own whether they are the conversation's own, rather than a subagent's or a fork's copy
     * @param settled whether they stay as they are when the file grows
     */
    public record Speaker(String agent, boolean own, boolean settled) {}

    public long conversation() {
        return ConversationRow.keyOf(client, session);
    }

    public static String lastNameOf(String path) {
        return path.substring(path.lastIndexOf('/') + 1);
    }

    Set<Term> tags() {
        Set<Term> tags =
                new HashSet<>(List.of(Tag.CLIENT.of(client), Tag.CHUNK_OF.of(conversation()), Tag.CHUNK_IN.of(file)));
        if (!speaker.settled) {
            tags.add(Tag.TAIL_IN.of(file));
        }
        for (Occurrence turn : turns) {
            turn.files().forEach(touched -> tags.add(Tag.TOUCHES.of(lastNameOf(touched.path()))));
            if (!turn.secrets().isEmpty()) {
                tags.add(Tag.HAS_SECRET.term());
            }
            if (turn.has(Mark.UNKNOWN_WRAPPER)) {
                tags.add(Tag.HAS_UNKNOWN_WRAPPER.term());
            }
            if (turn.isPlacedPrompt()) {
                tags.add(Tag.PROMPT_AT.of(turn.anchor()));
            }
        }
        return tags;
    }

    byte[] bytes() {
        Output out = new Output()
                .text(client)
                .text(session)
                .text(speaker.agent)
                .flag(speaker.own)
                .flag(speaker.settled)
                .hash(file)
                .number(offset)
                .number(number);
        facts.write(out);
        long firstTime = turns.isEmpty() ? 0 : turns.get(0).time();
        return out.number(firstTime)
                .list(turns, (each, turn) -> turn.write(each, offset, firstTime))
                .done();
    }

    /** With only the turns whose hashes are wanted. */
    static Chunk from(byte[] bytes, LongPredicate hashes) {
        Input in = new Input(bytes);
        String client = in.text();
        String session = in.text();
        Speaker speaker = new Speaker(in.text(), in.flag(), in.flag());
        long file = in.hash();
        long offset = in.number();
        return new Chunk(
                client,
                session,
                speaker,
                file,
                offset,
                in.count(),
                Facts.from(in),
                Occurrence.listFrom(in, offset, hashes));
    }
}
