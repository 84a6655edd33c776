package pibmo.recall.history.index;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.LongPredicate;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import pibmo.recall.agent.disk.NameBytes;
import pibmo.recall.agent.disk.RelativePath;
import pibmo.recall.agent.reader.ArchiveReader;
import pibmo.recall.agent.reader.StoredContent;
import pibmo.recall.clients.Clients;
import pibmo.recall.clients.api.FileRole;
import pibmo.recall.history.files.ClientFolders;
import pibmo.recall.history.files.ConversationName;
import pibmo.recall.history.project.Projects;
import pibmo.recall.history.store.Chunk;
import pibmo.recall.history.store.ConversationChunks;
import pibmo.recall.history.store.ConversationRow;
import pibmo.recall.history.store.ModelRequest;
import pibmo.recall.history.store.Occurrence;
import pibmo.recall.history.store.Store;
import pibmo.recall.history.store.Tag;
import pibmo.recall.history.store.Texts;
import pibmo.recall.history.store.TurnLocation;
import pibmo.recall.history.store.TurnMerger;
import pibmo.recall.history.words.Terms;
import pibmo.recall.host.Host;
import pibmo.recall.transcript.Mark;
import pibmo.recall.transcript.Role;
import pibmo.recall.transcript.Turn;
import pibmo.recall.transcript.secrets.Secrets;

/** Answers questions about conversations. Text comes from the archive's own files, and only masked unless asked. */
public final class SearchIndex {
    public static final String OUT_OF_REACH =
            "[its text is in a file that is out of reach or damaged; \"recall verify\" tells which]";

    /** What a user named: a conversation, and perhaps one of its turns. */
    public record Target(Conversation conversation, Optional<TurnLocation> turn) {}

    /** How much there is within a filter. */
    public record Size(long conversations, long turns, List<String> machines) {}

    private final Store store;
    private final ArchiveReader archive;
    private final ClientFolders folders;
    private final Consumer<String> warn;
    private final boolean scanned;
    private final TurnReader reader;
    private final ConversationRows rows;

    // One answer often asks for a conversation's turns several times in a row.
    private long lastListed;
    private List<TurnLocation> lastTurns = List.of();

    SearchIndex(
            Host host,
            Store store,
            ArchiveReader archive,
            ClientFolders folders,
            Consumer<String> warn,
            boolean scanned) {
        this.store = store;
        this.archive = archive;
        this.folders = folders;
        this.warn = warn;
        this.scanned = scanned;
        this.reader = new TurnReader(store, archive);
        this.rows = new ConversationRows(host, store, folders);
    }

    public static boolean isRef(String typed) {
        return Lookup.isRef(typed);
    }

    /** Whether the archive was read instead of an index. */
    public boolean wasScanned() {
        return scanned;
    }

    public ArchiveReader archive() {
        return archive;
    }

    /** The stored files that have any of the turns whose hashes are wanted. */
    public List<ConversationChunks.RankedFile> filesWith(long conversation, LongPredicate hashes) {
        return store.chunks(Tag.CHUNK_OF.of(conversation), hashes).stream()
                .filter(chunk -> !chunk.turns().isEmpty())
                .map(Chunk::file)
                .distinct()
                .map(store::file)
                .toList();
    }

    /** The hashes of a conversation's turns that other conversations only repeat, by those conversations. */
    public Map<ConversationRow, Set<Long>> copiesOf(long conversation, LongPredicate hashes) {
        Set<Long> own = turnsAndTitles(conversation, hashes).stream()
                .map(TurnLocation::hash)
                .collect(Collectors.toSet());
        Map<ConversationRow, Set<Long>> copies = new HashMap<>();
        for (ConversationRow row : rows.copying()) {
            new TurnMerger(new ConversationChunks(store, row.key(), own::contains), row.first(), row.last())
                    .turns(own::contains).stream()
                            .filter(turn -> row.key() != conversation
                                    && row.links().copied().covers(turn))
                            .forEach(turn -> copies.computeIfAbsent(row, unknown -> new HashSet<>())
                                    .add(turn.hash()));
        }
        return copies;
    }

    /** Also its titles and pastes that are filed apart. */
    public List<ConversationRow> rowsBelow(long conversation) {
        return store.rows(Tag.CHILD_OF.of(conversation));
    }

    public Texts words() {
        return store.texts();
    }

    public Scope scope(Filter filter) {
        return new Scope(this, filter);
    }

    public ToolUse toolUse() {
        return new ToolUse(this, store);
    }

    /** Every record of a request to a model. One request may have several. */
    public List<ModelRequest.Batch> requests() {
        return store.requests();
    }

    public ConversationChunks.RankedFile file(long key) {
        return store.file(key);
    }

    public Projects projects() {
        return rows.projectsWith("");
    }

