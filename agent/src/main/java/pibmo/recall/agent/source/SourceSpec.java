package pibmo.recall.agent.source;

import java.util.stream.Stream;
import pibmo.recall.host.Host;

/**
 * Tells the archive of a folder in which a client may keep conversations.
 *
 * @param name the name that its source gets if that is free, or empty for one that is made from the folder's
 * @param folder absolute, or starting with {@code ~/}
 * @param variable the environment variable that leads there, or empty
 * @param listing where the settings list it
 */
public record SourceSpec(
        String client, String name, String folder, String variable, SourceLayout layout, Listing listing) {
    /** Format 1's first release stops at a source that it does not know, or would apply the wrong rules to it. */
    public enum Listing {
        /** In {@code sources}, whether or not the folder exists. */
        ALWAYS,
        /** In {@code sources}, once the folder shows its layout. */
        ONCE_FOUND,
        /** In {@code other_sources}, which that release ignores, once the folder shows its layout. */
        APART
    }

    /** A folder that is kept as soon as its client uses it. */
    public static SourceSpec of(String client, String name, String folder, SourceLayout layout) {
        return new SourceSpec(client, name, folder, "", layout, Listing.APART);
    }

    public SourceSpec listed(Listing where) {
        return new SourceSpec(client, name, folder, variable, layout, where);
    }

    /** The same kind of folder at the place that a variable names, if that is set. {@code below} may be empty. */
    public Stream<SourceSpec> movedBy(Host host, String otherVariable, String below) {
        Listing where = listing == Listing.ALWAYS ? Listing.ONCE_FOUND : listing;
        return host
                .variable(otherVariable)
                .map(value -> new SourceSpec(
                        client, "", host.path(value).resolve(below).toString(), otherVariable, layout, where))
                .stream();
    }
}
