package pibmo.recall.agent.report;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import pibmo.recall.agent.catalog.Catalog;
import pibmo.recall.agent.catalog.Run;
import pibmo.recall.agent.disk.DiskException;
import pibmo.recall.agent.disk.NameBytes;
import pibmo.recall.agent.ledger.Entry;
import pibmo.recall.agent.ledger.FileId;
import pibmo.recall.agent.ledger.Ledger;
import pibmo.recall.agent.ledger.State;
import pibmo.recall.agent.root.ConfigFile;
import pibmo.recall.agent.root.Root;
import pibmo.recall.agent.root.Subtree;
import pibmo.recall.host.Host;

/** Lists the runs of an archive, and the changes to its files. */
public record History(Host host, Root root) {
    /** The newest first. */
    public List<Run> runs(int limit) {
        try (Catalog catalog = Catalog.forReading(root, new Ledger(subtree()), host.clock())) {
            return catalog.latestRuns(limit);
        } catch (DiskException e) {
            throw e.asFailure();
        }
    }

    /**
     * The files that a user means by some text: those whose path in the source or in the archive is or ends with it,
     * or failing that, those whose path contains it.
     */
    public List<FileId> filesNamedBy(String typed) {
        Subtree subtree = subtree();
        String full = NameBytes.fold(host.path(typed).toString());
        String part = NameBytes.fold(typed).replaceAll("/+$", "");
        Set<FileId> named = new LinkedHashSet<>();
        Set<FileId> containing = new LinkedHashSet<>();
        read(subtree, entry -> {
            List<String> spellings =
                    new ArrayList<>(List.of(entry.folder() + "/" + entry.file().path(), "/" + entry.file()));
            if (entry.change().state() instanceof State.Stored stored) {
                spellings.add(subtree.folder() + "/" + stored.path());
            }
            spellings.replaceAll(NameBytes::fold);
            if (spellings.stream().anyMatch(path -> path.equals(full) || path.endsWith("/" + part))) {
                named.add(entry.file());
            } else if (spellings.get(1).contains(part) || spellings.get(0).startsWith(full + "/")) {
                containing.add(entry.file());
            }
        });
        return List.copyOf(named.isEmpty() ? containing : named);
    }

    /** Each file's ledger lines, the oldest first. */
    public Map<FileId, List<Entry>> changesTo(List<FileId> files) {
        Map<FileId, List<Entry>> changes = new LinkedHashMap<>();
        files.forEach(file -> changes.put(file, new ArrayList<>()));
        read(subtree(), entry -> Optional.ofNullable(changes.get(entry.file())).ifPresent(lines -> lines.add(entry)));
        return changes;
    }

    public Subtree subtree() {
        return root.subtree(ConfigFile.read(root).machine());
    }

    private static void read(Subtree subtree, Consumer<Entry> reader) {
        try {
            new Ledger(subtree).read(reader::accept);
        } catch (DiskException e) {
            throw e.asFailure();
        }
    }
}
