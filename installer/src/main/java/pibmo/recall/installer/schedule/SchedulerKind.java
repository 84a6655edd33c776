package pibmo.recall.installer.schedule;

import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;
import pibmo.recall.host.Host;
import pibmo.recall.host.Platform;

/** Lists the values of {@code --scheduler}. */
public enum SchedulerKind {
    AUTO,
    SYSTEMD,
    LAUNCHD,
    CRON,
    NONE;

    public static Optional<SchedulerKind> named(String id) {
        return Stream.of(values()).filter(kind -> kind.id().equals(id)).findFirst();
    }

    /** The best that is available. It stays {@code AUTO} if there is none, so that the next install looks again. */
    public SchedulerKind settle(Host host) {
        if (this != AUTO) {
            return this;
        }
        return Stream.of(host.platform() == Platform.MACOS ? LAUNCHD : SYSTEMD, CRON)
                .filter(kind -> kind.on(host).flatMap(Scheduler::obstacle).isEmpty())
                .findFirst()
                .orElse(AUTO);
    }

    public Optional<Scheduler> on(Host host) {
        return switch (this) {
            case SYSTEMD -> Optional.of(new Systemd(host));
            case LAUNCHD -> Optional.of(new Launchd(host));
            case CRON -> Optional.of(new Cron(host));
            case AUTO, NONE -> Optional.empty();
        };
    }

    public String id() {
        return name().toLowerCase(Locale.ROOT);
    }
}
