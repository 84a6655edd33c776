package pibmo.recall.launcher;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import pibmo.recall.testing.Trees;

@Tag("external")
class OtherFoldersIT extends InAShell {
    @ParameterizedTest
    @ValueSource(strings = {"18-other-homes-a", "18-other-homes-b"})
    void conversationOutsideTheUsualFolderIsFound(String name) throws Exception {
        Path given = Needs.shared("data/cases/" + name);
        shell.recall("sync").expect(0);
        Trees.copy(given.resolve("home/config"), home.path(".config"));
        JsonNode check =
                new ObjectMapper().readTree(given.resolve("case.json").toFile()).at("/checks/0");

        shell.recall("sync", "--index", "--scheduled", "1h").expect(0);

        assertThat(shell.recall("search", "--json", check.at("/args/2").asText())
                        .expect(0)
                        .out())
                .contains(check.at("/has/0").asText());
    }
}
