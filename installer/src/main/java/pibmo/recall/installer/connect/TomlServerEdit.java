package pibmo.recall.installer.connect;

import static pibmo.recall.clients.api.Connector.NAME;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import pibmo.recall.agent.json.JsonException;
import pibmo.recall.clients.api.SettingsParser;

/** Edits the MCP server in a TOML file, below the table {@code key}. Each edit is parsed again, and must have changed nothing else. */
record TomlServerEdit(Path file, String key, Connection connection) implements Edit {

    /** The table or one below it, with the blank line before it and the lines up to its last value. */
    private Pattern table() {
        return Pattern.compile("(?m)(?:^\\r?\\n)?^[ \\t]*\\[\\s*" + Pattern.quote(key)
                + "\\s*\\.\\s*[\"']?recall[\"']?\\s*(?:\\.[^\\]\\n]*)?\\][^\\n]*\\n?"
                + "(?:(?:^[ \\t]*(?:#[^\\n]*)?\\r?\\n)*+^[ \\t]*+[^\\[#\\s][^\\n]*\\n?)*+");
    }

    @Override
    public String add(String text) throws JsonException {
        if (SettingsParser.toml(text).path(key).has(NAME)) {
            throw new JsonException(JsonServerEdit.TAKEN);
        }
        String table = (text.isEmpty() ? "" : text.endsWith("\n") ? "\n" : "\n\n") + "[" + key + "." + NAME
                + "]\ncommand = "
                + quote(connection.serverProgram()) + "\nargs = ["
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
        String less = checked(text, table().matcher(text).replaceAll(""));
        if (SettingsParser.toml(less).path(key).has(NAME)) {
            throw new JsonException("Recall's server is no longer a table of its own, [" + key + "." + NAME + "]");
        }
        return less;
    }

    @Override
    public boolean isIn(String text) throws JsonException {
        return commandIn(text).equals(connection.serverCommand());
    }

    private String checked(String before, String after) throws JsonException {
        String advice = key + " is not written as tables, like [" + key + ".NAME]";
        try {
            if (withoutOurs(before).equals(withoutOurs(after))) {
                return after;
            }
        } catch (JsonException e) {
            // The text before was sound, so this is the same trouble.
        }
        throw new JsonException(advice);
    }

    private JsonNode withoutOurs(String text) throws JsonException {
        ObjectNode top = SettingsParser.toml(text);
        if (top.get(key) instanceof ObjectNode servers && servers.without(NAME).isEmpty()) {
            top.remove(key);
        }
        return top;
    }

    private List<String> commandIn(String text) throws JsonException {
        JsonNode server = SettingsParser.toml(text).path(key).path(NAME);
        return Stream.concat(
                        Stream.of(server.path("command")), server.path("args").valueStream())
                .map(JsonNode::asText)
                .toList();
    }

    /** JSON's escapes are among TOML's. */
    private static String quote(String text) {
        return TextNode.valueOf(text).toString().replace("\u007f", "\\u007f");
    }
}
