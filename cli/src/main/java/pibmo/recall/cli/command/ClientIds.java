package pibmo.recall.cli.command;

import java.util.Iterator;
import java.util.function.Predicate;
import pibmo.recall.clients.Clients;
import pibmo.recall.clients.api.Client;

/** Gives the shell's completion the ids of the clients that a command takes. */
public abstract class ClientIds implements Iterable<String> {
    private final Predicate<Client> which;

    private ClientIds(Predicate<Client> which) {
        this.which = which;
    }

    @Override
    public Iterator<String> iterator() {
        return Clients.ALL.stream().filter(which).map(Client::id).iterator();
    }

    /** The clients that Recall can be registered with. */
    public static final class Connectable extends ClientIds {
        public Connectable() {
            super(Client::isConnectable);
        }
    }

    /** The clients that have a folder on this machine. */
    public static final class Local extends ClientIds {
        public Local() {
            super(client -> !client.isImported());
        }
    }

    /** The clients that can be started with a prompt. */
    public static final class Startable extends ClientIds {
        public Startable() {
            super(Client::isStartable);
        }
    }
}
