package pibmo.recall.history.store;

import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import org.apache.lucene.index.Term;
import pibmo.recall.agent.disk.RelativePath;
import pibmo.recall.agent.source.Journal;
import pibmo.recall.clients.Clients;
import pibmo.recall.clients.api.FileRole;
import pibmo.recall.history.words.Terms;
import pibmo.recall.transcript.SessionInfo;
import pibmo.recall.transcript.Text;

/**
 * Holds what is known of one conversation, from all of its files.
 *
 * @param holds the kind of its foremost file
 * @param first the time of its earliest turn in milliseconds, and {@code last} that of its latest
 * @param spoken the length of its dialogue, in characters
 * @param rewound whether any of its turns was taken back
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
        long spoken,
        boolean rewound,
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
     * @param parent the key of the conversation whose subagent, paste or title it is, or 0
     * @param title the one that another file gives it, or empty
     */
    public record Links(String folder, long parent, String title, Copied copied) {}

    /**
     * Which of its turns it only repeats from another conversation.
     *
     * @param hashes those with one of these, at any time
     * @param until and those up to this time in milliseconds, or with 0 none
     * @param origin the id of the conversation that it continues from then on, or empty
     */
    public record Copied(Set<Long> hashes, long until, String origin) {
        public static final Copied NONE = new Copied(Set.of(), 0, "");
        public static final Copied ALL = new Copied(Set.of(), Long.MAX_VALUE, "");

        public boolean covers(TurnLocation turn) {
            Occurrence first = turn.first().turn();
            return until == Long.MAX_VALUE
                    || hashes.contains(turn.hash())
                    || (until != 0 && first.timed() && first.time() <= until);
        }
    }

    public static long keyOf(String client, String id) {
        return Text.hash(client, id) & ~ROLE_BITS;
    }

    public long key() {
        return keyOf(client, id);
    }

    /** Its own key, or that of the conversation whose subagent it is. */
    public long topKey() {
        return links.parent == 0 ? key() : links.parent;
    }

    public boolean isNote() {
        return client.equals(Journal.CLIENT) && holds == FileRole.Holds.MEMORY;
    }

    /** Whether it only records that its folder was in the repository which it names as its origin. */
    public boolean isRepository() {
        return client.equals(Journal.CLIENT) && holds == FileRole.Holds.PROJECT;
    }

    public String cwd() {
        return facts.cwd().isEmpty() ? links.folder : facts.cwd();
    }

    /** The user's name for it, else the client's, else its first request. Empty if nothing tells what it is about. */
    public String title() {
        if (facts.titleRank().compareTo(SessionInfo.TitleRank.MADE) >= 0) {
            return facts.title();
        }
        if (!links.title.isEmpty()) {
            return links.title;
        }
        return facts.prompt().isEmpty() ? facts.title() : facts.prompt();
    }

    public String forkedFrom() {
        return facts.forkedFrom().isEmpty() ? links.copied.origin : facts.forkedFrom();
    }

    /** Without a prompt, a turn or two are only the stub of a subagent's warm-up. */
    public boolean isListed() {
        return turns > (title().isEmpty() ? 2 : 0)
                && links.parent == 0
                && holds != FileRole.Holds.MEMORY
                && holds != FileRole.Holds.PASTE;
    }

    public ConversationRow with(Links other) {
        return new ConversationRow(
                client, id, holds, projectKey, facts, first, last, turns, spoken, rewound, presence, other);
    }

    List<Term> tags() {
        String shortId = Clients.shortId(client, id);
        return List.of(
                Tag.ROW.of(key()),
                Tag.CLIENT.of(client),
                Tag.NAMED.of(id.toLowerCase(Locale.ROOT)),
                Tag.NAMED.of((id.startsWith(shortId) ? id : shortId).toLowerCase(Locale.ROOT)),
                Tag.PROJECT.of(Terms.fold(Chunk.lastNameOf(cwd()))),
                Tag.PROJECT.of(Terms.fold(Chunk.lastNameOf(facts.remote()))),
                Tag.REPLACES.of(isNote() ? facts.forkedFrom() : ""),
                Tag.CHILD_OF.of(links.parent));
    }

    byte[] bytes() {
        Output out = new Output().text(client).text(id).constant(holds).text(projectKey);
        facts.write(out);
        return out.number(first)
                .number(last)
                .number(turns)
                .number(spoken)
                .flag(rewound)
                .list(presence.machines, Output::text)
                .list(presence.having, Output::text)
                .list(presence.path.stream().toList(), Output::path)
                .list(presence.gone, Output::path)
                .text(links.folder)
                .number(links.parent)
                .text(links.title)
                .list(List.copyOf(links.copied.hashes), Output::hash)
                .number(links.copied.until)
                .text(links.copied.origin)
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
                in.number(),
                in.flag(),
                new Presence(
                        in.list(Input::text),
                        in.list(Input::text),
                        in.list(Input::path).stream().findFirst(),
                        in.list(Input::path)),
                new Links(
                        in.text(),
                        in.number(),
                        in.text(),
                        new Copied(Set.copyOf(in.list(Input::hash)), in.number(), in.text())));
    }
}
