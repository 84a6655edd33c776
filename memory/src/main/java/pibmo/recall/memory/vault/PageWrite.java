package pibmo.recall.memory.vault;

import java.nio.file.Path;
import java.util.Optional;
import pibmo.recall.host.Failure;

/**
 * Asks for a page to be created, or replaced whole.
 *
 * @param filename with or without {@code .md}
 * @param content the front matter and the body
 * @param expectedSha256 the hash of the page that is replaced
 * @param indexDescription the summary, as older writers give it
 */
public record PageWrite(
        String filename, String content, Optional<String> expectedSha256, Optional<String> indexDescription) {
    /** Asks for a page that does not exist yet. */
    public static PageWrite creating(String filename, String content) {
        return new PageWrite(filename, content, Optional.empty(), Optional.empty());
    }

    public static PageWrite replacing(String filename, String content, String expectedSha256) {
        return new PageWrite(filename, content, Optional.of(expectedSha256), Optional.empty());
    }

    /** Checks all that can be checked without the vault, and so without its lock. */
    Checked check() {
        SecretGuard.requireWritable("the page's name", filename);
        String name = PageName.parse(filename);
        try {
            String text = VaultText.tidy(content);
            SecretGuard.requireWritable("it", text);
            FrontMatter page = FrontMatter.parse(text);
            if (indexDescription.isPresent()) {
                page = described(page, name, indexDescription.get());
            }
            // A quoted summary may hide a secret in escapes, which the index would spell out.
            SecretGuard.requireWritable("its summary", page.requireSummary());
            return new Checked(name, page, expectedSha256.map(String::strip).filter(hash -> !hash.isEmpty()));
        } catch (Failure e) {
            throw refusal(name, e);
        }
    }

    private static FrontMatter described(FrontMatter page, String name, String description) {
        String summary = Summary.ofDescription(description, name);
        if (page.summary().isEmpty()) {
            return page.withSummary(summary);
        }
        if (!page.summary().get().equals(summary)) {
            throw new Failure("its summary differs from indexDescription. Leave indexDescription out.");
        }
        return page;
    }

    private static Failure refusal(String name, Failure reason) {
        return new Failure("cannot write " + name + PageName.SUFFIX + ": " + reason.getMessage());
    }

    /** Holds a write whose name and content are sound. */
    record Checked(String name, FrontMatter page, Optional<String> expectedSha256) {
        /** Chooses the file to write, and fails if that would replace text that the caller has not seen. */
        Path target(Workspace workspace, Optional<Path> existing) {
            try {
                if (existing.isEmpty()) {
                    PageName.requireFitForNewPage(name);
                    return workspace.pages().resolve(name + PageName.SUFFIX);
                }
                requireCurrentHash(workspace.read(existing.get()).orElse(""));
                return existing.get();
            } catch (Failure e) {
                throw refusal(name, e);
            }
        }

        private void requireCurrentHash(String current) {
            String remedy = " Read it, merge your change, and give its current hash (\"recall vault hash\") as"
                    + " expectedSha256.";
            if (expectedSha256.isEmpty()) {
                throw new Failure("the page exists." + remedy);
            }
            if (!expectedSha256.get().equalsIgnoreCase(VaultText.sha256(current))) {
                throw new Failure("the page has changed since that hash was taken." + remedy);
            }
        }
    }
}
