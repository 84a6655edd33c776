package pibmo.recall.clients.codex;

import java.util.Locale;
import java.util.Optional;
import pibmo.recall.clients.api.FileRole;
import pibmo.recall.clients.api.RecapSource;
import pibmo.recall.host.Host;
import pibmo.recall.transcript.SessionHeader;

/** Names Codex's threads as recap does. */
final class CodexRecap implements RecapSource {
    @Override
    public String sessionKey(FileRole role, SessionHeader header) {
        return "codex-session\u001f" + header.id().toLowerCase(Locale.ROOT);
    }

    @Override
    public String sessionVariable() {
        return "CODEX_THREAD_ID";
    }

    /** A Claude Code that Codex has started inherits the variable. */
    @Override
    public Optional<String> currentSession(Host host) {
        boolean inClaude = host.variable("CLAUDECODE")
                .filter("1"::equals)
                .or(() -> host.variable("CLAUDE_CODE_ENTRYPOINT"))
                .isPresent();
        return host.variable(sessionVariable()).filter(id -> !inClaude);
    }

    @Override
    public boolean writesTurnsTwice() {
        return true;
    }
}
