package pibmo.recall.installer.connect;

import com.fasterxml.jackson.core.JsonToken;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import pibmo.recall.agent.disk.DiskException;
import pibmo.recall.agent.json.JsonException;
import pibmo.recall.agent.source.Client;

/** What a client wants from the user before it does as its settings say. Recall never approves itself. */
final class Approvals {
    private static final String CODEX =
            "Codex runs no hook until you have approved it: start codex, and trust Recall's hooks when it asks, or under /hooks.";

    private Approvals() {}

    static Optional<String> awaited(Connection connection, Path backups) throws DiskException {
        return obstacle(connection, backups)
                .or(() -> Optional.of("Gemini starts MCP servers only in folders that you have told it to trust.")
                        .filter(note -> connection.client() == Client.GEMINI));
    }

    static Optional<String> obstacle(Connection connection, Path backups) throws DiskException {
        try {
            String hooks = new SettingsFile(connection.hooksFile(), backups).read();
            JsonText json = JsonText.of(hooks);
            boolean takesComments = connection.client() == Client.GEMINI;
            if (!json.isStrict(takesComments)) {
                return Optional.of(connection.client().id() + " cannot read " + connection.hooksFile()
                        + ", which has a " + (takesComments ? "" : "comment or a ")
                        + "trailing comma, so no hook runs. Take that out.");
            }
            if (connection.client() == Client.CODEX) {
                int place =
                        json
                                .find(List.of("hooks", "SessionEnd"))
                                .map(JsonText.Value::members)
                                .orElse(List.of())
                                .stream()
                                .map(group -> group.membersOf("hooks").stream()
                                        .anyMatch(hook -> hook.text("command").equals(connection.hookCommand())))
                                .toList()
                                .indexOf(true);
                String config = new SettingsFile(connection.folder().resolve("config.toml"), backups).read();
                return Optional.of(CODEX).filter(note -> !approves(config, "hooks.json:session_end:" + place + ":0"));
            }
            boolean off = json.find(List.of("disableAllHooks"))
                            .filter(flag -> flag.kind() == JsonToken.VALUE_TRUE)
                            .isPresent()
                    || json.find(List.of("hooksConfig", "enabled"))
                            .filter(flag -> flag.kind() == JsonToken.VALUE_FALSE)
                            .isPresent();
            return Optional.of(connection.hooksFile() + " turns all hooks off. Turn them on there.")
                    .filter(note -> off);
        } catch (JsonException e) {
            return Optional.of(connection.hooksFile() + " cannot be read: " + e.getMessage() + ".");
        }
    }

    private static boolean approves(String config, String key) {
        try {
            return TomlServerEdit.approves(config, key);
        } catch (JsonException e) {
            return false;
        }
    }
}
