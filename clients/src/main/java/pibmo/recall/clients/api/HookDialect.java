package pibmo.recall.clients.api;

import pibmo.recall.agent.json.JsonObject;
import pibmo.recall.host.Host;

/** Translates between a client's hook events and replies, and the usual ones, which are Claude Code's. */
public interface HookDialect {
    /** The usual form of an event that the client has sent. */
    JsonObject fromClient(JsonObject event, Host host);

    /** The form in which the client understands a usual reply. */
    JsonObject toClient(JsonObject reply);
}
