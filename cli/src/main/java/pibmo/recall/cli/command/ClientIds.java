package pibmo.recall.cli.command;

import java.util.Iterator;
import pibmo.recall.clients.Clients;
import pibmo.recall.clients.api.Client;

/** Gives the shell's completion the clients' ids. */
public final class ClientIds implements Iterable<String> {
    @Override
    public Iterator<String> iterator() {
        return Clients.ALL.stream().map(Client::id).iterator();
    }
}
