package pibmo.recall.history.indexing;

import java.io.IOException;
import java.nio.channels.SeekableByteChannel;
import java.util.Optional;
import java.util.function.LongConsumer;
import pibmo.recall.agent.reader.ArchiveReader;
import pibmo.recall.agent.reader.StoredContent;
import pibmo.recall.clients.api.FileRole;
import pibmo.recall.history.files.ForgettingParser;
import pibmo.recall.history.files.Membership;
import pibmo.recall.history.store.ConversationRow;
import pibmo.recall.history.store.IndexedFile;
import pibmo.recall.history.store.StoreWriter;
import pibmo.recall.history.store.Tag;
import pibmo.recall.transcript.Parser;
import pibmo.recall.transcript.SessionHeader;

/** Takes one file's change into the index. Any number of files can be taken at once. */
record FileIndexer(StoreWriter writer, Round round, ArchiveReader archive) {
    /** Never empty. It changes when a copy of the file does, which is when another try is worth it. */
    static String troubleOf(ArchiveReader archive, IndexedFile file) {
        return "copies: " + archive.stateOf(file.content());
    }

    /** Tells {@code done} of the bytes that it gets through. */
    void take(IndexedFile file, LongConsumer done) {
        FileRole role = file.role();
        touchConversationOf(file);
        if (role.holds() != FileRole.Holds.PROMPTS) {
            round.touchAllIn(file);
        }
        if (file.status().state() == IndexedFile.State.DROPPED) {
            round.removeChunks(file, true);
            writer.delete(Tag.FILE.of(file.key()));
            return;
        }
        IndexedFile taken = file.read(file.unread() == 0 ? file.reading() : read(file, role, done));
        touchConversationOf(taken);
        writer.put(taken);
    }

    /** A damaged copy gives what it can, and is read again from its start once it changes. */
    private IndexedFile.Reading read(IndexedFile file, FileRole role, LongConsumer done) {
        boolean afresh = !file.reading().trouble().isEmpty();
        IndexedFile.Reading from = afresh ? IndexedFile.Reading.NONE : file.reading();
        round.removeChunks(file, afresh);
        long[] reached = {from.checkpoint().offset()};
        LongConsumer progress = offset -> {
            long place = Math.min(offset, file.content().length());
            done.accept(place - reached[0]);
            reached[0] = place;
        };
        ChunkMaker chunks = new ChunkMaker(round, file, role, from, progress);
        // Taken before the reading, so that a repair during it is noticed.
        String trouble = troubleOf(archive, file);
        Optional<StoredContent.Opener> sound = archive.findSound(file.content());
        StoredContent.Opener copy = sound.orElse(() -> archive.open(file.content()));
        Parser.Checkpoint checkpoint = Parser.Checkpoint.START;
        boolean whole = sound.isPresent();
        if (role.isReadable()) {
            try (SeekableByteChannel in = copy.open()) {
                checkpoint = ForgettingParser.of(file.client(), role, archive.forgotten())
                        .parse(in, from.checkpoint(), chunks);
            } catch (IOException e) {
                whole = false;
            }
        }
        progress.accept(file.content().length());
        return chunks.finish(
                checkpoint,
                whole ? "" : trouble,
                Membership.of(role, file.content().length(), () -> headerOf(file, role, copy)));
    }

    private static SessionHeader headerOf(IndexedFile file, FileRole role, StoredContent.Opener copy) {
        try (SeekableByteChannel in = copy.open()) {
            return file.client().header(role, in);
        } catch (IOException e) {
            return file.client().guessHeader(role);
        }
    }

    private void touchConversationOf(IndexedFile file) {
        file.reading()
                .member()
                .ifPresent(member ->
                        round.touch(ConversationRow.keyOf(file.origin().client(), member.conversation())));
    }
}
