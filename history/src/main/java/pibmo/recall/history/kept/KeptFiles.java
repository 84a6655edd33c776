package pibmo.recall.history.kept;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BinaryOperator;
import java.util.function.Predicate;
import pibmo.recall.agent.disk.Content;
import pibmo.recall.agent.disk.DiskException;
import pibmo.recall.agent.disk.RelativePath;
import pibmo.recall.agent.ledger.Action;
import pibmo.recall.agent.ledger.Entry;
import pibmo.recall.agent.ledger.FileId;
import pibmo.recall.agent.ledger.Ledger;
import pibmo.recall.agent.ledger.State;
import pibmo.recall.agent.root.Subtree;
import pibmo.recall.clients.Clients;
import pibmo.recall.clients.api.Client;
import pibmo.recall.history.index.Stores;
import pibmo.recall.transcript.Format;
import pibmo.recall.transcript.Heading;

/**
 * Every file that the reachable ledgers record.
 *
 * @param earliest the earliest mtime that each content has had, on any machine
 */
public record KeptFiles(Stores stores, List<KeptFile> files, List<Entry> links, Map<Content, Instant> earliest) {
    /**
     * With {@code asOf}, each file is as the last run up to then found it. Without, it is the whole version that holds
     * its last state that was not empty.
     */
    public static KeptFiles of(Stores stores, Predicate<Subtree> wanted, Optional<Instant> asOf) throws DiskException {
        List<KeptFile> files = new ArrayList<>();
        List<Entry> links = new ArrayList<>();
        Map<Content, Instant> earliest = new HashMap<>();
        for (Subtree subtree : stores.subtrees().stream().filter(wanted).toList()) {
            if (!stores.isOwn(subtree)) {
                subtree.refuseLinks();
            }
            Map<FileId, List<Entry>> histories = new LinkedHashMap<>();
            new Ledger(subtree).read(entry -> {
                if (asOf.isEmpty() || !entry.time().isAfter(asOf.get())) {
                    histories
                            .computeIfAbsent(entry.file(), file -> new ArrayList<>())
                            .add(entry);
                    if (entry.change().state() instanceof State.Stored stored) {
                        earliest.merge(
                                stored.content(),
                                entry.change().modified(),
                                BinaryOperator.minBy(Comparator.<Instant>naturalOrder()));
                    }
                }
            });
            for (List<Entry> history : histories.values()) {
                history.sort(Comparator.comparingLong(Entry::sequence));
                Optional<KeptFile> file = choose(subtree.name(), history, asOf.isEmpty());
                file.ifPresentOrElse(files::add, () -> links.add(history.get(history.size() - 1)));
            }
        }
        return new KeptFiles(stores, files, links, earliest);
    }

    public Instant firstWritten(KeptFile file) {
        return earliest.getOrDefault(file.state().content(), file.modified());
    }

    public InputStream open(KeptFile file, State.Stored state) throws IOException {
        return stores.open(file.machine(), state.path(), state.content().length());
    }

    /** Of a file that has a {@link KeptFile#format}. Whoever needs the rest of an unreadable one finds out why. */
    public Heading heading(KeptFile file) {
        Format format = file.format().orElseThrow();
        try (InputStream in = open(file, file.state())) {
            return Heading.read(format, file.path().text(), in);
        } catch (IOException e) {
            return Heading.guess(format, file.path().text());
        }
    }

    private static Optional<KeptFile> choose(String machine, List<Entry> history, boolean whole) {
        Map<RelativePath, KeptFile.Version> versions = new LinkedHashMap<>();
        Entry chosen = null;
        State.Stored state = null;
        for (Entry entry : history) {
            if (entry.change().state() instanceof State.Stored stored
                    && entry.change().action() != Action.VANISHED) {
                versions.merge(
                        stored.path(),
                        new KeptFile.Version(stored, entry.time()),
                        (known, next) -> length(next.state()) >= length(known.state()) ? next : known);
                if (state == null || length(stored) > 0) {
                    chosen = entry;
                    state = stored;
                }
            }
        }
        Entry last = history.get(history.size() - 1);
        Optional<Client> client = Clients.named(last.client());
        if (chosen == null || state == null || client.isEmpty()) {
            return Optional.empty();
        }
        State.Stored longest = requireNonNull(versions.remove(state.path())).state();
        return Optional.of(new KeptFile(
                machine,
                client.get(),
                chosen,
                whole ? longest : state,
                last.change().action() == Action.VANISHED ? last.sequence() : KeptFile.STILL_THERE,
                List.copyOf(versions.values())));
    }

    private static long length(State.Stored state) {
        return state.content().length();
    }
}
