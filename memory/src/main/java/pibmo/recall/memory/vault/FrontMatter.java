package pibmo.recall.memory.vault;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import pibmo.recall.agent.json.Json;
import pibmo.recall.agent.json.JsonException;
import pibmo.recall.agent.json.JsonObject;
import pibmo.recall.host.Failure;

/**
 * Parses and checks the block at the top of a page. The format's rules are simpler than YAML's, and differ from them.
 *
 * @param text the whole page, trimmed and with one final newline
 * @param end where the closing line starts in that text
 * @param status case-folded
 * @param summary absent in a page of an older writer
 */
record FrontMatter(String text, int end, String status, Optional<String> summary) {
    static final List<String> REQUIRED = List.of("type", "stack", "status", "summary");

    private static final String FENCE = "---";
    private static final Pattern KEY = Pattern.compile("(?s)([A-Za-z][A-Za-z0-9_-]*):(.*)");
    private static final String EXAMPLE = "\"type: note\", \"stack: []\", \"status: active\" and \"summary: ...\"";

    /** Takes a page's text without CR. A failure's message goes after the page's name. */
    static FrontMatter parse(String content) {
        String text = VaultText.trim(content) + "\n";
        if (VaultText.hasConflictMarker(text)) {
            throw new Failure("it has a git conflict marker. Resolve the conflict, and remove that line.");
        }
        if (text.startsWith("\uFEFF")) {
            throw new Failure("it starts with a byte order mark, which other writers refuse. Save it without.");
        }
        List<String> lines = VaultText.lines(text);
        int count = lines.subList(1, lines.size()).indexOf(FENCE);
        if (!lines.get(0).equals(FENCE) || count < 0) {
            throw new Failure("it has no front matter. Start it with the lines " + EXAMPLE + " between two of ---.");
        }
        Map<String, String> values = values(lines.subList(1, count + 1));
        List<String> missing = Stream.of("type", "stack", "status")
                .filter(key -> !values.containsKey(key))
                .toList();
        if (!missing.isEmpty()) {
            throw new Failure(
                    "its front matter lacks " + String.join(", ", missing) + ". It needs lines like " + EXAMPLE + ".");
        }
        scalar(values, "type");
        return new FrontMatter(
                text,
                lines.subList(0, count + 1).stream()
                        .mapToInt(line -> line.length() + 1)
                        .sum(),
                VaultText.fold(scalar(values, "status")),
                values.containsKey("summary") ? Optional.of(Summary.of(scalar(values, "summary"))) : Optional.empty());
    }

    String requireSummary() {
        return summary.orElseThrow(() -> new Failure("its front matter lacks summary. Add a line \"summary: ...\"."));
    }

    /** Adds the summary as the last line of the front matter. */
    FrontMatter withSummary(String added) {
        if (VaultText.lines(text.substring(0, end)).stream().anyMatch(line -> line.startsWith("summary:"))) {
            throw new Failure("its line \"summary:\" is empty. Write the summary there, or remove that line.");
        }
        String object = Json.compact(new JsonObject().put("summary", added));
        String quoted = object.substring(object.indexOf(':') + 1, object.length() - 1);
        return parse(text.substring(0, end) + "summary: " + quoted + "\n" + text.substring(end));
    }

    /** Maps each key that has a value to the text on its line, which is empty if the value is below it. */
    private static Map<String, String> values(List<String> block) {
        List<String> lines = block.stream()
                .filter(line ->
                        !VaultText.trim(line).isEmpty() && !VaultText.trim(line).startsWith("#"))
                .toList();
        Set<String> keys = new HashSet<>();
        Map<String, String> values = new HashMap<>();
        for (int i = 0; i < lines.size(); i++) {
            Matcher line = KEY.matcher(lines.get(i));
            if (line.matches()) {
                if (!keys.add(line.group(1))) {
                    throw new Failure("its front matter has " + line.group(1) + " twice. Remove one.");
                }
                String value = VaultText.trim(line.group(2));
                if (!value.isEmpty()
                        || (i + 1 < lines.size()
                                && VaultText.isWhitespace(lines.get(i + 1).charAt(0)))) {
                    values.put(line.group(1), value);
                }
            }
        }
        return values;
    }

    private static String scalar(Map<String, String> values, String key) {
        String value = values.getOrDefault(key, "");
        if (value.isEmpty()) {
            throw new Failure("its " + key + " is below the key. Put it on the same line.");
        }
        if (value.startsWith("\"")) {
            return unquote(value)
                    .orElseThrow(() -> new Failure("its " + key + " starts with \" but is not one JSON string."
                            + " Put all of it in quotes, and write \\\" for a quote inside."));
        }
        return value.length() > 1 && value.startsWith("'") && value.endsWith("'")
                ? value.substring(1, value.length() - 1).replace("''", "'")
                : value;
    }

    private static Optional<String> unquote(String quoted) {
        try {
            JsonObject object = Json.parse(("{\"value\":" + quoted + "}").getBytes(UTF_8));
            return object.names().size() == 1 ? Optional.of(object.text("value")) : Optional.empty();
        } catch (JsonException malformed) {
            return Optional.empty();
        }
    }
}
