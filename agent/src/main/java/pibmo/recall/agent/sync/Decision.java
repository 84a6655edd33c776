package pibmo.recall.agent.sync;

import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import pibmo.recall.agent.catalog.Version;

/** Chooses whether to append, fork or skip, by the table in {@code docs/concepts.md}. */
sealed interface Decision {
    /** How the source's content stands to one version. */
    enum Relation {
        EQUAL,
        SOURCE_IS_PREFIX,
        VERSION_IS_PREFIX,
        DIVERGED
    }

    record Match(Version version, Relation relation) {}

    record Copy() implements Decision {}

    record Unchanged(Version version) implements Decision {}

    record Skip(Version version) implements Decision {}

    record Append(Version version) implements Decision {}

    record Fork() implements Decision {}

    /** The first row that fits decides. */
    static Decision of(List<Match> matches) {
        if (matches.isEmpty()) {
            return new Copy();
        }
        return longest(matches, Relation.EQUAL)
                .<Decision>map(Unchanged::new)
                .or(() -> longest(matches, Relation.SOURCE_IS_PREFIX).map(Skip::new))
                .or(() -> longest(matches, Relation.VERSION_IS_PREFIX).map(Append::new))
                .orElseGet(Fork::new);
    }

    /** Several versions can be prefixes only if one was forked while another was damaged. */
    private static Optional<Version> longest(List<Match> matches, Relation relation) {
        return matches.stream()
                .filter(match -> match.relation() == relation)
                .map(Match::version)
                .max(Comparator.comparingLong(Version::length));
    }
}
