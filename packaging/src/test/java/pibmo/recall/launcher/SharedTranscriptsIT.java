package pibmo.recall.launcher;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import pibmo.recall.testing.Trees;

/** Runs the launcher on transcripts that were not written for these tests. */
@Tag("external")
class SharedTranscriptsIT extends InAShell {
    private static final ObjectMapper JSON = new ObjectMapper();

    static Stream<String> cases() throws IOException {
        try (Stream<Path> folders = Files.list(Needs.shared("data/cases"))) {
            return folders
                    .filter(Files::isDirectory)
                    .map(folder -> folder.getFileName().toString())
                    .sorted()
                    .toList()
                    .stream();
        }
    }

    @ParameterizedTest
    @MethodSource("cases")
    void reportedCaseIsReadRightly(String name) throws Exception {
        Path folder = Needs.shared("data/cases/" + name);
        for (Path file : Trees.files(folder.resolve("home"))) {
            home.write("." + folder.resolve("home").relativize(file), Files.readString(file));
        }
        shell.recall("sync", "--index").expect(0);

        for (JsonNode check :
                JSON.readTree(folder.resolve("case.json").toFile()).get("checks")) {
            String out = shell.recall(JSON.treeToValue(check.get("args"), String[].class))
                    .expect(check.get("exit").asInt())
                    .out();
            check.get("has").forEach(text -> assertThat(out).contains(text.asText()));
            check.get("lacks").forEach(text -> assertThat(out).doesNotContain(text.asText()));
        }
    }

    @Test
    void promptsOfRealWorkAgreeWithACountFromTheRawFiles() throws Exception {
        Needs.programs("python3", "zstd");
        shell.script("tar -xf '" + Needs.shared("data/real-work/home.tar.zst") + "' -C ~; recall sync --index")
                .expect(0);
        JsonNode typed = shell.script(
                        "python3 '" + Needs.PROJECT.resolve("packaging/src/test/scripts/typed-prompts.py") + "' ~")
                .expect(0)
                .json();
        JsonNode listed =
                shell.recall("list", "--json", "--limit", "999").expect(0).json();
        List<String> missing = new ArrayList<>();
        List<String> extra = new ArrayList<>();
        int total = 0;

        for (String id : listed.findValuesAsText("session_id")) {
            List<String> shown = new ArrayList<>();
            shell.recall("show", id, "--prompts", "--json", "--reveal", "--max-chars", "100000000")
                    .expect(0)
                    .json()
                    .get("turns")
                    .forEach(turn -> shown.add(startOf(turn.get("text").asText())));
            for (JsonNode prompt : typed.path(id)) {
                total++;
                if (!shown.remove(startOf(prompt.asText()))) {
                    missing.add(id + " " + startOf(prompt.asText()));
                }
            }
            shown.forEach(text -> extra.add(id + " " + text));
        }

        assertThat(typed.fieldNames()).toIterable().isSubsetOf(listed.findValuesAsText("session_id"));
        assertThat(total).isGreaterThan(700);
        assertThat(missing).hasSizeLessThan(total / 100);
        assertThat(extra).isEmpty();
        assertThat(listed.findValuesAsText("title"))
                .noneMatch(title -> title.matches("[<#(\\[].*|Review the code changes against.*"));
    }

    private static String startOf(String text) {
        String flat = text.replaceAll("(?U)\\s+", " ").strip();
        return flat.substring(0, Math.min(60, flat.length()));
    }
}
