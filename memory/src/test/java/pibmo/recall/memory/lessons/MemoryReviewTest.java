package pibmo.recall.memory.lessons;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import pibmo.recall.memory.evidence.ProjectScope;
import pibmo.recall.memory.notes.WithNotes;

class MemoryReviewTest extends WithNotes {
    private static final String RULE = "Prices are whole cents, rounded once, when the order is summed.\n";

    @Test
    void pagesAreReviewedAndASoundOneGetsNoAdvice(@TempDir Path repository) throws IOException {
        Path pages = Files.createDirectories(repository.resolve("EchoesVault/pages"));
        Files.writeString(Files.createDirectory(repository.resolve("src")).resolve("cart.js"), "");
        Files.writeString(pages.resolve("a.md"), "---\ntype: x\n---\n# Money\n## Rounding\n" + RULE);
        Files.writeString(pages.resolve("b.md"), "# Money\n" + RULE);
        Files.writeString(pages.resolve("c.md"), "# Files\n`src/cart.js`, `src/old.js`, [a](a.md)\n## Later\n");
        Files.writeString(pages.resolve("d.md"), "# Run\n```sh\n# one\n# two\n```\nSee https://example.com/a/b.html\n");

        assertThat(review(new ProjectScope("", false, Optional.of(repository.toString()))))
                .extracting(Advice::path, Advice::problem)
                .containsExactly(
                        tuple(
                                pages + "/b.md",
                                "It is a near duplicate of " + laptop.host().abbreviate(pages) + "/a.md."),
                        tuple(pages + "/c.md", "It has empty sections: \"Later\"."),
                        tuple(pages + "/c.md", "It refers to files that are gone: \"src/old.js\"."));
    }

    @Test
    void onlyTheLatestVersionOfAClientsFileIsReviewed() throws IOException {
        laptop.write("claude/CLAUDE.md", "# Empty\n# Money\n" + RULE + RULE + "word\n".repeat(200));
        assertThat(review(ProjectScope.ALL))
                .extracting(advice -> advice.problem().replaceFirst(":.*", ""))
                .containsExactly("It is too long", "It has near duplicates of earlier lines", "It has empty sections");

        laptop.pass(Duration.ofHours(1));
        laptop.write("claude/CLAUDE.md", "# Money\n" + RULE);

        assertThat(review(ProjectScope.ALL)).isEmpty();
    }

    private List<Advice> review(ProjectScope scope) {
        update();
        return index().read(found -> MemoryReview.of(laptop.host(), found, scope));
    }
}
