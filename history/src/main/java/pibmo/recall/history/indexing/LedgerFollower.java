package pibmo.recall.history.indexing;

import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Consumer;
import pibmo.recall.agent.disk.DiskException;
import pibmo.recall.agent.disk.RelativePath;
import pibmo.recall.agent.ledger.Entry;
import pibmo.recall.agent.ledger.FileId;
import pibmo.recall.agent.ledger.Manifest;
import pibmo.recall.agent.reader.ArchiveReader;
import pibmo.recall.agent.reader.LedgerPosition;
import pibmo.recall.agent.reader.StoredContent;
import pibmo.recall.clients.Clients;
import pibmo.recall.clients.api.Client;
import pibmo.recall.clients.api.FileRole;
import pibmo.recall.history.store.IndexState;
import pibmo.recall.history.store.IndexedFile;
import pibmo.recall.history.store.Store;
import pibmo.recall.history.store.StoreWriter;
import pibmo.recall.history.store.Tag;
import pibmo.recall.host.Failure;

/** Keeps the index's list of files in step with the ledgers, and marks those that have changed as pending. */
record LedgerFollower(StoreWriter writer, ArchiveReader archive, Consumer<String> warn) {
    static SortedMap<String, Integer> parserVersions() {
        SortedMap<String, Integer> versions = new TreeMap<>();
        for (Client client : Clients.INDEXED) {
            versions.put(client.id(), client.parserVersion());
        }
        return versions;
    }

    /** Reads only the lines that are new, unless a client must be indexed again. */
    IndexState follow(IndexState before) {
        SortedMap<String, Integer> parsers = parserVersions();
        SortedMap<String, LedgerPosition> ledgers = new TreeMap<>(before.ledgers());
        if (!parsers.equals(before.parsers())) {
            before.parsers().forEach((client, version) -> {
                if (!version.equals(parsers.get(client))) {
                    writer.delete(Tag.CLIENT.of(client));
                }
            });
            ledgers.replaceAll((machine, position) -> LedgerPosition.START);
        }
        Store store = writer.view(before);
        for (String machine : before.ledgers().keySet()) {
            if (archive.isComplete() && !archive.machines().contains(machine)) {
                store.files(Tag.MACHINE.of(machine)).forEach(this::drop);
                ledgers.remove(machine);
            }
        }
        for (String machine : archive.machines()) {
            try {
                ArchiveReader.Changes changes =
                        archive.changesAfter(machine, ledgers.getOrDefault(machine, LedgerPosition.START));
                take(store, machine, changes);
                ledgers.put(machine, changes.end());
            } catch (DiskException | Failure e) {
                warn.accept("part of " + machine + " is left out: " + e.getMessage());
            }
        }
        return new IndexState(
                parsers, ledgers, before.conversations(), before.turns(), before.spoken(), archive.forgottenDigest());
    }

    private void take(Store store, String machine, ArchiveReader.Changes changes) {
        Manifest manifest = changes.manifest();
        if (changes.whole()) {
            store.files(Tag.MACHINE.of(machine)).stream()
                    .filter(file ->
                            !manifest.storedPaths().contains(file.content().stored()))
                    .forEach(this::drop);
        }
        for (Manifest.SourceEntry source : manifest.files()) {
            if (!matters(source.last())) {
                continue;
            }
            FileId id = source.last().file();
            Map<RelativePath, IndexedFile> versions = new HashMap<>();
            store.files(IndexedFile.versionsOf(machine, id.source(), id.path()))
                    .forEach(file -> versions.put(file.content().stored(), file));
            Map<RelativePath, IndexedFile> known = Map.copyOf(versions);
            IndexedFile.Status status = new IndexedFile.Status(
                    source.isGone() ? IndexedFile.State.GONE : IndexedFile.State.THERE,
                    source.last().sequence());
            if (changes.whole()) {
                versions.keySet().retainAll(source.versions());
            }
            for (RelativePath stored : source.versions()) {
                IndexedFile file =
                        updated(Optional.ofNullable(known.get(stored)), machine, manifest.item(stored), status);
                if (!archive.isForgotten(id, file.content())) {
                    versions.put(stored, file);
                }
            }
            versions.forEach((stored, file) -> {
                boolean isNews = changes.whole()
                        ? !status.equals(file.status())
                        : status.sequence() > file.status().sequence();
                if (isNews || !file.equals(known.get(stored))) {
                    writer.put(isNews ? file.with(status) : file);
                }
            });
        }
    }

    private static IndexedFile updated(
            Optional<IndexedFile> known, String machine, Manifest.Item item, IndexedFile.Status status) {
        StoredContent content = new StoredContent(machine, item.stored(), item.content());
        if (known.isPresent()) {
            return item.length() > known.get().content().length()
                    ? known.get().grown(content, mtimeOf(item.grown()))
                    : known.get();
        }
        Entry first = item.first();
        return new IndexedFile(
                new IndexedFile.Origin(
                        first.client(),
                        first.file().source(),
                        first.file().path(),
                        first.time().toEpochMilli(),
                        mtimeOf(first)),
                content,
                mtimeOf(item.grown()),
                status,
                IndexedFile.Reading.NONE,
                true);
    }

    /** A main file counts even if it cannot be read, since it tells whether the conversation is deleted. */
    private static boolean matters(Entry entry) {
        return Clients.indexed(entry.client())
                .map(client -> client.classify(entry.file().path()))
                .filter(role -> role.isReadable() || role.part() == FileRole.Part.MAIN)
                .isPresent();
    }

    private void drop(IndexedFile file) {
        writer.put(file.with(new IndexedFile.Status(IndexedFile.State.DROPPED, Long.MAX_VALUE)));
    }

    private static long mtimeOf(Entry entry) {
        return entry.change().modified().getEpochSecond() * 1000;
    }
}
