package pibmo.recall.memory.vault;

import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import pibmo.recall.agent.json.JsonObject;
import pibmo.recall.host.Failure;

/**
 * Holds the lines that contain a text, whatever its case: those of the pages in the index's order, then those of the
 * daily entries, the latest first. Secrets are masked.
 *
 * @param truncated whether there are more than the limit
 */
public record LineMatches(String query, boolean truncated, List<Match> results) {
    public static final int USUAL_LIMIT = 100;
    public static final int HIGHEST_LIMIT = 500;

    private static final int LONGEST_TEXT = 300;

    /**
     * Is one line that matches.
     *
     * @param file relative to the workspace
     * @param line counted from 1
     */
    public record Match(String file, int line, String text) {
        public JsonObject toJson() {
            return new JsonObject().put("file", file).put("line", line).put("text", text);
        }
    }

    public JsonObject toJson() {
        return new JsonObject()
                .put("query", query)
                .put("truncated", truncated)
                .put("results", results.stream().map(Match::toJson).toList());
    }

    static LineMatches find(Workspace workspace, String typed, int limit) {
        String query = VaultText.trim(typed);
        if (query.isEmpty()) {
            throw new Failure(Failure.Kind.USAGE, "the query is empty. Give a word or a part of a line.");
        }
        String wanted = comparable(query);
        List<Match> found = Stream.concat(Pages.files(workspace).stream(), workspace.dailyFiles().stream())
                .flatMap(file -> in(workspace, file, wanted))
                .limit(limit + 1L)
                .toList();
        return new LineMatches(query, found.size() > limit, found.subList(0, Math.min(limit, found.size())));
    }

    private static Stream<Match> in(Workspace workspace, Path file, String wanted) {
        String text = workspace.readIfSound(file).orElse("");
        if (!comparable(text).contains(wanted)) {
            return Stream.empty();
        }
        // Masked before matching, or a search could spell a secret out.
        List<String> lines = VaultText.lines(SecretGuard.mask(text));
        return IntStream.range(0, lines.size())
                .filter(number -> comparable(lines.get(number)).contains(wanted))
                .mapToObj(number -> new Match(workspace.relative(file), number + 1, shortened(lines.get(number))));
    }

    private static String shortened(String line) {
        String text = VaultText.trim(line);
        return text.substring(0, text.offsetByCodePoints(0, Math.min(LONGEST_TEXT, VaultText.length(text))));
    }

    private static String comparable(String text) {
        return VaultText.fold(VaultText.nfc(text));
    }
}
