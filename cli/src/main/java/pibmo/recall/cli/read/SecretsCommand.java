package pibmo.recall.cli.read;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Collectors;
import pibmo.recall.agent.json.JsonObject;
import pibmo.recall.agent.report.Formats;
import pibmo.recall.cli.command.ExitCode;
import pibmo.recall.cli.command.Invocation;
import pibmo.recall.history.index.Conversation;
import pibmo.recall.history.index.Filter;
import pibmo.recall.history.index.Index;
import pibmo.recall.history.index.Scope;
import pibmo.recall.history.index.SearchIndex;
import pibmo.recall.history.index.ToolUse;
import pibmo.recall.history.store.TurnLocation;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

/** Lists the secrets that conversations hold, masked. */
@Command(
        name = "secrets",
        description = "List the secrets in conversations, so that they can be rotated. It never prints one.",
        footer = {
            "",
            "Example:",
            "  recall secrets --since 1w",
            "",
            "A fingerprint starts the secret's SHA-256: printf %%s \"$TOKEN\" | sha256sum"
        })
public final class SecretsCommand extends ReadingCommand {
    private static final int PLACES_SHOWN = 3;

    @Mixin
    private final FilterOptions filters = new FilterOptions();

    @Override
    protected int run(Invocation invocation, Index index) {
        Filter filter = filters.filter(invocation.host());
        int limit = filters.limit(100);
        return index.read(searchIndex -> {
            Scope scope = searchIndex.scope(filter);
            List<List<ToolUse.Sighting>> all = searchIndex.toolUse().secrets().stream()
                    .filter(one -> scope.admits(one.turn()))
                    .collect(Collectors.groupingBy(ToolUse.Sighting::fingerprint))
                    .values()
                    .stream()
                    .sorted(Comparator.comparing(
                                    (List<ToolUse.Sighting> one) -> one.get(0).kind())
                            .thenComparing(one -> one.get(0).fingerprint()))
                    .toList();
            List<JsonObject> secrets = new ArrayList<>();
            for (List<ToolUse.Sighting> sightings : all.subList(0, Math.min(limit, all.size()))) {
                secrets.add(describe(invocation, searchIndex, sightings));
            }
            invocation.document().put("secrets", secrets);
            sayIfCut(invocation, secrets.size(), all.size());
            invocation.print(
                    all.isEmpty()
                            ? "No secret of a known kind was found."
                            : "Recall masks these, but the archive's files hold them in clear, so rotate them. \"recall show REF --reveal\" shows one.");
            invocation.print(
                    "\"recall forget --secret\" masks any other secret, and lists the files that hold a secret so that you can delete them.");
            return ExitCode.DONE;
        });
    }

    private static JsonObject describe(
            Invocation invocation, SearchIndex searchIndex, List<ToolUse.Sighting> sightings) {
        ToolUse.Sighting secret = sightings.get(0);
        List<String> names = sightings.stream()
                .map(ToolUse.Sighting::name)
                .filter(name -> !name.isEmpty())
                .distinct()
                .toList();
        List<TurnLocation> turns =
                sightings.stream().map(ToolUse.Sighting::turn).distinct().toList();
        invocation.print(secret.kind() + "  fingerprint " + secret.fingerprint() + "  in "
                + Formats.count(turns.size(), "turn")
                + (names.isEmpty()
                        ? ""
                        : "  as " + String.join(", ", names.subList(0, Math.min(PLACES_SHOWN, names.size())))));
        List<JsonObject> places = new ArrayList<>();
        for (TurnLocation turn : turns.subList(0, Math.min(PLACES_SHOWN, turns.size()))) {
            Conversation conversation = searchIndex.conversation(turn.conversation());
            invocation.print("    " + conversation.ref(turn) + "  " + about(invocation, conversation, turn.time()));
            places.add(new JsonObject()
                    .put("ref", conversation.ref(turn))
                    .put("session_id", conversation.id())
                    .put("time", turn.time())
                    .put("path", searchIndex.pathOf(turn)));
        }
        return new JsonObject()
                .put("kind", secret.kind())
                .put("fingerprint", secret.fingerprint())
                .put("name", names.isEmpty() ? null : names.get(0))
                .put("names", names)
                .put("turns", turns.size())
                .put("places", places);
    }
}
