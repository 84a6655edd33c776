package pibmo.recall.agent.source;

import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import pibmo.recall.host.Host;

/**
 * Holds all that the archive is told about clients: their folders on one host, and the layouts of those.
 *
 * @param specs each client's usual folder comes before its others
 */
public record KnownSources(Host host, List<SourceSpec> specs) {
    public List<String> clients() {
        return specs.stream().map(SourceSpec::client).distinct().toList();
    }

    /** Gives a source its rules. Nothing if the client is unknown. */
    public Optional<Source> source(String name, String client, Path folder) {
        boolean isUsual = specs.stream()
                .anyMatch(spec -> spec.name().equals(name)
                        && (spec.listing() == SourceSpec.Listing.ALWAYS
                                || host.path(spec.folder()).equals(folder)));
        return kindOf(client, folder).map(spec -> new Source(name, client, folder, spec.layout(), isUsual));
    }

    /** The spec whose layout a folder of this client has. */
    public Optional<SourceSpec> kindOf(String client, Path folder) {
        List<SourceSpec> own =
                specs.stream().filter(spec -> spec.client().equals(client)).toList();
        return own.stream()
                .filter(spec -> spec.layout().isNameOf(folder))
                .findFirst()
                .or(() -> own.stream().findFirst());
    }

    /** The client whose layout a folder shows most of, unless there is a tie. */
    public Optional<String> recognise(Path folder) {
        Map<String, Long> signs = specs.stream()
                .collect(Collectors.toMap(
                        SourceSpec::client, spec -> spec.layout().signsIn(folder), Math::max));
        long most = signs.values().stream().max(Comparator.naturalOrder()).orElse(0L);
        List<String> best = clients().stream()
                .filter(client -> most > 0 && signs.getOrDefault(client, 0L) == most)
                .toList();
        return best.size() == 1 ? Optional.of(best.get(0)) : Optional.empty();
    }

    /** Why a folder cannot be read into this root, if there is a reason. No flag overrides these. */
    public Optional<String> objectionTo(Path folder, Path root) {
        return Source.objectionTo(
                folder,
                host,
                root,
                specs.stream().map(SourceSpec::layout).distinct().toList());
    }
}
