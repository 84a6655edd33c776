package pibmo.recall.agent.stored;

import java.util.List;
import java.util.Optional;
import pibmo.recall.agent.disk.RelativePath;
import pibmo.recall.agent.root.Subtree;

/** Names the forms of a stored file, in the order in which readers try them, and says where each lies. */
public enum Form {
    PLAIN("", ""),
    /** Zstd frames that any zstd reads. */
    COMPRESSED(Subtree.PACKED + "/", ".zst"),
    /** Zstd frames that need a later version of the same file. Its ending keeps {@code rg -z} from trying. */
    PATCH(Subtree.PACKED + "/", ".patch");

    public static final List<Form> PACKED = List.of(COMPRESSED, PATCH);

    private final String prefix;
    private final String suffix;

    Form(String prefix, String suffix) {
        this.prefix = prefix;
        this.suffix = suffix;
    }

    /** The stored path of which this place in a subtree is a packed form. */
    public static Optional<RelativePath> packedAt(RelativePath place) {
        return PACKED.stream()
                .filter(form ->
                        place.text().startsWith(form.prefix) && place.name().endsWith(form.suffix))
                .filter(form -> !List.of("", ".", "..").contains(form.withoutSuffix(place.name())))
                .map(form -> new RelativePath(form.withoutSuffix(place.text()).substring(form.prefix.length())))
                .filter(Subtree::isStoredPath)
                .findFirst();
    }

    /** Its path from the subtree. */
    public RelativePath placeOf(RelativePath stored) {
        return this == PLAIN ? stored : new RelativePath(prefix + stored.text() + suffix);
    }

    private String withoutSuffix(String text) {
        return text.substring(0, text.length() - suffix.length());
    }
}
