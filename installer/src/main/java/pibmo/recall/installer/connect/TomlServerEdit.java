package pibmo.recall.installer.connect;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import com.fasterxml.jackson.dataformat.toml.TomlMapper;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import pibmo.recall.agent.json.JsonException;

/** The MCP server in Codex's {@code config.toml}. Each edit is parsed again, and must have changed nothing else. */
record TomlServerEdit(Path file, Connection connection) implements Edit {
    static final String SERVERS = "mcp_servers";
    /** The table or one below it, with the blank line before it and the lines up to its last value. */
    private static final Pattern TABLE = Pattern.compile(
            "(?m)(?:^\\r?\\n)?^[ \\t]*\\[\\s*mcp_servers\\s*\\.\\s*[\"']?recall[\"']?\\s*(?:\\.[^\\]\\n]*)?\\][^\\n]*\\n?"
                    + "(?:(?:^[ \\t]*(?:#[^\\n]*)?\\r?\\n)*+^[ \\t]*+[^\\[#\\s][^\\n]*\\n?)*+");

    @Override
    public String add(String text) throws JsonException {
        if (parse(text).path(SERVERS).has(NAME)) {
            throw new JsonException(JsonServerEdit.TAKEN);
        }
        String table = (text.isEmpty() ? "" : text.endsWith("\n") ? "\n" : "\n\n") + "[" + SERVERS + "." + NAME
                + "]\ncommand = "
                + quote(connection.launcher().toString()) + "\nargs = ["
                + connection.serverArguments().stream()
                        .map(TomlServerEdit::quote)
                        .collect(Collectors.joining(", ")) + "]\n";
        return checked(text, text + (text.contains("\r\n") ? table.replace("\n", "\r\n") : table));
    }

    @Override
    public String remove(String text, String original) throws JsonException {
        if (!Connection.isOurServer(commandIn(text))) {
            return text;
        }
        String less = checked(text, TABLE.matcher(text).replaceAll(""));
        if (parse(less).path(SERVERS).has(NAME)) {
            throw new JsonException("Recall's server is no longer a table of its own, [" + SERVERS + "." + NAME + "]");
        }
        return less;
    }

    @Override
    public boolean isIn(String text) throws JsonException {
        return commandIn(text).equals(connection.serverCommand());
    }

    private static String checked(String before, String after) throws JsonException {
        String advice = SERVERS + " is not written as tables, like [" + SERVERS + ".NAME]";
        try {
            if (withoutOurs(before).equals(withoutOurs(after))) {
                return after;
            }
        } catch (JsonException e) {
            // The text before was sound, so this is the same trouble.
        }
        throw new JsonException(advice);
    }

    private static JsonNode withoutOurs(String text) throws JsonException {
        ObjectNode top = parse(text);
        if (top.get(SERVERS) instanceof ObjectNode servers
                && servers.without(NAME).isEmpty()) {
            top.remove(SERVERS);
        }
        return top;
    }

    private static List<String> commandIn(String text) throws JsonException {
        JsonNode server = parse(text).path(SERVERS).path(NAME);
        return Stream.concat(
                        Stream.of(server.path("command")), server.path("args").valueStream())
                .map(JsonNode::asText)
                .toList();
    }

    static ObjectNode parse(String text) throws JsonException {
        try {
            return new TomlMapper().readTree(text.replaceFirst("^\uFEFF", "")) instanceof ObjectNode top
                    ? top
                    : JsonNodeFactory.instance.objectNode();
        } catch (JsonProcessingException e) {
            throw JsonException.of(e);
        }
    }

    /** JSON's escapes are among TOML's. */
    private static String quote(String text) {
        return TextNode.valueOf(text).toString().replace("\u007f", "\\u007f");
    }
}
