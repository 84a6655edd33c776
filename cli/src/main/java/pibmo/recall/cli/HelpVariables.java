package pibmo.recall.cli;

import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Collectors;
import pibmo.recall.clients.Clients;
import pibmo.recall.clients.api.Client;
import pibmo.recall.host.Host;

/**
 * Defines what help texts say about the clients. An annotation holds only constants, so the texts name these system
 * properties, which picocli fills in.
 */
final class HelpVariables {
    private HelpVariables() {}

    static void define(Host host) {
        Client example = Clients.ALL.get(0);
        // Without the user's variables, so that help reads the same for everyone.
        Host bare = new Host(host.kernel(), Map.of(), Path.of("/"), host.clock());
        String folder = example.sources(bare).get(0).folder();
        System.setProperty("recall.help.ids", Clients.ids("or"));
        System.setProperty("recall.help.titles", Clients.examples("and"));
        System.setProperty("recall.help.connectable", Clients.ids(Client::isConnectable, "or"));
        System.setProperty("recall.help.startable", Clients.ids(Client::isStartable, "or"));
        System.setProperty("recall.help.local", Clients.ids(client -> !client.isImported(), "or"));
        System.setProperty(
                "recall.help.exports",
                Clients.ALL.stream()
                        .filter(Client::isImported)
                        .map(Client::title)
                        .collect(Collectors.joining(" or ")));
        System.setProperty("recall.help.client", example.id());
        System.setProperty("recall.help.folder", folder);
        System.setProperty("recall.help.folderInHome", folder.replace("~/", ""));
    }
}
