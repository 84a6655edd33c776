package pibmo.recall.agent.root;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import pibmo.recall.agent.disk.NameBytes;
import pibmo.recall.agent.source.KnownSources;
import pibmo.recall.agent.source.Rule;
import pibmo.recall.agent.source.Rules;
import pibmo.recall.agent.source.Source;
import pibmo.recall.agent.source.SourceSpec;
import pibmo.recall.agent.source.UserRules;
import pibmo.recall.host.Failure;

/** Applies the changes to the settings that a user asks for, and refuses those that would not work. */
public record ConfigEdits(KnownSources sources, Root root) {
    public Config addSource(Config listed, String nameOrFolder, Optional<String> client, Optional<String> name) {
        Config config = listed.withUsualSources(sources);
        Path folder = config.sourceNamed(nameOrFolder)
                .map(known -> known.location(sources.host()))
                .orElseGet(() -> sources.host().path(nameOrFolder));
        sources.objectionTo(folder, root.folder()).ifPresent(objection -> {
            throw new Failure("cannot keep " + folder + ": " + objection + ". Name the client's own folder.");
        });
        Destinations.last(root).ifPresent(last -> {
            if (last.folder().startsWith(folder) || folder.startsWith(last.folder())) {
                throw new Failure("cannot keep " + folder + ": it overlaps the destination at " + last.folder()
                        + ". Name the client's own folder.");
            }
        });
        Optional<SourceSetting> known = config.sourceAt(folder, sources.host());
        if (known.isPresent()) {
            return config.switching(known.get().name(), true);
        }
        if (!Files.isDirectory(folder)) {
            throw new Failure("cannot keep " + folder + ": there is no such folder. Name the client's folder.");
        }
        SourceSpec owner = client.or(() -> sources.recognise(folder))
                .flatMap(id -> sources.kindOf(id, folder))
                .orElseThrow(() -> usage("cannot tell which client " + folder + " belongs to. Add --client with one of "
                        + String.join(", ", sources.clients()) + ": it decides which files count as credentials."));
        Optional<String> plainName = name.map(text -> text.toLowerCase(Locale.ROOT));
        if (plainName.filter(SourceSetting.NAME.asMatchPredicate().negate()).isPresent()) {
            throw usage("--name " + MachineName.REQUIREMENT + ".");
        }
        if (plainName.flatMap(config::sourceNamed).isPresent()) {
            throw new Failure("the name " + plainName.orElseThrow() + " belongs to another source. Choose another.");
        }
        return config.adding(owner, folder, plainName, sources.host());
    }

    public Config removeSource(Config listed, String nameOrFolder) {
        Config config = listed.withUsualSources(sources);
        return config.sourceNamed(nameOrFolder)
                .or(() -> config.sourceAt(sources.host().path(nameOrFolder), sources.host()))
                .map(source -> config.switching(source.name(), false))
                .orElseThrow(() -> unknown("source", nameOrFolder));
    }

    public Config addExclusions(Config config, List<String> patterns) {
        patterns.forEach(ConfigEdits::requireValid);
        return config.withRules(config.rules().excluding(patterns));
    }

    public Config addInclusion(Config config, String pattern) {
        requireValid(pattern);
        Config edited = config.withRules(config.rules().including(List.of(pattern)));
        for (Source source : config.enabledSources(sources)) {
            Optional<Rule> credential = new Rules(source, config.rules(), sources.host()).credentialNamedBy(pattern);
            if (credential.isPresent()) {
                throw new Failure("cannot include " + pattern + ": credentials never enter the archive ("
                        + credential.get().describe() + "). If it holds no secret, give it another name.");
            }
        }
        return edited;
    }

    public Config removeExclusion(Config config, String pattern) {
        UserRules rules = config.rules();
        return config.withRules(new UserRules(without(rules.exclusions(), "exclusion", pattern), rules.inclusions()));
    }

    public Config removeInclusion(Config config, String pattern) {
        UserRules rules = config.rules();
        return config.withRules(new UserRules(rules.exclusions(), without(rules.inclusions(), "inclusion", pattern)));
    }

    private List<String> without(List<String> patterns, String kind, String pattern) {
        List<String> rest = patterns.stream()
                .filter(other -> !plain(other).equals(plain(pattern)))
                .toList();
        if (rest.size() == patterns.size()) {
            throw unknown(kind, pattern);
        }
        return rest;
    }

    /** The shell may have expanded {@code ~} one time and not the other. */
    private String plain(String pattern) {
        String full = pattern.startsWith("~/") ? sources.host().requireHome() + pattern.substring(1) : pattern;
        return NameBytes.fold(full).strip().replaceAll("/+$", "");
    }

    private static void requireValid(String pattern) {
        UserRules.flawIn(pattern).ifPresent(flaw -> {
            throw usage("the pattern " + flaw + ". An example: 'projects/-home-me-secret*'.");
        });
    }

    private static Failure unknown(String kind, String text) {
        return new Failure(
                Failure.Kind.NOT_FOUND, "there is no " + kind + " " + text + ". \"recall config\" lists them.");
    }

    private static Failure usage(String message) {
        return new Failure(Failure.Kind.USAGE, message);
    }
}