    /** Whether a folder or a remote has this name. It costs far less than {@link #projects}. */
    public boolean knowsName(String name) {
        return !Terms.fold(name).isEmpty() && store.has(Tag.PROJECT.of(Terms.fold(name)));
    }

    /** The mean length of a conversation's dialogue, in characters. */
    public double usualSpoken() {
        return Math.max(
                1, (double) store.state().spoken() / Math.max(1, store.state().conversations()));
    }

    public Size size(Filter filter) {
        List<String> machines = List.copyOf(store.state().ledgers().keySet());
        if (!filter.narrowsConversations()) {
            return new Size(store.state().conversations(), store.state().turns(), machines);
        }
        List<ConversationRow> within = rows(filter);
        return new Size(
                within.stream().filter(ConversationRow::isListed).count(),
                within.stream().mapToLong(ConversationRow::turns).sum(),
                machines);
    }

    /** The latest first, without subagents and memory files. */
    public List<Conversation> conversations(Filter filter, int limit) {
        List<ConversationRow> latest = rows(filter).stream()
                .filter(ConversationRow::isListed)
                .sorted(Comparator.comparingLong(ConversationRow::last)
                        .thenComparing(ConversationRow::id)
                        .thenComparing(ConversationRow::client)
                        .reversed())
                .limit(limit)
                .toList();
        rows.findDeleted(latest);
        return latest.stream().map(this::conversation).toList();
    }

    public Conversation conversation(long number) {
        return conversation(row(number));
    }

    /** The conversation itself, or the one whose subagent it is. */
    public Conversation topOf(long number) {
        return conversation(row(number).topKey());
    }

    /** Like {@link #find}, but gives the conversation whose subagent it is. */
    public Conversation topOf(String typed) {
        return topOf(find(typed).conversation().number());
    }

    /** Takes a ref, or any prefix of an id that only one conversation has. */
    public Target find(String typed) {
        return Lookup.find(this, typed, warn);
    }

    /** Like {@link #find}, but gives all that fit, and none rather than an error. */
    public List<Target> named(String typed, int limit) {
        return Lookup.all(this, typed, limit);
    }

    /** Its id, after its client's if another client has that id too. */
    public String nameOf(Conversation conversation) {
        boolean shared = store.rows(Tag.NAMED.of(conversation.id().toLowerCase(Locale.ROOT))).stream()
                .anyMatch(row -> row.turns() > 0 && !row.client().equals(conversation.client()));
        return shared ? conversation.client() + "/" + conversation.id() : conversation.id();
    }

    /** Whether this machine's client had it at the last sync, or has it now. */
    public boolean isHere(Conversation conversation) {
        ConversationRow.Presence presence = row(conversation.number()).presence();
        List<RelativePath> needed =
                presence.gone().isEmpty() ? presence.path().stream().toList() : presence.gone();
        return presence.having().stream().anyMatch(archive::isOwn)
                || (!needed.isEmpty()
                        && folders.lacking(
                                        Clients.indexed(conversation.client()).orElseThrow(), needed)
                                .isEmpty());
    }

    /** The subagents that their client keeps as conversations of their own. */
    public List<Conversation> childrenOf(Conversation parent) {
        return store.rows(Tag.CHILD_OF.of(parent.number())).stream()
                .filter(row -> row.turns() > 0)
                .sorted(Comparator.comparingLong(ConversationRow::first).thenComparing(ConversationRow::id))
                .map(this::conversation)
                .toList();
    }

    /** The conversation that this one was forked from. */
    public Optional<Conversation> originOf(Conversation fork) {
        return store.rows(Tag.ROW.of(ConversationRow.keyOf(fork.client(), fork.forkedFrom()))).stream()
                .filter(row -> row.turns() > 0 && !row.isNote())
                .findFirst()
                .map(this::conversation);
    }

    /** The ref of the latest note that replaces this one. Nothing if it is current, or no note. */
    public Optional<String> replacementOf(long number) {
        ConversationRow row = row(number);
        return (row.isNote() ? store.rows(Tag.REPLACES.of(row.id())).stream() : Stream.<ConversationRow>empty())
                .max(Comparator.comparingLong(ConversationRow::last).thenComparing(ConversationRow::id))
                .map(this::conversation)
                .map(later -> later.ref(turns(later).get(0)));
    }

    /** The files that hold a conversation's own turns, in the order in which they were first kept. */
    public List<Long> versionsOf(Conversation conversation) {
        return new ConversationChunks(store, conversation.number(), hash -> false)
                .ownFiles().stream().map(file -> file.file().key()).toList();
    }

    /** The path in its client's folder that a conversation's own file had last. */
    public Optional<RelativePath> currentPathOf(Conversation conversation) {
        return row(conversation.number()).presence().path();
    }

