package pibmo.recall.history.store;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.lucene.index.Term;
import pibmo.recall.agent.disk.Content;
import pibmo.recall.agent.disk.RelativePath;
import pibmo.recall.agent.reader.StoredContent;
import pibmo.recall.clients.Clients;
import pibmo.recall.clients.api.Client;
import pibmo.recall.clients.api.FileRole;
import pibmo.recall.history.files.Membership;
import pibmo.recall.transcript.Parser;
import pibmo.recall.transcript.Text;

/**
 * Holds what the ledger records of one stored file, and how far it has been indexed.
 *
 * @param modified its mtime when it last grew, in milliseconds
 * @param pending whether the index has yet to take in a change to it
 */
public record IndexedFile(
        Origin origin, StoredContent content, long modified, Status status, Reading reading, boolean pending) {
    /**
     * What never changes.
     *
     * @param kept when the ledger first recorded it, and {@code firstModified} its mtime then
     */
    public record Origin(String client, String source, RelativePath path, long kept, long firstModified) {}

    /** Where its source file stands, as of the ledger's line with this number. */
    public record Status(State state, long sequence) {}

    /** Whether the client has the file. */
    public enum State {
        THERE,
        GONE,
        /** No ledger records it any more, as after its machine got another name. */
        DROPPED
    }

    /**
     * What its last reading left.
     *
     * @param length of the content that was read
     * @param lastCall the id, or else the hash, of the last tool call before the checkpoint
     * @param trouble empty, or the {@link ArchiveReader#stateOf state} of its copies when none was sound
     * @param expected whether a record should have had a turn, and {@code spoke} whether any had
     */
    public record Reading(
            long length,
            Parser.Checkpoint checkpoint,
            int lastCall,
            String trouble,
            Optional<Membership> member,
            boolean expected,
            boolean spoke) {
        public static final Reading NONE =
                new Reading(0, Parser.Checkpoint.START, 0, "", Optional.empty(), false, false);
    }

    public static long keyOf(String machine, RelativePath stored) {
        return Text.hash(machine, stored.text());
    }

    public static Term versionsOf(String machine, String source, RelativePath path) {
        return Tag.VERSION_OF.of(Text.hash(machine + "/" + source, path.text()));
    }

    public long key() {
        return keyOf(content.machine(), content.stored());
    }

    public String machine() {
        return content.machine();
    }

    public Client client() {
        return Clients.indexed(origin.client).orElseThrow();
    }

    public FileRole role() {
        return client().classify(origin.path);
    }

    /** The bytes that indexing it would read. */
    public long unread() {
        if (status.state == State.DROPPED || (reading.length == content.length() && reading.trouble.isEmpty())) {
            return 0;
        }
        return content.length() - (reading.trouble.isEmpty() ? reading.checkpoint.offset() : 0);
    }

    public IndexedFile grown(StoredContent longer, long time) {
        return new IndexedFile(origin, longer, time, status, reading, true);
    }

    public IndexedFile with(Status newer) {
        return new IndexedFile(origin, content, modified, newer, reading, true);
    }

    public IndexedFile read(Reading done) {
        return new IndexedFile(origin, content, modified, status, done, false);
    }

    List<Term> tags() {
        List<Term> tags = new ArrayList<>(List.of(
                Tag.FILE.of(key()),
                Tag.CLIENT.of(origin.client),
                Tag.MACHINE.of(machine()),
                versionsOf(machine(), origin.source, origin.path)));
        reading.member.ifPresent(
                member -> tags.add(Tag.MEMBER_OF.of(ConversationRow.keyOf(origin.client, member.conversation()))));
        if (pending) {
            tags.add(Tag.PENDING.term());
        } else if (!reading.trouble.isEmpty()) {
            tags.add(Tag.TROUBLED.term());
        } else if (reading.expected && !reading.spoke && role().holds() == FileRole.Holds.TRANSCRIPT) {
            tags.add(Tag.SPEECHLESS.term());
        }
        return tags;
    }

    byte[] bytes() {
        return new Output()
                .text(origin.client)
                .text(origin.source)
                .path(origin.path)
                .number(origin.kept)
                .number(origin.firstModified)
                .text(machine())
                .path(content.stored())
                .number(content.length())
                .text(content.content().sha256())
                .number(modified)
                .constant(status.state)
                .number(status.sequence)
                .number(reading.length)
                .number(reading.checkpoint.offset())
                .text(reading.checkpoint.state())
                .number(reading.lastCall)
                .text(reading.trouble)
                .list(
                        reading.member.stream().toList(),
                        (out, member) -> out.text(member.conversation())
                                .flag(member.main())
                                .flag(member.transcript()))
                .flag(reading.expected)
                .flag(reading.spoke)
                .flag(pending)
                .done();
    }

    static IndexedFile from(byte[] bytes) {
        Input in = new Input(bytes);
        return new IndexedFile(
                new Origin(in.text(), in.text(), in.path(), in.number(), in.number()),
                new StoredContent(in.text(), in.path(), new Content(in.number(), in.text())),
                in.number(),
                new Status(in.constant(State.values()), in.number()),
                new Reading(
                        in.number(),
                        new Parser.Checkpoint(in.number(), in.text()),
                        in.count(),
                        in.text(),
                        in.list(each -> new Membership(each.text(), each.flag(), each.flag())).stream()
                                .findFirst(),
                        in.flag(),
                        in.flag()),
                in.flag());
    }
}
