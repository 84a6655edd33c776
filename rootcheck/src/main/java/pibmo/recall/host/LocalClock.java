package pibmo.recall.host;

import java.time.Clock;
import java.time.Instant;
import java.time.ZoneId;

/** Reads the system's clock. It finds its time zone only when asked, since that loads the rules of every zone. */
final class LocalClock extends Clock {
    @Override
    public Instant instant() {
        return Instant.now();
    }

    @Override
    public ZoneId getZone() {
        return ZoneId.systemDefault();
    }

    @Override
    public Clock withZone(ZoneId zone) {
        return Clock.system(zone);
    }
}
