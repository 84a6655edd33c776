package pibmo.recall.clients.api;

import java.util.Optional;
import pibmo.recall.host.Host;
import pibmo.recall.transcript.SessionHeader;

/** Gives what the export for the recap skill needs to know of a client that recap supports. */
public interface RecapSource {
    /** The text from which recap derives a session's id. */
    String sessionKey(FileRole role, SessionHeader header);

    /** The variable in which the client's shell tool has the conversation's id. */
    String sessionVariable();

    /** The id of the conversation from whose shell this process runs, if that is this client's. */
    Optional<String> currentSession(Host host);

    /** Whether each turn stands twice in a transcript. */
    default boolean writesTurnsTwice() {
        return false;
    }
}
