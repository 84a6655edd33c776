package pibmo.recall.doctor;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import pibmo.recall.agent.catalog.Holding;
import pibmo.recall.agent.disk.Disk;
import pibmo.recall.agent.disk.DiskException;
import pibmo.recall.agent.disk.FileStat;
import pibmo.recall.agent.json.Json;
import pibmo.recall.agent.json.JsonException;
import pibmo.recall.agent.json.JsonObject;
import pibmo.recall.agent.report.Formats;
import pibmo.recall.agent.source.Source;
import pibmo.recall.clients.Clients;
import pibmo.recall.host.Host;

/** When each client deletes its conversations, and how many it has deleted that the archive still has. */
final class Retention {
    private static final Duration USUAL = Duration.ofDays(30);
    private static final long LARGEST_SETTINGS = 4 * 1024 * 1024;
    private static final Pattern GEMINI_AGE = Pattern.compile("(\\d{1,6})([hdwm])");
    private static final Map<String, Duration> GEMINI_UNITS =
            Map.of("h", Duration.ofHours(1), "d", Duration.ofDays(1), "w", Duration.ofDays(7), "m", USUAL);

    /** The first group that matched is a conversation's id, which stays when its file is moved or compressed. */
    private static final Map<String, Pattern> CONVERSATION_FILES = Map.of(
            "claude", Pattern.compile("projects/[^/]+/(?!agent-)([^/.]+)\\.jsonl"),
            "codex", Pattern.compile("(?:archived_)?sessions/(?:.*/)?rollout-(?:[0-9T-]{19}-)?([^/._]+)[^/]*"),
            "gemini",
                    Pattern.compile(
                            "tmp/[^/]+/chats/(session-[^/.]+)\\.jsonl?|antigravity[^/]*/conversations/([^/.]+)\\.(?:db|pb)"));

    /** In words that follow the client's name. */
    private record Policy(String words, Optional<Duration> age) {
        static Policy deletesAfter(Duration age) {
            return new Policy(
                    "deletes after "
                            + (age.toHoursPart() == 0 ? Formats.count(age.toDays(), "day") : Formats.span(age)),
                    Optional.of(age));
        }
    }

    private Retention() {}

    /** Claude Desktop states no rule for its sessions. */
    static boolean isKnownFor(Source source) {
        return source.layout().id().equals(source.client());
    }

    static Finding judge(Host host, Source source, List<Holding> holdings, Duration interval) {
        String id = "retention." + source.name();
        String client = source.client().toUpperCase(Locale.ROOT).charAt(0)
                + source.client().substring(1);
        long onlyHere = conversationsOnlyHere(source, holdings);
        String count = "; " + Formats.count(onlyHere, "conversation") + (onlyHere == 1 ? " now exists" : " now exist")
                + " only here";
        // Under the macOS sandbox, Gemini still reads the settings of its usual folder.
        Path settings = (source.folder().endsWith(".cache/.gemini")
                        ? Clients.named(source.client()).orElseThrow().folder(host)
                        : source.folder())
                .resolve("settings.json");
        Policy policy;
        try {
            policy = switch (source.client()) {
                case "claude" -> claude(Json.parse(read(settings)));
                case "gemini" -> gemini(Json.parseLeniently(read(settings)));
                default -> new Policy("does not delete by age", Optional.empty());
            };
        } catch (JsonException | DiskException e) {
            return Finding.warn(
                    id,
                    client + "'s settings cannot be read (" + e.getMessage() + "), so expect it to delete after 30 days"
                            + count,
                    Finding.byHand("Correct " + settings + "."));
        }
        Duration age = policy.age().orElse(Duration.ofDays(Integer.MAX_VALUE));
        if (age.isZero()) {
            return Finding.fail(
                    id,
                    client + "'s retention is 0 or less, with which it writes no transcripts or rejects its settings"
                            + count,
                    Finding.byHand("Set it to 30 days or more in " + settings + "."));
        }
        return age.compareTo(interval.multipliedBy(2)) <= 0
                ? Finding.warn(
                        id,
                        client + " " + policy.words() + ", which one missed run could outlast" + count,
                        Finding.byHand(
                                "Keep conversations longer in " + settings + ", or install with a shorter --every."))
                : Finding.ok(id, client + " " + policy.words() + count);
    }

    private static long conversationsOnlyHere(Source source, List<Holding> holdings) {
        Map<String, Boolean> gone = new HashMap<>();
        for (Holding holding : holdings) {
            Matcher name = requireNonNull(CONVERSATION_FILES.get(source.client()))
                    .matcher(holding.file().path().text());
            if (holding.file().source().equals(source.name()) && holding.bytes() > 0 && name.matches()) {
                gone.merge(
                        name.group(1) != null ? name.group(1) : name.group(2), holding.onlyHere(), Boolean::logicalAnd);
            }
        }
        return gone.values().stream().filter(Boolean::booleanValue).count();
    }

    private static Policy claude(JsonObject settings) throws JsonException {
        String field = "cleanupPeriodDays";
        long days =
                settings.has(field) ? Math.max(0, Math.min(settings.number(field), Integer.MAX_VALUE)) : USUAL.toDays();
        return Policy.deletesAfter(Duration.ofDays(days));
    }

    private static Policy gemini(JsonObject settings) throws JsonException {
        if (!(settings.get("general") instanceof JsonObject general
                && general.get("sessionRetention") instanceof JsonObject retention)) {
            return Policy.deletesAfter(USUAL);
        }
        if (!retention.flag("enabled", true)) {
            return new Policy("does not delete by age", Optional.empty());
        }
        Matcher age = GEMINI_AGE.matcher(retention.has("maxAge") ? retention.text("maxAge") : "30d");
        if (!age.matches()) {
            throw retention.invalid("maxAge", "must be like 24h, 30d, 4w or 2m");
        }
        Policy byAge = Policy.deletesAfter(
                requireNonNull(GEMINI_UNITS.get(age.group(2))).multipliedBy(Long.parseLong(age.group(1))));
        return retention.has("maxCount")
                ? new Policy(
                        byAge.words() + ", or beyond " + Formats.count(retention.number("maxCount"), "conversation")
                                + " in a project",
                        byAge.age())
                : byAge;
    }

    private static byte[] read(Path settings) throws DiskException {
        long size = Files.isRegularFile(settings) ? FileStat.ofTarget(settings).size() : 0;
        return size > 0 && size <= LARGEST_SETTINGS ? Disk.readAll(settings) : "{}".getBytes(UTF_8);
    }
}
