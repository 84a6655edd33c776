package pibmo.recall.memory.vault;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import java.nio.file.Files;
import java.util.Objects;
import java.util.Optional;
import pibmo.recall.agent.json.Json;
import pibmo.recall.agent.json.JsonException;
import pibmo.recall.agent.json.JsonObject;
import pibmo.recall.host.Failure;

/** Checks the file that makes a folder a vault, and that says which protocol its writers must follow. */
record VaultMarker(Workspace workspace) {
    static final String PROTOCOL = "1.0.0";

    private static final String RUN_INIT = " Run \"recall vault init\" to ";

    static JsonObject expected() {
        return new JsonObject()
                .put("schemaVersion", 3L)
                .put("protocolVersion", PROTOCOL)
                .put("generatedIndex", true)
                .put("dailyLayout", "unique-files-v1")
                .put("runtime", ".echoes-vault/echoes_vault.py")
                .put("requiredFrontmatter", FrontMatter.REQUIRED);
    }

    /** Reads the marker, and fails for one that even {@code init} must not replace. */
    Optional<JsonObject> read() {
        Optional<JsonObject> marker = workspace.read(workspace.marker()).map(this::parse);
        Object protocol = marker.map(found -> found.get("protocolVersion")).orElse(PROTOCOL);
        if (!protocol.equals(PROTOCOL)) {
            throw new Failure("the vault in " + workspace.top() + " follows protocol " + protocol
                    + ", and Recall knows only " + PROTOCOL + ". Upgrade Recall, or use the program that made it.");
        }
        return marker;
    }

    void require() {
        JsonObject marker = read().orElseThrow(() -> isLegacy()
                ? new Failure("the vault in " + workspace.top() + " is of an older form." + RUN_INIT + "migrate it.")
                : new Failure("there is no vault in " + workspace.top() + "." + RUN_INIT + "create one."));
        JsonObject expected = expected();
        for (String key : expected.names()) {
            if (!Objects.equals(marker.get(key), expected.get(key))) {
                throw new Failure("\"" + key + "\" in " + workspace.marker() + " should be " + expected.get(key) + "."
                        + RUN_INIT + "correct it.");
            }
        }
    }

    /** Says why the vault cannot be used, if it cannot. */
    Optional<String> problem() {
        try {
            require();
            return Optional.empty();
        } catch (Failure e) {
            return Optional.of(e.getMessage());
        }
    }

    boolean isLegacy() {
        return !Files.exists(workspace.marker(), NOFOLLOW_LINKS)
                && (Files.isRegularFile(workspace.index(), NOFOLLOW_LINKS)
                        || !Pages.files(workspace).isEmpty()
                        || !workspace.dailyFiles().isEmpty());
    }

    private JsonObject parse(String text) {
        try {
            return Json.parse(text.getBytes(UTF_8));
        } catch (JsonException e) {
            throw new Failure(
                    "cannot read " + workspace.marker() + ": " + e.getMessage()
                            + ". Restore it from git, or remove it and run \"recall vault init\".",
                    e);
        }
    }
}
