package pibmo.recall.memory.vault;

import java.nio.file.Path;
import java.util.List;
import pibmo.recall.agent.json.JsonObject;

/**
 * Holds what an inspection of the vault found.
 *
 * @param advice each problem with its remedy; empty for a healthy vault
 * @param json the format's reply to {@code status}
 */
public record Health(
        Path vault,
        boolean initialized,
        int pages,
        int deprecated,
        int dailyEntries,
        List<String> advice,
        JsonObject json) {}
