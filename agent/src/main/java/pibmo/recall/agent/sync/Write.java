package pibmo.recall.agent.sync;

import java.nio.file.Path;
import java.util.List;
import pibmo.recall.agent.catalog.Version;

/** Describes bytes that are written, but not yet durable, in place and recorded. */
sealed interface Write {
    /** A new version, beside those that the file already has. */
    record Create(Path staged, List<Version> siblings) implements Write {}

    /** A version that has grown in place. */
    record Extend(Version version) implements Write {}

    /** A sound copy that takes the place of a damaged or missing version. */
    record Mend(Path staged, Version version) implements Write {}
}
