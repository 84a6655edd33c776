package pibmo.recall.server.view;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import pibmo.recall.transcript.Edits;
import pibmo.recall.transcript.Format;
import pibmo.recall.transcript.Secrets;
import pibmo.recall.transcript.Setting;
import pibmo.recall.transcript.TranscriptReader;
import pibmo.recall.transcript.Turn;

class ViewTest {

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            {'file_path':'a','old_string':'x','new_string':'\\'a\\\\nb\\''}                                  | -x;+"a\\nb"                 | true
            {'file_path':'a','edits':[{'old_string':'x','new_string':'y'},{'old_string':'v','new_string':''}]} | -x;+y;@@;-v                | true
            {'TargetFile':'\\'a\\'','CodeContent':'\\'x\\\\ny\\''}                                            | +x;+y                       | true
            {'input':'*** Begin Patch\\n*** Add File: a\\n+x\\n*** End Patch'}                                | *** Add File: a;+x          | true
            {'cmd':'apply_patch <<P\\n*** Begin Patch\\n*** Add File: a\\n+x\\n*** End Patch\\nP\\nrm -r b'}  | *** Add File: a;+x          | false
            {'input':'const p = \\'*** Begin Patch\\\\n*** Add File: a\\\\n+x\\\\n*** End Patch\\';'}         | *** Add File: a;+x          | false
            {'file_path':'a','content':'DB_PASSWORD=hunter2'}                                                 | +DB_PASSWORD=[masked]       | true
            """)
    void editsOfEachClientAreDiffsAndAScriptAroundOneIsKnown(String input, String lines, boolean alone)
            throws IOException {
        String row =
                "{'type':'assistant','message':{'content':[{'type':'tool_use','name':'edit','input':" + input + "}]}}";
        List<Turn> turns = new ArrayList<>();
        new TranscriptReader(Format.CLAUDE, "projects/-shop/a.jsonl", new Setting())
                .read(
                        new ByteArrayInputStream(row.replace('\'', '"').getBytes(UTF_8)),
                        0,
                        read -> turns.addAll(read.turns()));

        Edits edits = Edits.of(turns.get(0));

        assertThat(String.join(";", Diffs.of(edits, Secrets::mask))).isEqualTo(lines);
        assertThat(edits.alone()).isEqualTo(alone);
    }

    @Test
    void secretThatOnlyRenderingCompletesIsMasked() {
        assertThat(Markdown.of("ghp\\_" + "Zq7".repeat(12), Secrets::mask).text())
                .isEqualTo("[masked]");
    }

    @ParameterizedTest
    @ValueSource(strings = {">", "- ", "[", "*a ", "`", "/* "})
    void absurdMarkdownKeepsItsText(String piece) {
        assertThat(Html.render(Markdown.of(piece.repeat(10_000) + "\nwalrus", Secrets::mask)))
                .contains("walrus");
    }
}
