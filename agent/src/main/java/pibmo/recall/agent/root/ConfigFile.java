package pibmo.recall.agent.root;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.nio.file.Files;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import pibmo.recall.agent.disk.Disk;
import pibmo.recall.agent.disk.DiskException;
import pibmo.recall.agent.disk.FileStat;
import pibmo.recall.agent.json.Json;
import pibmo.recall.agent.json.JsonException;
import pibmo.recall.agent.json.JsonObject;
import pibmo.recall.agent.source.UserRules;
import pibmo.recall.host.Failure;
import pibmo.recall.host.Links;

/**
 * Reads and writes {@code config.json}. A file that is not understood stops the command and is never replaced: without
 * its exclusions, a run would archive for good what the user meant to keep out.
 */
public final class ConfigFile {
    private static final String PROGRAM = "recall";
    private static final int LARGEST = 1024 * 1024;
    private static final Duration PATIENCE = Duration.ofSeconds(10);
    /** Sources that the first release has no rules for. It ignores this field, and so archives none of their secrets. */
    private static final String OTHER_SOURCES = "other_sources";

    private static final List<String> FIELDS = List.of(
            "program", "format", "machine", "forced", "sources", OTHER_SOURCES, "exclusions", "inclusions", "retired");
    private static final List<String> SOURCE_FIELDS = List.of("name", "client", "folder", "enabled");

    private ConfigFile() {}

    public static Config read(Root root) {
        if (!root.isInitialised()) {
            throw root.absence();
        }
        try {
            return fromJson(root, document(root));
        } catch (JsonException e) {
            throw new Failure(
                    "cannot read " + root.configFile() + ": " + e.getMessage()
                            + ". Correct it there; nothing was changed.",
                    e);
        } catch (DiskException e) {
            throw e.asFailure();
        }
    }

    /** Applies an edit to the newest content, so that edits made at the same time all count. */
    public static Config update(Root root, UnaryOperator<Config> edit) throws DiskException {
        Config unlocked = read(root);
        if (textOf(edit.apply(unlocked)).equals(textOf(unlocked))) {
            return unlocked;
        }
        try (Lock lock = lock(root)) {
            Config edited = edit.apply(read(root));
            write(root, edited);
            return edited;
        }
    }

    public static JsonObject toJson(Config config) {
        JsonObject json = new JsonObject()
                .put("program", PROGRAM)
                .put("format", config.packed() ? Root.PACKED_FORMAT : Root.FORMAT)
                .put("machine", config.machine())
                .put("forced", config.forced())
                .put(
                        "sources",
                        config.sources().stream().map(SourceSetting::toJson).toList())
                .put("exclusions", config.rules().exclusions())
                .put("inclusions", config.rules().inclusions())
                .put("retired", config.retired());
        config.unknownFields()
                .names()
                .forEach(name -> json.put(name, config.unknownFields().get(name)));
        return json;
    }

    /** The least that a working file holds. */
    static String minimal(Root root, String machine) {
        int format = Files.exists(root.subtree(machine).packed()) ? Root.PACKED_FORMAT : Root.FORMAT;
        return "{\"program\": \"" + PROGRAM + "\", \"format\": " + format + ", \"machine\": \"" + machine + "\"}";
    }

    static Lock lock(Root root) throws DiskException {
        return Lock.acquire(root.configLock(), PATIENCE, () -> {});
    }

    static void write(Root root, Config config) throws DiskException {
        // The file may be a link into the user's dotfiles.
        Disk.writeAtomically(Links.resolve(root.configFile()), textOf(config).getBytes(UTF_8));
    }

    /** A broken file counts if the database lies beside it, so that the user hears where it is broken. */
    static boolean isOurs(Root root) {
        try {
            return PROGRAM.equals(document(root).get("program"));
        } catch (JsonException | DiskException | Failure e) {
            return Files.exists(root.configFile()) && Files.exists(root.database());
        }
    }

    private static String textOf(Config config) {
        return Json.pretty(toStoredJson(config));
    }

