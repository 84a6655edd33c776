package pibmo.recall.clients.claude;

import java.util.Optional;
import pibmo.recall.clients.api.FileRole;
import pibmo.recall.clients.api.RecapSource;
import pibmo.recall.host.Host;
import pibmo.recall.transcript.SessionHeader;

/** Names Claude's sessions as recap does. */
final class ClaudeRecap implements RecapSource {
    @Override
    public String sessionKey(FileRole role, SessionHeader header) {
        return "claude\u001f" + role.path().text().replaceFirst("^projects/", "");
    }

    @Override
    public String sessionVariable() {
        return "CLAUDE_CODE_SESSION_ID";
    }

    @Override
    public Optional<String> currentSession(Host host) {
        return host.variable("CLAUDE_SESSION_ID").or(() -> host.variable(sessionVariable()));
    }
}
