package pibmo.recall.history;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import java.io.IOException;
import java.nio.file.Files;
import java.time.ZoneOffset;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import pibmo.recall.history.index.Filter;
import pibmo.recall.history.usage.PriceTable;
import pibmo.recall.history.usage.Requests;
import pibmo.recall.history.usage.UsageCsv;
import pibmo.recall.history.usage.UsageReport;
import pibmo.recall.host.Failure;

/** Counts and prices requests. */
class UsageTest extends WithAnIndex {
    private static String request(String id, String model, long input, long output) {
        return "'type':'assistant','message':{'id':'" + id + "','model':'" + model + "','content':'" + id + output
                + "','usage':{'input_tokens':" + input + ",'output_tokens':" + output + "}}";
    }

    @Test
    void requestCountsOnceByItsFullestRowAndStaysAfterItsClientDeletesIt() throws IOException {
        addRows("aaaa", prompt("hi"), request("m1", "claude-opus-4-5-20251101", 1_000_000, 1));
        update();
        addRows("aaaa", request("m1", "claude-opus-4-5-20251101", 1_000_000, 1_000_000));
        addRows(
                "bbbb",
                request("m1", "claude-opus-4-5-20251101", 1_000_000, 1_000_000),
                request("m2", "claude-haiku-4-5", 1_000_000, 0));
        update();
        Files.delete(laptop.home.path("." + file("aaaa")));

        assertThat(report(UsageReport.By.CONVERSATION).rows())
                .extracting(
                        UsageReport.Row::key,
                        row -> row.tally().requests(),
                        row -> row.tally().costInWords())
                .containsExactly(tuple("aaaa", 1L, "$30.00"), tuple("bbbb", 1L, "$1.00"));
    }

    @Test
    void longPromptIsDearerThroughout() throws IOException {
        addRows("aaaa", request("m1", "claude-sonnet-4-5", 200_001, 100_000));

        assertThat(report(UsageReport.By.DAY).totals().costInWords()).isEqualTo("$3.45");
    }

    @Test
    void unpricedModelIsNamedAndNeverFreeAndItsNameStaysTextInCsv() throws IOException {
        addRows("aaaa", request("m1", "=cmd(1,2)", 10, 10), request("m2", "gpt-5", 1_000_000, 0));

        UsageReport report = report(UsageReport.By.MODEL);

        assertThat(report.unpriced()).containsExactly("=cmd(1,2)");
        assertThat(report.totals().costInWords()).isEqualTo("$1.25+");
        assertThat(UsageCsv.linesOf(report.by(), report.rows())).endsWith("\"'=cmd(1,2)\",1,10,10,0,0,,1");
    }

    @Test
    void usersPricesAreReadAsASpreadsheetSavesThem() throws IOException {
        addRows("aaaa", request("m1", "mine", 1_000_000, 0), request("m2", "gpt-5", 0, 1_000_000));
        laptop.home.write(
                ".config/pibmo/recall-prices.csv",
                "\uFEFF Model , Input,Output,\r\n\r\nMINE, $2 ,3,\r\n\"gpt-5\",1,.5\r\n,,,\r\n");

        assertThat(report(UsageReport.By.MONTH).totals().costInWords()).isEqualTo("$2.50");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            model;input;output          | row 1: the first row must name
            model,input,output,cach     | there is no column 'cach'
            model,input,output/a,1,5,2  | row 2: it has more cells
            model,input,output/a,-1,2   | its input is '-1'
            model,input,output/a,1      | its output is empty
            model,input,output/a,1,2/A,1,2 | row 3: an earlier row has this model
            """)
    void wrongPricesAreRefused(String rows, String reason) throws IOException {
        laptop.home.write(".config/pibmo/recall-prices.csv", rows.replace('/', '\n'));

        assertThatThrownBy(() -> PriceTable.of(laptop.host(), Optional.empty()))
                .isInstanceOf(Failure.class)
                .hasMessageContaining(reason);
    }

    private UsageReport report(UsageReport.By by) {
        update();
        PriceTable prices = PriceTable.of(laptop.host(), Optional.empty());
        return index().read(found ->
                UsageReport.of(found, Requests.within(found, Filter.NONE), by, prices, ZoneOffset.UTC));
    }
}
