package pibmo.recall.history.usage;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.io.UncheckedIOException;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;
import org.apache.commons.io.input.BOMInputStream;
import pibmo.recall.host.Failure;
import pibmo.recall.transcript.Text;

/** Reads a table of prices: CSV with a heading, and one row for each model. */
final class PriceFile {
    private static final List<String> NEEDED = List.of("model", "input", "output");
    private static final List<String> OPTIONAL = List.of(
            "cache_read",
            "cache_write",
            "cache_write_1h",
            "long_above",
            "long_input",
            "long_output",
            "long_cache_read",
            "long_cache_write");

    /** Other columns are the user's remarks, but one with such a name is a mistyped price. */
    private static final Pattern LIKE_A_PRICE = Pattern.compile("cach|long|read|write|input|output");

    private final String name;
    private final List<String> columns;

    private PriceFile(String name, List<String> columns) {
        this.name = name;
        this.columns = columns;
    }

    /** Gives the prices by {@link PriceTable#keyOf}. A name that ends in ".tsv" has tabs between the cells. */
    static Map<String, Price> read(String name, InputStream bytes) throws IOException {
        CSVFormat format = CSVFormat.DEFAULT
                .builder()
                .setDelimiter(name.toLowerCase(Locale.ROOT).endsWith(".tsv") ? '\t' : ',')
                .setIgnoreSurroundingSpaces(true)
                .setCommentMarker('#')
                .get();
        Reader text = new InputStreamReader(
                BOMInputStream.builder().setInputStream(bytes).get(), UTF_8.newDecoder());
        Map<String, Price> prices = new HashMap<>();
        try (CSVParser rows = format.parse(text)) {
            PriceFile file = null;
            for (CSVRecord row : rows) {
                if (row.stream().allMatch(String::isBlank)) {
                    continue;
                }
                if (file == null) {
                    file = headedBy(name, row);
                } else {
                    file.add(row, prices);
                }
            }
        } catch (UncheckedIOException e) {
            throw new IOException(e.getCause());
        }
        return prices;
    }

    private static PriceFile headedBy(String name, CSVRecord heading) {
        List<String> columns = heading.stream()
                .map(cell -> cell.strip().toLowerCase(Locale.ROOT).replaceAll("[ -]", "_"))
                .toList();
        PriceFile file = new PriceFile(name, columns);
        if (!columns.containsAll(NEEDED)) {
            throw file.wrong(
                    heading, "the first row must name the columns model, input and output, with commas between them");
        }
        for (String column : columns) {
            if (!NEEDED.contains(column)
                    && !OPTIONAL.contains(column)
                    && LIKE_A_PRICE.matcher(column).find()) {
                throw file.wrong(
                        heading,
                        "there is no column '" + Text.line(column, 40) + "'. The others are "
                                + String.join(", ", OPTIONAL));
            }
        }
        return file;
    }

    private void add(CSVRecord row, Map<String, Price> prices) {
        if (row.stream().skip(columns.size()).anyMatch(cell -> !cell.isBlank())) {
            throw wrong(row, "it has more cells than the first row. Write a decimal point, not a comma");
        }
        for (String column : NEEDED) {
            if (cell(row, column).isEmpty()) {
                throw wrong(row, "its " + column + " is empty. Fill it in");
            }
        }
        double input = number(row, "input", 0);
        double write = number(row, "cache_write", input);
        Price.Rates usual = new Price.Rates(
                input,
                number(row, "output", 0),
                number(row, "cache_read", input),
                write,
                number(row, "cache_write_1h", 2 * input));
        double longInput = number(row, "long_input", input);
        Price.Rates whenLong = new Price.Rates(
                longInput,
                number(row, "long_output", usual.output()),
                number(row, "long_cache_read", usual.cacheRead()),
                number(row, "long_cache_write", write),
                input == 0 ? usual.hourCacheWrite() : usual.hourCacheWrite() * longInput / input);
        Price price = new Price(usual, (long) number(row, "long_above", Double.MAX_VALUE), whenLong);
        if (prices.put(PriceTable.keyOf(cell(row, "model")), price) != null) {
            throw wrong(row, "an earlier row has this model too. Remove one of them");
        }
    }

    private double number(CSVRecord row, String column, double ifEmpty) {
        String cell = cell(row, column).replaceFirst("^\\$ ?", "");
        if (!cell.matches("(?:\\d{1,12}\\.?\\d*|\\.\\d+)(?:[eE][+-]?0?\\d)?|")) {
            throw wrong(row, "its " + column + " is '" + Text.line(cell, 40) + "'. Write a number such as 1.25");
        }
        return cell.isEmpty() ? ifEmpty : Double.parseDouble(cell);
    }

    private String cell(CSVRecord row, String column) {
        int at = columns.indexOf(column);
        return at < 0 || at >= row.size() ? "" : row.get(at).strip();
    }

    private Failure wrong(CSVRecord row, String problem) {
        return new Failure(Failure.Kind.USAGE, name + ", row " + row.getRecordNumber() + ": " + problem + ".");
    }
}
