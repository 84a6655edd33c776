package pibmo.recall.installer.alarm;

import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import pibmo.recall.agent.disk.NameBytes;
import pibmo.recall.agent.json.Controls;
import pibmo.recall.host.Host;
import pibmo.recall.host.Platform;
import pibmo.recall.host.Programs;
import pibmo.recall.installer.Markup;

/** Desktop notifications, through whichever program the system has for them. */
record Desktop(Host host) {
    private static final int LONGEST_TEXT = 400;
    private static final Duration PATIENCE = Duration.ofSeconds(10);

    /** Tells whether a notification was shown. */
    boolean announce(String title, String text) {
        String plain = text.codePoints()
                .map(character -> Controls.isControl(character) || NameBytes.isStrayByte(character) ? ' ' : character)
                .limit(LONGEST_TEXT)
                .collect(StringBuilder::new, StringBuilder::appendCodePoint, StringBuilder::append)
                .toString();
        Programs programs = new Programs(withSessionBus());
        return commands(title, plain).stream()
                .anyMatch(command -> programs.run(command, PATIENCE).succeeded());
    }

    private List<List<String>> commands(String title, String text) {
        if (host.platform() == Platform.MACOS) {
            // As arguments, so that the text is never read as AppleScript.
            return List.of(List.of(
                    "osascript",
                    "-e",
                    "on run argv",
                    "-e",
                    "display notification (item 2 of argv) with title (item 1 of argv)",
                    "-e",
                    "end run",
                    title,
                    text));
        }
        String markup = Markup.escape(text);
        return List.of(
                // notify-send reads backslashes in the body as escapes.
                List.of(
                        "notify-send",
                        "--app-name=Recall",
                        "--urgency=critical",
                        "--",
                        title,
                        markup.replace("\\", "\\\\")),
                List.of(
                        "busctl",
                        "--user",
                        "call",
                        "--",
                        "org.freedesktop.Notifications",
                        "/org/freedesktop/Notifications",
                        "org.freedesktop.Notifications",
                        "Notify",
                        "susssasa{sv}i",
                        "Recall",
                        "0",
                        "",
                        title,
                        markup,
                        "0",
                        "0",
                        "0"));
    }

    /** cron's jobs are not told where the session's bus is. */
    private Host withSessionBus() {
        Map<String, String> environment = new HashMap<>(host.environment());
        if (host.platform() != Platform.MACOS) {
            environment.putIfAbsent(
                    "XDG_RUNTIME_DIR", "/run/user/" + host.kernel().userId());
        }
        return new Host(host.kernel(), environment, host.workingDirectory(), host.clock());
    }
}
