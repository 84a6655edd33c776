package pibmo.recall.agent.root;

import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import pibmo.recall.agent.json.JsonObject;
import pibmo.recall.agent.source.KnownSources;
import pibmo.recall.agent.source.Source;
import pibmo.recall.agent.source.SourceSpec;
import pibmo.recall.agent.source.UserRules;
import pibmo.recall.host.Host;
import pibmo.recall.host.Links;

/**
 * Holds the settings of {@code config.json}.
 *
 * @param forced whether the root was created against the guard's advice
 * @param packed whether it may hold packed files, and so has a format that older releases refuse
 * @param retired other machines whose silence is expected
 * @param unknownFields are written back as they were
 */
public record Config(
        String machine,
        boolean forced,
        boolean packed,
        List<SourceSetting> sources,
        UserRules rules,
        List<String> retired,
        JsonObject unknownFields) {
    public static Config fresh(String machine, boolean forced) {
        return new Config(
                machine, forced, false, List.of(), new UserRules(List.of(), List.of()), List.of(), new JsonObject());
    }

    /** The sources that are switched on, as they are written. Touches no file. */
    public List<Source> enabledSources(KnownSources known) {
        return sources.stream()
                .filter(SourceSetting::enabled)
                .map(setting -> setting.resolve(known))
                .toList();
    }

    /**
     * The sources to walk. A folder that two of them lead to is walked once, under the first name. One on a hung mount
     * goes to {@code silent} instead, so that it holds up no other.
     */
    public List<Source> activeSources(KnownSources known, Consumer<Source> silent) {
        Map<Path, Source> byFolder = new LinkedHashMap<>();
        for (Source source : enabledSources(known)) {
            source.locate()
                    .ifPresentOrElse(folder -> byFolder.putIfAbsent(folder, source), () -> silent.accept(source));
        }
        return List.copyOf(byFolder.values());
    }

    public Optional<SourceSetting> sourceNamed(String name) {
        return sources.stream()
                .filter(setting -> setting.name().equalsIgnoreCase(name))
                .findFirst();
    }

    public Optional<SourceSetting> sourceAt(Path folder, Host host) {
        return sources.stream()
                .filter(setting -> Links.same(setting.location(host), folder))
                .findFirst();
    }

    public Config withRules(UserRules newRules) {
        return new Config(machine, forced, packed, sources, newRules, retired, unknownFields);
    }

    /** With the sources and rules of another root. */
    public Config succeeding(Config earlier) {
        return new Config(machine, forced, packed, earlier.sources, earlier.rules, earlier.retired, unknownFields);
    }

    public boolean isRetired(String name) {
        return retired.stream().anyMatch(name::equalsIgnoreCase);
    }

    /** With another machine marked as retired, or no longer so. */
    public Config retiring(String name, boolean retire) {
        Stream<String> others = retired.stream().filter(other -> !other.equalsIgnoreCase(name));
        List<String> all = Stream.concat(others, retire ? Stream.of(name) : Stream.empty())
                .sorted()
                .toList();
        return new Config(machine, forced, packed, sources, rules, all, unknownFields);
    }

    Config named(String name) {
        return new Config(name, forced, packed, sources, rules, retired, unknownFields);
    }

    public Config withPacked(boolean mayHavePackedFiles) {
        return new Config(machine, forced, mayHavePackedFiles, sources, rules, retired, unknownFields);
    }

    Config markedForced() {
        return new Config(machine, true, packed, sources, rules, retired, unknownFields);
    }

    /** With the source of that name switched on or off. */
    Config switching(String name, boolean on) {
        return withSources(
                sources.stream().map(setting -> setting.name().equals(name) ? setting.switched(on) : setting));
    }

    /** With the sources that count even if they are not listed. */
    public Config withUsualSources(KnownSources known) {
        Stream<SourceSetting> usual = known.specs().stream()
                .filter(spec -> spec.listing() == SourceSpec.Listing.ALWAYS
                        && sourceNamed(spec.name()).isEmpty())
                .map(spec -> new SourceSetting(spec.name(), spec.client(), spec.folder(), true, false));
        return withSources(Stream.concat(sources.stream(), usual));
    }

    Config adding(SourceSpec kind, Path folder, Optional<String> name, Host host) {
        String chosen =
                name.orElseGet(() -> SourceSetting.freeName(SourceSetting.nameFor(kind.client(), folder), this));
        return withSources(Stream.concat(
                sources.stream(),
                Stream.of(new SourceSetting(
                        chosen,
                        kind.client(),
                        host.abbreviate(folder),
                        true,
                        kind.listing() == SourceSpec.Listing.APART))));
    }

    private Config withSources(Stream<SourceSetting> newSources) {
        return new Config(machine, forced, packed, newSources.toList(), rules, retired, unknownFields);
    }
}
