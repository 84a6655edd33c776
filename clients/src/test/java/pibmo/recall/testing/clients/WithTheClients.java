package pibmo.recall.testing.clients;

import pibmo.recall.agent.source.KnownSources;
import pibmo.recall.clients.Clients;
import pibmo.recall.host.Host;
import pibmo.recall.testing.OnALaptop;

/** Gives each test a laptop whose archive has the real clients' rules. */
public abstract class WithTheClients extends OnALaptop {
    @Override
    protected KnownSources sources(Host host) {
        return Clients.sources(host);
    }
}
