package pibmo.recall.agent.root;

import java.nio.file.Path;
import java.util.regex.Pattern;
import pibmo.recall.agent.disk.NameBytes;
import pibmo.recall.agent.json.JsonObject;
import pibmo.recall.agent.source.KnownSources;
import pibmo.recall.agent.source.Source;
import pibmo.recall.host.Failure;
import pibmo.recall.host.Host;

/**
 * Holds a source as {@code config.json} has it. A removed one stays, switched off, so that its name under {@code raw/}
 * goes to no other folder and a client's variable does not bring it back.
 *
 * @param folder absolute, or starting with {@code ~/}
 * @param listedApart whether it stands in {@code other_sources}
 */
public record SourceSetting(String name, String client, String folder, boolean enabled, boolean listedApart) {
    static final Pattern NAME = Pattern.compile("[a-z0-9]([a-z0-9._-]{0,62}[a-z0-9])?");
    private static final int LONGEST_MADE_NAME = 48;

    /** A name such as {@code CLIENT-work} for {@code ~/.CLIENT-work}. */
    static String nameFor(String client, Path folder) {
        String word = "";
        for (Path name : folder) {
            String plain = NameBytes.fold(name.toString())
                    .replace(client, " ")
                    .replaceAll("[^a-z0-9]+", " ")
                    .strip();
            word = plain.isEmpty() ? word : plain;
        }
        word = word.substring(0, Math.min(word.length(), LONGEST_MADE_NAME)).strip();
        return (client + " " + word).strip().replace(' ', '-');
    }

    /** The name, with a number after it if another source has it. */
    static String freeName(String stem, Config config) {
        String name = stem;
        for (int number = 2; config.sourceNamed(name).isPresent(); number++) {
            name = stem + "-" + number;
        }
        return name;
    }

    public Path location(Host host) {
        return host.path(folder);
    }

    /** Fails if its client is unknown, since then so are its credentials. */
    public Source resolve(KnownSources known) {
        return known.source(name, client, location(known.host()))
                .orElseThrow(() -> new Failure("config.json gives the source " + name + " the client \"" + client
                        + "\", which must be one of " + String.join(", ", known.clients())
                        + ". Correct it there, or upgrade Recall; nothing was changed."));
    }

    public JsonObject toJson() {
        return new JsonObject()
                .put("name", name)
                .put("client", client)
                .put("folder", folder)
                .put("enabled", enabled);
    }

    SourceSetting switched(boolean on) {
        return new SourceSetting(name, client, folder, on, listedApart);
    }
}
