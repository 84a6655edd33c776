package pibmo.recall.clients.api;

import java.util.List;
import pibmo.recall.agent.disk.RelativePath;
import pibmo.recall.agent.source.Imports;
import pibmo.recall.agent.source.SourceSpec;
import pibmo.recall.host.Host;

/** Holds what the web chats have in common: no folder on this machine, and the files that {@code recall import} makes. */
public abstract class ImportedClient implements Client {
    private static final PathTable FILES = new PathTable(
            PathTable.row(
                    FileRole.Holds.TRANSCRIPT,
                    FileRole.Part.MAIN,
                    Imports.CONVERSATIONS + "/(?<identity>(?<id>[^/.]+)\\.jsonl)"),
            PathTable.row(
                    FileRole.Holds.NOTHING,
                    FileRole.Part.COMPANION,
                    Imports.ATTACHMENTS + "/(?<identity>(?<id>[^/]+)/[^/]+)"));

    @Override
    public final List<SourceSpec> sources(Host host) {
        return List.of();
    }

    @Override
    public final FileRole classify(RelativePath path) {
        return FILES.classify(path);
    }
}
