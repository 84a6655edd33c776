package pibmo.recall.history.store;

import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.apache.lucene.index.Term;
import pibmo.recall.agent.disk.RelativePath;
import pibmo.recall.clients.api.FileRole;
import pibmo.recall.transcript.SessionInfo;
import pibmo.recall.transcript.Text;

/**
 * Holds what is known of one conversation, from all of its files.
 *
 * @param holds the kind of its foremost file
 * @param first the time of its first turn in milliseconds, and {@code last} that of its last
 */
public record ConversationRow(
        String client,
        String id,
        FileRole.Holds holds,
        String projectKey,
        Facts facts,
        long first,
        long last,
        long turns,
        Presence presence,
        Links links) {
    /** The lowest bits of a key are free for a turn's role. */
    static final long ROLE_BITS = 7;

    /**
     * Who has it, as of each machine's last sync.
     *
     * @param machines those whose archives have some of it, the foremost first
     * @param having those whose clients still have it
     * @param path where its own file lay last, if it has one
     * @param gone its essential files that no client has any more
     */
    public record Presence(
            List<String> machines, List<String> having, Optional<RelativePath> path, List<RelativePath> gone) {}

    /**
     * What only other conversations can tell.
     *
     * @param folder the one that its project key stands for, if it names none itself
     * @param parent the key of the conversation whose subagent it is, or 0
     * @param copied the hashes of the turns that it only repeats from another
     */
    public record Links(String folder, long parent, List<Long> copied) {
        public static final Links NONE = new Links("", 0, List.of());
    }

    public static long keyOf(String client, String id) {
        return Text.hash(client, id) & ~ROLE_BITS;
    }

    public long key() {
        return keyOf(client, id);
    }

    public String cwd() {
        return facts.cwd().isEmpty() ? links.folder : facts.cwd();
    }

    /** Empty if it has neither a title nor a prompt. */
    public String title() {
        return facts.titleRank() == SessionInfo.TitleRank.NONE ? facts.prompt() : facts.title();
    }

    /** Without a prompt, a turn or two are only the stub of a subagent's warm-up. */
    public boolean isListed() {
        return turns > (title().isEmpty() ? 2 : 0) && links.parent == 0 && holds != FileRole.Holds.MEMORY;
    }

    public ConversationRow with(Links other) {
        return new ConversationRow(client, id, holds, projectKey, facts, first, last, turns, presence, other);
    }

    List<Term> tags() {
        return List.of(
                Tag.ROW.of(key()),
                Tag.CLIENT.of(client),
                Tag.NAMED.of(id.toLowerCase(Locale.ROOT)),
                Tag.CHILD_OF.of(links.parent));
    }

    byte[] bytes() {
        Output out = new Output().text(client).text(id).constant(holds).text(projectKey);
        facts.write(out);
        return out.number(first)
                .number(last)
                .number(turns)
                .list(presence.machines, Output::text)
                .list(presence.having, Output::text)
                .list(presence.path.stream().toList(), Output::path)
                .list(presence.gone, Output::path)
                .text(links.folder)
                .number(links.parent)
                .list(links.copied, Output::hash)
                .done();
    }

    static ConversationRow from(byte[] bytes) {
        Input in = new Input(bytes);
        return new ConversationRow(
                in.text(),
                in.text(),
                in.constant(FileRole.Holds.values()),
                in.text(),
                Facts.from(in),
                in.number(),
                in.number(),
                in.number(),
                new Presence(
                        in.list(Input::text),
                        in.list(Input::text),
                        in.list(Input::path).stream().findFirst(),
                        in.list(Input::path)),
                new Links(in.text(), in.number(), in.list(Input::hash)));
    }
}
