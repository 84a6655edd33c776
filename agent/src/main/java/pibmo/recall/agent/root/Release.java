package pibmo.recall.agent.root;

import java.util.Objects;

/** Reads this program's version, from its jar. */
public final class Release {
    public static final String VERSION =
            Objects.requireNonNullElse(Release.class.getPackage().getImplementationVersion(), "unpackaged");

    private Release() {}
}
