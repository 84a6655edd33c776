package pibmo.recall.agent.root;

import java.nio.file.Path;
import java.util.regex.Pattern;
import pibmo.recall.agent.disk.NameBytes;
import pibmo.recall.agent.json.JsonObject;
import pibmo.recall.agent.source.Client;
import pibmo.recall.agent.source.Source;
import pibmo.recall.agent.source.SourceLayout;
import pibmo.recall.host.Host;

/**
 * A source as {@code config.json} has it. A removed one stays, switched off, so that its name under {@code raw/} goes
 * to no other folder and a client's variable does not bring it back.
 *
 * @param folder absolute, or starting with {@code ~/}
 */
public record SourceSetting(String name, Client client, String folder, boolean enabled) {
    static final Pattern NAME = Pattern.compile("[a-z0-9]([a-z0-9._-]{0,62}[a-z0-9])?");
    private static final int LONGEST_MADE_NAME = 48;

    static SourceSetting usual(Client client) {
        return new SourceSetting(client.id(), client, "~/." + client.id(), true);
    }

    /** A name such as {@code claude-work} for {@code ~/.claude-work}. */
    static String nameFor(Client client, Path folder) {
        String word = "";
        for (Path name : folder) {
            String plain = NameBytes.fold(name.toString())
                    .replace(client.id(), " ")
                    .replaceAll("[^a-z0-9]+", " ")
                    .strip();
            word = plain.isEmpty() ? word : plain;
        }
        word = word.substring(0, Math.min(word.length(), LONGEST_MADE_NAME)).strip();
        return (client.id() + " " + word).strip().replace(' ', '-');
    }

    /** The name, with a number after it if another source has it. */
    static String freeName(String stem, Config config) {
        String name = stem;
        for (int number = 2; config.sourceNamed(name).isPresent(); number++) {
            name = stem + "-" + number;
        }
        return name;
    }

    public Source resolve(Host host) {
        return new Source(name, client, host.path(folder));
    }

    public SourceLayout layout() {
        return client.layoutOf(Path.of(folder));
    }

    public JsonObject toJson() {
        return new JsonObject()
                .put("name", name)
                .put("client", client.id())
                .put("folder", folder)
                .put("enabled", enabled);
    }

    SourceSetting switched(boolean on) {
        return new SourceSetting(name, client, folder, on);
    }
}
