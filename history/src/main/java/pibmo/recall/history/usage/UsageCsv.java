package pibmo.recall.history.usage;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import org.apache.commons.csv.CSVFormat;
import org.jspecify.annotations.Nullable;
import pibmo.recall.agent.json.JsonObject;

/** Writes rows of usage as CSV, whose columns are their JSON fields. */
public final class UsageCsv {
    /** A spreadsheet takes a cell that starts so for a formula. */
    private static final Pattern FORMULA = Pattern.compile("\\s*[=+\\-@]");

    private UsageCsv() {}

    public static List<String> linesOf(UsageReport.By by, List<UsageReport.Row> rows) {
        boolean titled = by == UsageReport.By.CONVERSATION;
        List<String> columns = List.copyOf(new UsageReport.Row("", "", titled ? "title" : "", new Tally())
                .toJson()
                .names());
        List<String> lines = new ArrayList<>();
        lines.add(CSVFormat.DEFAULT.format(columns.stream()
                .map(name -> name.equals("key") ? by.id() : name)
                .toArray()));
        for (UsageReport.Row row : rows) {
            JsonObject fields = row.toJson();
            lines.add(CSVFormat.DEFAULT.format(
                    columns.stream().map(name -> cellOf(fields.get(name))).toArray()));
        }
        return lines;
    }

    private static String cellOf(@Nullable Object value) {
        String text = Objects.toString(value, "");
        return FORMULA.matcher(text).lookingAt() ? "'" + text : text;
    }
}
