package pibmo.recall.compatibility;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.assertj.core.api.SoftAssertions;
import org.junit.jupiter.api.io.TempDir;

/** Checks that the refs which a release printed stay good receipts. */
class ReleasedRefsIT {
    @TempDir
    Path folder;

    private record Turn(String conversation, String role, String text) {
        /** Without the clients' wrappers, which format 1 showed, and the placeholders, which it lacked. */
        Turn corrected() {
            return new Turn(
                    conversation,
                    role,
                    text.replaceAll("(?s)<usage>.*</usage>|^\\[Subagent hand-back][^\\n]*|\\[(?:image|compacted)]", "")
                            .replaceAll("</?(?:persisted-output|state_snapshot|local-command-stdout)>", "")
                            .strip());
        }

        /** The one turn that a ref opens, or the error in its place. */
        static Turn of(JsonNode shown) {
            JsonNode turn = shown.at("/turns/0");
            return new Turn(
                    shown.findPath("session_id").asText(),
                    turn.path("role").asText(),
                    turn.path("text").asText(shown.toString()));
        }
    }

    @ForEachRelease
    void everyRefOpensTheSameTurn(Release release) throws Exception {
        Build old = release.build();
        Machine laptop = Homes.laptop(folder, old);
        List<String> conversations = conversations(laptop, old);
        Set<String> refs = new LinkedHashSet<>();
        for (String id : conversations) {
            refs.addAll(
                    laptop.json(old, "export", id, "--thinking").get("turns").findValuesAsText("ref"));
        }
        Map<String, Turn> before = open(laptop, old, refs);
        assertThat(before).hasSizeGreaterThan(conversations.size());
        assertThat(before.values())
                .noneMatch(turn -> turn.role().isEmpty() || turn.conversation().isEmpty());
        String hit =
                laptop.json(old, "search", "reserveStock").at("/hits/0/ref").asText();
        Turn found = Turn.of(laptop.json(old, "show", hit, "--around", "0"));

        assertThat(Turn.of(laptop.json(Build.CURRENT, "show", hit, "--around", "0")))
                .isEqualTo(found);
        assertThat(conversations(laptop, Build.CURRENT)).containsAll(conversations);
        assertOpenAsBefore(laptop, before);
        // Until a rebuild, the refs may still come from the release's own index.
        laptop.json(Build.CURRENT, "index", "--rebuild");
        assertOpenAsBefore(laptop, before);
    }

    private static void assertOpenAsBefore(Machine machine, Map<String, Turn> before) throws IOException {
        Map<String, Turn> now = open(machine, Build.CURRENT, before.keySet());
        SoftAssertions.assertSoftly(softly -> before.forEach((ref, turn) ->
                softly.assertThat(now.get(ref).corrected()).as(ref).isEqualTo(turn.corrected())));
    }

    private static List<String> conversations(Machine machine, Build build) throws IOException, InterruptedException {
        return machine.json(build, "list", "--limit", "1000")
                .get("conversations")
                .findValuesAsText("session_id");
    }

    /** Goes through MCP, where one process opens them all. */
    private static Map<String, Turn> open(Machine machine, Build build, Set<String> refs) throws IOException {
        Map<String, Turn> turns = new HashMap<>();
        try (McpSession session = new McpSession(machine, build)) {
            for (String ref : refs) {
                turns.put(
                        ref,
                        Turn.of(session.call("recall_show", Map.of("ref", ref, "around", 0, "max_chars", 100_000))));
            }
        }
        return turns;
    }
}
