package pibmo.recall.installer.alarm;

import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import pibmo.recall.agent.disk.NameBytes;
import pibmo.recall.agent.json.Controls;
import pibmo.recall.host.Host;
import pibmo.recall.host.Markup;
import pibmo.recall.host.Platform;
import pibmo.recall.host.Programs;

/** Shows desktop notifications, through whichever program the system has for them. */
record Desktop(Host host) {
    private static final int LONGEST_TEXT = 400;
    private static final Duration PATIENCE = Duration.ofSeconds(10);
    /** Without a desktop, osascript has failed by then. */
    private static final Duration ALERT_START = Duration.ofSeconds(3);

    /** Tells whether a notification was shown. */
    boolean announce(String title, String text) {
        String plain = text.codePoints()
                .map(character -> Controls.isControl(character) || NameBytes.isStrayByte(character) ? ' ' : character)
                .limit(LONGEST_TEXT)
                .collect(StringBuilder::new, StringBuilder::appendCodePoint, StringBuilder::append)
                .toString();
        if (host.platform() == Platform.MACOS) {
            return new Programs(host).start(alert(title, plain), ALERT_START);
        }
        Programs programs = new Programs(withSessionBus());
        return commands(title, plain).stream()
                .anyMatch(command -> programs.run(command, PATIENCE).succeeded());
    }

    /**
     * An alert needs no permission, whereas a notification is dropped without an error until Script Editor has been allowed
     * to send them. It stays until it is dismissed, or for a day, so that the next one takes its place.
     */
    private static List<String> alert(String title, String text) {
        // As arguments, so that the text is never read as AppleScript.
        return List.of(
                "osascript",
                "-e",
                "on run argv",
                "-e",
                "activate",
                "-e",
                "display alert (item 1 of argv) message (item 2 of argv) as critical giving up after 86400",
                "-e",
                "end run",
                title,
                text);
    }

    private static List<List<String>> commands(String title, String text) {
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
        environment.putIfAbsent("XDG_RUNTIME_DIR", "/run/user/" + host.kernel().userId());
        return new Host(host.kernel(), environment, host.workingDirectory(), host.clock());
    }
}
