package pibmo.recall.agent.root;

import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import pibmo.recall.agent.json.JsonObject;
import pibmo.recall.agent.source.Client;
import pibmo.recall.agent.source.Source;
import pibmo.recall.agent.source.UserRules;
import pibmo.recall.host.Host;
import pibmo.recall.host.Links;

/**
 * What {@code config.json} says.
 *
 * @param forced whether the root was created against the guard's advice
 * @param retired other machines whose silence is expected
 * @param unknownFields are written back as they were
 */
public record Config(
        String machine,
        boolean forced,
        List<SourceSetting> sources,
        UserRules rules,
        List<String> retired,
        JsonObject unknownFields) {
    public static Config fresh(String machine, boolean forced) {
        List<SourceSetting> usual =
                Stream.of(Client.values()).map(SourceSetting::usual).toList();
        return new Config(machine, forced, usual, new UserRules(List.of(), List.of()), List.of(), new JsonObject());
    }

    /** The sources that are switched on, as they are written. Touches no file. */
    public List<Source> enabledSources(Host host) {
        return sources.stream()
                .filter(SourceSetting::enabled)
                .map(setting -> setting.resolve(host))
                .toList();
    }

    /**
     * The sources to walk. A folder that two of them lead to is walked once, under the first name. One on a hung mount
     * goes to {@code silent} instead, so that it holds up no other.
     */
    public List<Source> activeSources(Host host, Consumer<Source> silent) {
        Map<Path, Source> byFolder = new LinkedHashMap<>();
        for (Source source : enabledSources(host)) {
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
                .filter(setting -> Links.same(setting.resolve(host).folder(), folder))
                .findFirst();
    }

    public Config withRules(UserRules newRules) {
        return new Config(machine, forced, sources, newRules, retired, unknownFields);
    }

    /** With the sources and rules of another root. */
    public Config succeeding(Config earlier) {
        return new Config(machine, forced, earlier.sources, earlier.rules, earlier.retired, unknownFields);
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
        return new Config(machine, forced, sources, rules, all, unknownFields);
    }

    Config named(String name) {
        return new Config(name, forced, sources, rules, retired, unknownFields);
    }

    Config markedForced() {
        return new Config(machine, true, sources, rules, retired, unknownFields);
    }

    /** With the source of that name switched on or off. */
    Config switching(String name, boolean on) {
        return withSources(
                sources.stream().map(setting -> setting.name().equals(name) ? setting.switched(on) : setting));
    }

    Config adding(Client client, Path folder, Optional<String> name, Host host) {
        String chosen = name.orElseGet(() -> SourceSetting.freeName(SourceSetting.nameFor(client, folder), this));
        return withSources(Stream.concat(
                sources.stream(), Stream.of(new SourceSetting(chosen, client, host.abbreviate(folder), true))));
    }

    private Config withSources(Stream<SourceSetting> newSources) {
        return new Config(machine, forced, newSources.toList(), rules, retired, unknownFields);
    }
}
