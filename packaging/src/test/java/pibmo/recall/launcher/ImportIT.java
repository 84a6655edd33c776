package pibmo.recall.launcher;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.PrintWriter;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.spi.ToolProvider;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Imports the made-up exports of both web chats, zipped as they are downloaded. */
@Tag("external")
class ImportIT extends InAShell {
    @Test
    void exportsAreReadAndTheAccountStaysOut() throws Exception {
        String older = zip("chatgpt-single", "older.zip");
        String newer = zip("chatgpt-split", "newer.dat");
        String other = zip("claude-ai", "other.zip");

        assertThat(counts(shell.recall("import", older, "--json"))).containsExactly(1, 1, 0, 0);
        assertThat(counts(shell.recall("import", newer, other, "--json"))).containsExactly(4, 3, 1, 0);

        assertThat(shell.recall("show", "aaaaaaaa-6610").expect(0).out())
                .containsSubsequence("TAX-6610", "(rewound)", "19 %", "reduced 7 % rate.\n", "1.39965", "BACK-8080")
                .doesNotContain("deleted by the client");
        Result search = shell.recall("search", "PASTE_MARKER_5150", "--client", "claude-ai");
        assertThat(search.expect(0).out()).contains("Caching lookupPrice");
        assertThat(search.err()).doesNotContain("damaged");
        assertThat(archive.storedFiles())
                .anyMatch(file -> file.toString().endsWith("7788.png"))
                .allSatisfy(file -> assertThat(file).content(ISO_8859_1).doesNotContain("DUMMY"));
        archive.assertSound();
    }

    private String zip(String sample, String name) throws Exception {
        Path folder = Needs.shared("data/more-clients/made-up/" + sample);
        String zip =
                Files.createDirectories(home.path("Downloads")).resolve(name).toString();
        PrintWriter silent = new PrintWriter(Writer.nullWriter());
        ToolProvider jar = ToolProvider.findFirst("jar").orElseThrow();
        assertThat(jar.run(silent, silent, "-cMf", zip, "-C", folder.toString(), "."))
                .isZero();
        return zip;
    }

    private static List<Integer> counts(Result result) throws Exception {
        JsonNode json = result.expect(0).json();
        return Stream.of("conversations", "new", "grown", "unchanged")
                .map(field -> json.get(field).asInt())
                .toList();
    }
}
