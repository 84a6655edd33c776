package pibmo.recall.cli.read;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import pibmo.recall.agent.report.Formats;
import pibmo.recall.cli.command.ExitCode;
import pibmo.recall.cli.command.Invocation;
import pibmo.recall.history.index.Filter;
import pibmo.recall.history.index.Index;
import pibmo.recall.history.usage.PriceTable;
import pibmo.recall.history.usage.Requests;
import pibmo.recall.history.usage.UsageCsv;
import pibmo.recall.history.usage.UsageReport;
import pibmo.recall.host.Failure;
import pibmo.recall.host.Host;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Prints the requests, tokens and cost of the archived conversations. */
@Command(
        name = "usage",
        description = "Count requests, tokens and their cost at list prices. Deleted conversations count too.",
        footer = {
            "",
            "Examples:",
            "  recall usage --since 'this month'",
            "  recall usage --by project",
            "  recall usage --by month --csv"
        })
public final class UsageCommand extends ReadingCommand {
    private static final int USUAL_ROWS = 31;

    @Option(
            names = "--by",
            paramLabel = "WHAT",
            description = "day, month, project, model, client, machine or conversation. Default: day.")
    private String by = "";

    @Option(names = "--csv", description = "Print the rows as CSV.")
    private boolean csv;

    @Option(
            names = "--prices",
            paramLabel = "FILE",
            description = "Your own prices, as CSV. Default: ~/.config/pibmo/recall-prices.csv, if it exists.")
    private @Nullable String pricesFile;

    @Mixin
    private final FilterOptions filters = new FilterOptions();

    @Override
    public boolean takeUsual(String word, Iterator<String> rest) {
        if (word.equals("--by")) {
            by = valueFrom(rest);
        }
        return word.equals("--by");
    }

    @Override
    protected int run(Invocation invocation, Index index) {
        Host host = invocation.host();
        invocation.document().put("rows", List.of());
        if (csv && invocation.wantsJson()) {
            throw new Failure(Failure.Kind.USAGE, "give either --csv or --json.");
        }
        UsageReport.By grouping = UsageReport.By.named(by);
        Filter filter = filters.filter(host);
        int limit = filters.limit(csv || invocation.wantsJson() ? Integer.MAX_VALUE : USUAL_ROWS);
        PriceTable prices = PriceTable.of(host, Optional.ofNullable(pricesFile).map(host::path));
        UsageReport report = index.read(searchIndex -> UsageReport.of(
                searchIndex,
                Requests.within(searchIndex, filter),
                grouping,
                prices,
                host.clock().getZone()));
        List<UsageReport.Row> rows = report.foremost(limit);
        report.addTo(invocation.document())
                .put("rows", rows.stream().map(UsageReport.Row::toJson).toList());
        if (csv) {
            UsageCsv.linesOf(grouping, rows).forEach(invocation::print);
            if (rows.size() < report.rows().size()) {
                invocation
                        .terminal()
                        .note("--limit leaves out "
                                + Formats.count(report.rows().size() - rows.size(), "row") + ".");
            }
            report.remarks(host, prices).forEach(invocation.terminal()::note);
        } else if (rows.isEmpty()) {
            invocation.print("No use of a model is recorded"
                    + (filter.narrowsConversations() ? " within these dates and filters." : " yet."));
        } else {
            printTable(invocation, report, rows);
            invocation.print("");
            if (rows.size() < report.rows().size()) {
                invocation.print(
                        "The total includes " + Formats.count(report.rows().size() - rows.size(), "more row")
                                + ", which a higher --limit shows.");
            }
            report.remarks(host, prices).forEach(invocation::print);
        }
        return ExitCode.DONE;
    }

    /** The name stands last, since a path or a title may be long. */
    private static void printTable(Invocation invocation, UsageReport report, List<UsageReport.Row> rows) {
        List<List<String>> cells = new ArrayList<>(List.of(UsageReport.HEADINGS));
        List<String> names = new ArrayList<>(List.of(""));
        for (UsageReport.Row row : rows) {
            cells.add(row.tally().cells());
            names.add(
                    row.title().isEmpty()
                            ? invocation.host().abbreviate(row.key())
                            : row.shortId() + "  " + row.title());
        }
        cells.add(report.totals().cells());
        names.add("Total");
        int[] widths = new int[UsageReport.HEADINGS.size()];
        Arrays.setAll(
                widths,
                column -> cells.stream()
                        .mapToInt(line -> line.get(column).length())
                        .max()
                        .orElse(0));
        for (int at = 0; at < cells.size(); at++) {
            StringBuilder line = new StringBuilder();
            for (int column = 0; column < widths.length; column++) {
                String cell = cells.get(at).get(column);
                line.append(" ".repeat(widths[column] - cell.length()))
                        .append(cell)
                        .append("  ");
            }
            invocation.print((line + names.get(at)).stripTrailing());
        }
    }
}
