package pibmo.recall.clients.api;

import java.util.List;
import java.util.stream.Stream;
import pibmo.recall.agent.source.SourceLayout;
import pibmo.recall.agent.source.SourceSpec;
import pibmo.recall.host.Host;

/**
 * Lists the folders of a client that are known by their paths, so that they count before the first conversation is in
 * them.
 */
public final class NamedFolders {
    private NamedFolders() {}

    /** The layout's folder name below the home folder, and then the folder in each of these variables that is set. */
    public static List<SourceSpec> of(Host host, SourceLayout layout, String... variables) {
        SourceSpec usual = SourceSpec.of(layout.id(), layout.id(), "~/" + layout.folderName(), layout);
        return Stream.concat(
                        Stream.of(usual),
                        Stream.of(variables)
                                .flatMap(variable -> usual.movedBy(host, variable, ""))
                                .map(NamedFolders::knownByItsPath))
                .toList();
    }

    private static SourceSpec knownByItsPath(SourceSpec spec) {
        SourceLayout usual = spec.layout();
        SourceLayout layout = new SourceLayout(
                usual.id(),
                usual.signs(),
                spec.folder(),
                usual.rules(),
                usual.transcriptFolders(),
                usual.followedLinks(),
                usual.companions());
        return new SourceSpec(spec.client(), spec.name(), spec.folder(), spec.variable(), layout, spec.listing());
    }
}
