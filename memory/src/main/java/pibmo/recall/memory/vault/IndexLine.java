package pibmo.recall.memory.vault;

/**
 * Describes one page as the index does.
 *
 * @param name without {@code .md}
 * @param summary on one line, without the index's mark of deprecation
 * @param status case-folded
 */
public record IndexLine(String name, String summary, String status) {
    private static final String DEPRECATED = "deprecated";

    public boolean isDeprecated() {
        return status.equals(DEPRECATED);
    }

    /** Returns the line as {@code index.md} has it. */
    public String row() {
        boolean needsMark = isDeprecated() && !VaultText.fold(summary).startsWith(DEPRECATED);
        return "- [[" + name + "]]: " + (needsMark ? "DEPRECATED — " : "") + summary;
    }

    IndexLine masked() {
        return new IndexLine(SecretGuard.mask(name), SecretGuard.mask(summary), SecretGuard.mask(status));
    }
}