    private static JsonObject toStoredJson(Config config) {
        Map<Boolean, List<JsonObject>> usual = config.sources().stream()
                .collect(Collectors.partitioningBy(
                        source -> !source.listedApart(),
                        Collectors.mapping(SourceSetting::toJson, Collectors.toList())));
        JsonObject json = toJson(config).put("sources", usual.get(true));
        return requireNonNull(usual.get(false)).isEmpty() ? json : json.put(OTHER_SOURCES, usual.get(false));
    }

    private static JsonObject document(Root root) throws DiskException, JsonException {
        FileStat stat = FileStat.ofTarget(root.configFile());
        if (!stat.isRegular() || stat.size() > LARGEST) {
            throw new Failure(root.configFile() + " is not a file of at most 1 MiB, so it is not Recall's."
                    + " Name another folder with --root.");
        }
        return Json.parse(Disk.readAll(root.configFile()));
    }

    private static Config fromJson(Root root, JsonObject json) throws JsonException {
        if (!PROGRAM.equals(json.get("program"))) {
            throw new Failure(root.configFile() + " belongs to another program: it lacks \"program\": \"" + PROGRAM
                    + "\". Name another folder with --root; nothing was changed.");
        }
        long format = json.number("format");
        if (format > Root.PACKED_FORMAT) {
            throw new Failure("the archive at " + root.folder() + " has format " + format + ", and this Recall knows"
                    + " formats up to " + Root.PACKED_FORMAT + ". Upgrade Recall; nothing was changed.");
        }
        if (format < 1) {
            throw json.invalid("format", "must be " + Root.FORMAT);
        }
        if (!MachineName.isValid(json.text("machine"))) {
            throw json.invalid("machine", MachineName.REQUIREMENT);
        }
        UserRules rules = new UserRules(patterns(json, "exclusions"), patterns(json, "inclusions"));
        return new Config(
                json.text("machine"),
                json.flag("forced", false),
                format == Root.PACKED_FORMAT,
                sources(json),
                rules,
                json.texts("retired"),
                unknownFields(json));
    }

    private static List<String> patterns(JsonObject json, String field) throws JsonException {
        for (String pattern : json.texts(field)) {
            Optional<String> flaw = UserRules.flawIn(pattern);
            if (flaw.isPresent()) {
                throw json.invalid(field, "has a pattern that " + flaw.get());
            }
        }
        return json.texts(field);
    }

    private static List<SourceSetting> sources(JsonObject json) throws JsonException {
        Map<String, SourceSetting> byName = new LinkedHashMap<>();
        for (String field : List.of("sources", OTHER_SOURCES)) {
            for (JsonObject entry : json.objects(field)) {
                SourceSetting source = source(entry, field.equals(OTHER_SOURCES));
                if (byName.put(source.name(), source) != null) {
                    throw entry.invalid("name", "is already the name of another source");
                }
            }
        }
        return List.copyOf(byName.values());
    }

    private static SourceSetting source(JsonObject entry, boolean listedApart) throws JsonException {
        for (String field : entry.names()) {
            if (!SOURCE_FIELDS.contains(field)) {
                throw entry.invalid(field, "is not one of " + String.join(", ", SOURCE_FIELDS));
            }
        }
        String name = entry.text("name").toLowerCase(Locale.ROOT);
        if (!SourceSetting.NAME.matcher(name).matches()) {
            throw entry.invalid("name", MachineName.REQUIREMENT);
        }
        String client = entry.text("client").toLowerCase(Locale.ROOT);
        String folder = entry.text("folder");
        if (!folder.startsWith("/") && !folder.startsWith("~/")) {
            throw entry.invalid("folder", "must start with / or ~/");
        }
        return new SourceSetting(name, client, folder, entry.flag("enabled", true), listedApart);
    }

    /** Refuses a near miss such as "exclude", which would otherwise exclude nothing without a word. */
    private static JsonObject unknownFields(JsonObject json) throws JsonException {
        JsonObject unknown = new JsonObject();
        for (String name : json.names()) {
            if (FIELDS.contains(name)) {
                continue;
            }
            for (String field : List.of("sources", "exclusions", "inclusions")) {
                if (name.strip().regionMatches(true, 0, field, 0, 3)) {
                    throw json.invalid(name, "is not a setting (did you mean \"" + field + "\"?)");
                }
            }
            unknown.put(name, json.get(name));
        }
        return unknown;
    }
}
