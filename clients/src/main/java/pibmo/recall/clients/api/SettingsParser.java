package pibmo.recall.clients.api;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.dataformat.toml.TomlMapper;
import pibmo.recall.agent.json.JsonException;

/** Parses the text of a settings file, which may be empty or start with a byte order mark. */
public final class SettingsParser {
    private SettingsParser() {}

    /** Allows comments. */
    public static JsonNode json(String text) throws JsonException {
        return parse(
                JsonMapper.builder().enable(JsonReadFeature.ALLOW_JAVA_COMMENTS).build(), text);
    }

    public static ObjectNode toml(String text) throws JsonException {
        return parse(new TomlMapper(), text);
    }

    private static ObjectNode parse(ObjectMapper mapper, String text) throws JsonException {
        try {
            return mapper.readTree(text.replaceFirst("^\uFEFF", "")) instanceof ObjectNode top
                    ? top
                    : JsonNodeFactory.instance.objectNode();
        } catch (JsonProcessingException e) {
            throw JsonException.of(e);
        }
    }
}
