package pibmo.recall.history.usage;

import java.time.Instant;
import java.time.LocalDate;
import java.time.YearMonth;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.stream.Stream;
import pibmo.recall.agent.json.JsonObject;
import pibmo.recall.agent.report.Formats;
import pibmo.recall.clients.Clients;
import pibmo.recall.history.index.SearchIndex;
import pibmo.recall.history.store.ConversationRow;
import pibmo.recall.host.Failure;
import pibmo.recall.host.Host;

/**
 * Sums up what was used, in groups.
 *
 * @param rows days and months in their order, and any others with the dearest first
 * @param unpriced the models that have no price
 */
public record UsageReport(By by, List<Row> rows, Tally totals, SortedSet<String> unpriced) {
    public static final List<String> HEADINGS =
            List.of("Requests", "Input", "Output", "Cache read", "Cache write", "Cost");

    private static final String UNKNOWN = "unknown";

    /** What the requests are grouped by. */
    public enum By {
        DAY,
        MONTH,
        PROJECT,
        MODEL,
        CLIENT,
        MACHINE,
        CONVERSATION;

        /** Takes an empty text for days. */
        public static By named(String typed) {
            String name = typed.isBlank()
                    ? "day"
                    : typed.strip().toLowerCase(Locale.ROOT).replaceFirst("s$", "");
            return Stream.of(values())
                    .filter(by -> by.id().equals(name))
                    .findFirst()
                    .orElseThrow(() -> new Failure(
                            Failure.Kind.USAGE,
                            "usage is grouped by day, month, project, model, client, machine or conversation, not '"
                                    + typed + "'."));
        }

        public String id() {
            return name().toLowerCase(Locale.ROOT);
        }

        public boolean isTime() {
            return this == DAY || this == MONTH;
        }
    }

    /** One group. Only a conversation has a short id and a title. */
    public record Row(String key, String shortId, String title, Tally tally) {
        public JsonObject toJson() {
            JsonObject json = new JsonObject().put("key", key);
            return (title.isEmpty() ? json : json.put("title", title)).putAll(tally.toJson());
        }
    }

    public static UsageReport of(
            SearchIndex index, List<Requests.Made> requests, By by, PriceTable prices, ZoneId zone) {
        Map<Object, Tally> groups = new HashMap<>();
        Tally totals = new Tally();
        SortedSet<String> unpriced = new TreeSet<>();
        for (Requests.Made made : requests) {
            Optional<Price> price = prices.priceOf(made.request().model());
            groups.computeIfAbsent(groupOf(index, made, by, zone), group -> new Tally())
                    .add(made.request(), price);
            totals.add(made.request(), price);
            if (price.isEmpty()) {
                unpriced.add(orUnknown(made.request().model()));
            }
        }
        Comparator<Row> dearest = Comparator.comparingDouble((Row row) -> -row.tally.cost())
                .thenComparingLong(row -> -row.tally.requests())
                .thenComparing(Row::key);
        List<Row> rows = groups.entrySet().stream()
                .map(group -> rowOf(index, group.getKey(), group.getValue()))
                .sorted(by.isTime() ? Comparator.comparing(Row::key) : dearest)
                .toList();
        return new UsageReport(by, rows, totals, unpriced);
    }

    /** The latest days or months, or the dearest others. */
    public List<Row> foremost(int limit) {
        int count = Math.min(limit, rows.size());
        return by.isTime() ? rows.subList(rows.size() - count, rows.size()) : rows.subList(0, count);
    }

    /** What a reader must know about the costs. */
    public List<String> remarks(Host host, PriceTable prices) {
        List<String> remarks = new ArrayList<>(List.of("Costs are API list prices of " + PriceTable.AS_OF
                + prices.ownFile()
                        .map(file -> " and yours in " + host.abbreviate(file))
                        .orElse("")
                + ", in US dollars. They are not what a subscription bills."));
        if (!unpriced.isEmpty()) {
            remarks.add("The costs leave out " + Formats.count(totals.unpriced(), "request")
                    + " to models without a price: "
                    + String.join(", ", unpriced) + "."
                    + prices.ownFile()
                            .or(() -> PriceTable.usualFile(host))
                            .map(file -> " Add prices in " + host.abbreviate(file)
                                    + ", as CSV with the columns model, input and output.")
                            .orElse(""));
        }
        return remarks;
    }

    /** All but the rows. */
    public JsonObject addTo(JsonObject json) {
        return json.put("by", by.id())
                .put("prices_as_of", PriceTable.AS_OF)
                .put("totals", totals.toJson())
                .put("unpriced", List.copyOf(unpriced));
    }

    private static Object groupOf(SearchIndex index, Requests.Made made, By by, ZoneId zone) {
        return switch (by) {
            case DAY -> LocalDate.ofInstant(Instant.ofEpochMilli(made.request().time()), zone);
            case MONTH ->
                YearMonth.from(Instant.ofEpochMilli(made.request().time()).atZone(zone));
            case PROJECT ->
                index.projects().folderOf(index.row(made.conversation()).cwd());
            case MODEL -> made.request().model();
            case CLIENT -> made.client();
            case MACHINE -> Requests.machineOf(index, made);
            case CONVERSATION -> index.row(made.conversation()).topKey();
        };
    }

    private static Row rowOf(SearchIndex index, Object group, Tally tally) {
        if (group instanceof Long conversation) {
            ConversationRow row = index.row(conversation);
            return new Row(
                    row.id(),
                    Clients.shortId(row.client(), row.id()),
                    row.title().isEmpty() ? "(untitled)" : row.title(),
                    tally);
        }
        return new Row(orUnknown(group.toString()), "", "", tally);
    }

    private static String orUnknown(String name) {
        return name.isEmpty() ? UNKNOWN : name;
    }
}
