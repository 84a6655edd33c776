package pibmo.recall.history.space;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import pibmo.recall.agent.disk.RelativePath;
import pibmo.recall.agent.json.JsonObject;
import pibmo.recall.agent.ledger.FileId;
import pibmo.recall.agent.ledger.Manifest;
import pibmo.recall.agent.pack.Footprint;
import pibmo.recall.agent.reader.StoredContent;
import pibmo.recall.agent.report.Formats;
import pibmo.recall.agent.stored.StoredFiles;
import pibmo.recall.history.files.ArchivedFile;
import pibmo.recall.history.files.ConversationFiles;
import pibmo.recall.history.files.Grouping;
import pibmo.recall.history.index.Conversation;
import pibmo.recall.history.index.Filter;
import pibmo.recall.history.index.SearchIndex;
import pibmo.recall.host.Host;

/** Gathers the footprints of stored files into the lists of a {@link DiskUsage}. */
final class Sums {
    private final Map<StoredContent, Footprint> byFile = new HashMap<>();
    private final Map<String, Footprint> byClient = new TreeMap<>();
    private final Map<String, Footprint> byProject = new TreeMap<>();
    private final List<DiskUsage.Row> conversations = new ArrayList<>();
    private final List<DiskUsage.Row> versions = new ArrayList<>();

    void add(String machine, Manifest manifest, Manifest.SourceEntry file, StoredFiles files) {
        Footprint replaced = Footprint.NONE;
        for (RelativePath stored : file.versions()) {
            Manifest.Item item = manifest.item(stored);
            Footprint footprint = Footprint.of(files, item);
            byFile.put(new StoredContent(machine, stored, item.content()), footprint);
            byClient.merge(file.last().client(), footprint, Footprint::plus);
            replaced = file.isCurrent(stored) ? replaced : replaced.plus(footprint);
        }
        if (replaced.files() > 0) {
            FileId id = file.last().file();
            versions.add(new DiskUsage.Row(
                    Formats.count(replaced.files(), "earlier version") + " of " + id,
                    new JsonObject().put("machine", machine).put("path", id),
                    replaced));
        }
    }

    /** The index has the conversations' titles and projects. */
    Sums addConversations(Host host, Grouping grouping, SearchIndex index) {
        Map<String, Conversation> known = new HashMap<>();
        index.conversations(Filter.NONE, Integer.MAX_VALUE)
                .forEach(conversation -> known.put(conversation.client() + " " + conversation.id(), conversation));
        for (ConversationFiles files : grouping.conversations()) {
            Conversation conversation = known.get(files.client().id() + " " + files.id());
            if (conversation != null) {
                Footprint footprint = footprintOf(files);
                conversations.add(new DiskUsage.Row(
                        conversation.shortId() + "  " + conversation.title(), conversation.toJson(), footprint));
                String project =
                        conversation.cwd().isEmpty() ? "" : index.projects().folderOf(conversation.cwd());
                byProject.merge(
                        project.isEmpty() ? conversation.project(host) : host.abbreviate(project),
                        footprint,
                        Footprint::plus);
            }
        }
        return this;
    }

    Footprint total() {
        return byClient.values().stream().reduce(Footprint.NONE, Footprint::plus);
    }

    List<DiskUsage.Row> clients() {
        return rowsOf("client", byClient);
    }

    List<DiskUsage.Row> projects() {
        return rowsOf("project", byProject);
    }

    List<DiskUsage.Row> conversations() {
        return largestFirst(conversations.stream());
    }

    List<DiskUsage.Row> versions() {
        return largestFirst(versions.stream());
    }

    private Footprint footprintOf(ConversationFiles conversation) {
        return conversation.files().stream()
                .flatMap(copies -> copies.all().stream())
                .flatMap(file -> Stream.concat(
                        Stream.of(file.content()), file.others().stream().map(ArchivedFile.Version::content)))
                .map(content -> byFile.getOrDefault(content, Footprint.NONE))
                .reduce(Footprint.NONE, Footprint::plus);
    }

    private static List<DiskUsage.Row> rowsOf(String field, Map<String, Footprint> sums) {
        return largestFirst(sums.entrySet().stream()
                .map(sum ->
                        new DiskUsage.Row(sum.getKey(), new JsonObject().put(field, sum.getKey()), sum.getValue())));
    }

    private static List<DiskUsage.Row> largestFirst(Stream<DiskUsage.Row> rows) {
        return rows.sorted(Comparator.comparingLong(row -> -row.footprint().bytesOnDisk()))
                .toList();
    }
}