    /** Gives what {@code summarise} gave before, if the conversation is still the same. See {@link SummaryCache}. */
    public List<String> summary(String kind, Conversation conversation, Supplier<List<String>> summarise) {
        ConversationRow row = row(conversation.number());
        return store.summaries().get(kind, row).orElseGet(() -> {
            long unreadBefore = reader.unread();
            List<String> summary = summarise.get();
            // A file that is out of reach may be back next time.
            if (reader.unread() == unreadBefore) {
                store.summaries().put(kind, row, summary);
            }
            return summary;
        });
    }

    /** In the order in which they happened. */
    public List<TurnLocation> turns(Conversation conversation) {
        if (conversation.number() != lastListed) {
            lastTurns = List.copyOf(turns(conversation.number(), hash -> true));
            lastListed = conversation.number();
        }
        return lastTurns;
    }

    /** Whether a turn was taken back, also for one that was found without the others. */
    public boolean isRewound(TurnLocation turn) {
        return row(turn.conversation()).rewound()
                && turns(turn.conversation(), hash -> true).stream()
                        .anyMatch(one -> one.equals(turn) && one.has(Mark.REWOUND));
    }

    /** The turns and titles that have each of a conversation's texts, by the texts' keys. */
    public Map<Long, List<TurnLocation>> turnsWith(long conversation, long... texts) {
        Map<Long, List<TurnLocation>> found = new HashMap<>();
        for (TurnLocation turn : turnsAndTitles(conversation, hash -> Occurrence.mayHaveText(hash, texts))) {
            for (TurnLocation.Copy copy : turn.copies()) {
                List<TurnLocation> having =
                        found.computeIfAbsent(copy.turn().textKey(conversation), key -> new ArrayList<>());
                if (having.isEmpty() || !having.get(having.size() - 1).equals(turn)) {
                    having.add(turn);
                }
            }
        }
        return found;
    }

    /** The keys of the texts of some of a conversation's own turns and titles. */
    public Set<Long> textsOf(long conversation, Predicate<TurnLocation> wanted) {
        return turnsAndTitles(conversation, hash -> true).stream()
                .filter(wanted)
                .flatMap(turn -> turn.copies().stream())
                .map(copy -> copy.turn().textKey(conversation))
                .collect(Collectors.toSet());
    }

    /** Where a turn's file lies: the first that is within reach. */
    public String pathOf(TurnLocation turn) {
        for (TurnLocation.Copy copy : turn.copies()) {
            Optional<Path> place = archive.locate(store.file(copy.file()).file().content());
            if (place.isPresent()) {
                return NameBytes.textOf(place.get());
            }
        }
        return pathOf(turn.file());
    }

    /** Where a file lies, from the root that has it. */
    public String pathOf(long file) {
        StoredContent content = store.file(file).file().content();
        return archive.locate(content)
                .map(NameBytes::textOf)
                .orElse("machines/" + content.machine() + "/" + content.stored());
    }

    /** The turns' texts by their ids. One whose every file is out of reach or damaged is left out. */
    public Map<Long, String> texts(Collection<TurnLocation> turns, boolean reveal) {
        Map<Long, String> texts = new HashMap<>();
        read(turns, (place, turn) -> texts.put(place.id(), reveal ? turn.text() : Secrets.mask(turn.text())));
        return texts;
    }

    /** Like {@link #texts}, but gives the whole turns, which are not masked. */
    public void read(Collection<TurnLocation> turns, BiConsumer<TurnLocation, Turn> found) {
        reader.read(turns, found);
    }

    List<TurnLocation> turns(long conversation, LongPredicate hashes) {
        List<TurnLocation> turns = turnsAndTitles(conversation, hashes);
        turns.removeIf(turn -> turn.role() == Role.TITLE);
        return turns;
    }

    List<TurnLocation> turnsAndTitles(long conversation, LongPredicate hashes) {
        ConversationRow row = row(conversation);
        List<TurnLocation> turns = new TurnMerger(
                        new ConversationChunks(store, conversation, hashes), row.first(), row.last())
                .turns(hashes);
        turns.removeIf(row.links().copied()::covers);
        return turns;
    }

    /** Those that have turns. */
    public List<ConversationRow> rows(Filter filter) {
        return rows.rows(filter);
    }

    public ConversationRow row(long number) {
        return rows.row(number);
    }

    List<ConversationRow> rowsNamed(ConversationName name) {
        return name.start().isEmpty()
                ? List.of()
                : store.rowsFrom(Tag.NAMED.of(name.start().toLowerCase(Locale.ROOT))).stream()
                        .filter(row -> row.turns() > 0 && name.fits(row.client(), row.id()))
                        .distinct()
                        .sorted(Comparator.comparing(ConversationRow::id).thenComparing(ConversationRow::client))
                        .toList();
    }

    private Conversation conversation(ConversationRow row) {
        if (row.holds() == FileRole.Holds.SAVED_OUTPUT && row.links().parent() != 0) {
            return conversation(row(row.links().parent())).owning(row);
        }
        return Conversation.of(row, rows.isDeleted(row));
    }
}
