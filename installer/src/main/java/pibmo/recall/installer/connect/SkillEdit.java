package pibmo.recall.installer.connect;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static pibmo.recall.clients.api.Connector.NAME;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import pibmo.recall.agent.json.JsonException;

/** Writes or removes one whole file of the skill. */
record SkillEdit(Path file, String content) implements Edit {
    private static final String MARK = "Written by \"recall connect\"";

    static SkillEdit of(Connection connection, Path skills, String name) {
        try (InputStream in = requireNonNull(SkillEdit.class.getResourceAsStream("skill/" + name))) {
            JsonNode words = JsonNodeFactory.instance
                    .arrayNode()
                    .add(connection.launcher().toString())
                    .add("--root")
                    .add(connection.root().toString());
            String content = new String(in.readAllBytes(), UTF_8)
                    .replace("@COMMAND@", connection.shellLine())
                    .replace("[\"recall\"]", words.toString());
            return new SkillEdit(skills.resolve(NAME).resolve(name), content);
        } catch (IOException e) {
            throw new UncheckedIOException("the program lacks its own skill", e);
        }
    }

    @Override
    public String add(String text) throws JsonException {
        if (!text.isEmpty()) {
            throw new JsonException("it belongs to another skill named \"" + NAME + "\"");
        }
        return content;
    }

    @Override
    public String remove(String text, String original) {
        return text.contains(MARK) ? "" : text;
    }

    @Override
    public boolean isIn(String text) {
        return text.equals(content);
    }
}
