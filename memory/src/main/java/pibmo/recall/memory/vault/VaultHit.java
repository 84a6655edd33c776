package pibmo.recall.memory.vault;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import pibmo.recall.agent.json.JsonObject;
import pibmo.recall.history.index.Filter;
import pibmo.recall.history.search.SearchRequest;
import pibmo.recall.history.search.TextMatcher;
import pibmo.recall.history.words.Terms;
import pibmo.recall.host.Failure;
import pibmo.recall.host.Host;

/**
 * Names a page or a daily entry that matches a search of the conversations.
 *
 * @param file relative to the workspace
 * @param line counted from 1
 */
public record VaultHit(String file, long line, String snippet, double score) {
    private static final int MOST = 3;

    /** Looks in the vault of the project that the request names, or else of the working directory. The best comes first. */
    public static List<VaultHit> find(Host host, SearchRequest request) {
        String project = request.filter().project();
        boolean asksForConversations = !request.filter().equals(Filter.inFolder(project))
                || !request.within().isBlank();
        if (asksForConversations || request.syntax() == SearchRequest.Syntax.REGEX) {
            return List.of();
        }
        Path folder = project.startsWith("/") ? host.path(project) : host.workingDirectory();
        Optional<Vault> vault = Vault.around(host, folder)
                .filter(found -> project.startsWith("/")
                        || Terms.fold(found.workspace().toString()).contains(Terms.fold(project)));
        return vault.isEmpty() ? List.of() : in(vault.get(), new TextMatcher(host, request));
    }

    public JsonObject toJson() {
        return new JsonObject().put("file", file).put("line", line).put("snippet", snippet);
    }

    private static List<VaultHit> in(Vault vault, TextMatcher matcher) {
        List<VaultHit> hits = new ArrayList<>();
        try {
            vault.currentTexts()
                    .forEach((file, text) -> matcher.in(text)
                            .ifPresent(found -> hits.add(new VaultHit(
                                    file,
                                    1
                                            + text.substring(0, found.start())
                                                    .chars()
                                                    .filter(c -> c == '\n')
                                                    .count(),
                                    found.snippet(),
                                    found.score()))));
        } catch (Failure e) {
            // The conversations are searched all the same, and "recall vault status" tells what is wrong.
        }
        return hits.stream()
                .sorted(Comparator.comparingDouble(VaultHit::score).reversed())
                .limit(MOST)
                .toList();
    }
}
