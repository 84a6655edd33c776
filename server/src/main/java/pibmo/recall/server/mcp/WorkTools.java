package pibmo.recall.server.mcp;

import java.nio.file.Path;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import pibmo.recall.agent.json.JsonObject;
import pibmo.recall.history.blame.Attribution;
import pibmo.recall.history.blame.Blame;
import pibmo.recall.history.changes.FileVersion;
import pibmo.recall.history.changes.FileVersions;
import pibmo.recall.history.digest.Digest;
import pibmo.recall.history.digest.DigestMarkdown;
import pibmo.recall.history.handover.Handover;
import pibmo.recall.history.index.Conversation;
import pibmo.recall.history.index.Filter;
import pibmo.recall.history.index.SearchIndex;
import pibmo.recall.history.read.Criteria;
import pibmo.recall.history.usage.PriceTable;
import pibmo.recall.history.usage.Requests;
import pibmo.recall.history.usage.UsageReport;
import pibmo.recall.host.Failure;
import pibmo.recall.host.Host;
import pibmo.recall.transcript.secrets.Secrets;

/** Answers the MCP calls about what was done: blame, a file's versions, the reports and the hand-over. */
record WorkTools(Host host, SearchIndex index) {
    private static final int MOST_COMMITS = 50;
    private static final int USUAL_ROWS = 31;

    String blame(Arguments arguments, JsonObject reply) {
        Path folder =
                arguments.text("folder").isBlank() ? host.workingDirectory() : host.path(arguments.text("folder"));
        List<Attribution> found =
                new Blame(host, index, folder, Filter.NONE).of(arguments.text("target"), MOST_COMMITS);
        return Reply.list(
                reply, "commits", found.stream().map(Attribution::toJson).toList(), arguments);
    }

    String report(Arguments arguments, JsonObject reply) {
        Filter filter = new Criteria(arguments::text).filter(host);
        ZoneId zone = host.clock().getZone();
        if (arguments.text("usage").isBlank()) {
            Digest digest = Digest.of(
                    index, filter, arguments.number("limit").orElse(Digest.USUAL_CONVERSATIONS), host.clock());
            return Reply.text(reply, "markdown", DigestMarkdown.of(digest, zone), arguments);
        }
        PriceTable prices = PriceTable.of(host, Optional.empty());
        UsageReport report = UsageReport.of(
                index, Requests.within(index, filter), UsageReport.By.named(arguments.text("usage")), prices, zone);
        List<JsonObject> rows = new ArrayList<>(
                report.rows().stream().map(UsageReport.Row::toJson).toList());
        if (report.by().isTime()) {
            Collections.reverse(rows);
        }
        report.addTo(reply).put("note", String.join(" ", report.remarks(host, prices)));
        return Reply.page(
                reply, "rows", rows, arguments, arguments.number("limit").orElse(USUAL_ROWS));
    }

    /** The latest first, or with {@code at} the masked content of one. */
    String versions(Arguments arguments, JsonObject reply) {
        FileVersions versions =
                FileVersions.of(host, index, arguments.text("path"), new Criteria(arguments::text).filter(host));
        if (arguments.text("at").isEmpty()) {
            List<JsonObject> all = new ArrayList<>(
                    versions.all().stream().map(FileVersion::toJson).toList());
            Collections.reverse(all);
            return Reply.list(reply, "versions", all, arguments);
        }
        FileVersion version = versions.at(arguments.text("at"), host.clock());
        String content = version.content().orElseThrow();
        List<Secrets.Found> secrets = Secrets.find(content);
        return Reply.text(
                reply.putAll(version.toJson()).put("masked", secrets.size() + versions.forgottenIn(version)),
                "content",
                Secrets.mask(content, secrets),
                arguments);
    }

    String handover(Conversation conversation, Arguments arguments, JsonObject reply) {
        // JSON's escapes and the other fields take the rest.
        int budget = arguments.budget() * 4 / 5;
        if (budget < Handover.LEAST_BUDGET) {
            throw new Failure(
                    Failure.Kind.USAGE,
                    "a hand-over needs max_chars of at least " + Handover.LEAST_BUDGET * 5 / 4 + ".");
        }
        reply.put("session_id", conversation.id()).put("handoff", Handover.of(host, index, conversation, budget));
        return Reply.fitted(reply, arguments.budget());
    }
}
