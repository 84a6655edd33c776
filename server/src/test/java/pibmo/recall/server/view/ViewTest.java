package pibmo.recall.server.view;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.channels.SeekableByteChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jsoup.nodes.Element;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import pibmo.recall.agent.disk.RelativePath;
import pibmo.recall.clients.api.Client;
import pibmo.recall.clients.claude.Claude;
import pibmo.recall.transcript.Parser;
import pibmo.recall.transcript.Turn;
import pibmo.recall.transcript.parse.Edits;
import pibmo.recall.transcript.secrets.Secrets;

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
    void editsOfEachClientAreDiffsAndAScriptAroundOneIsKnown(
            String input, String lines, boolean alone, @TempDir Path folder) throws IOException {
        String row =
                "{'type':'assistant','message':{'content':[{'type':'tool_use','name':'edit','input':" + input + "}]}}";
        List<Turn> turns = new ArrayList<>();
        Client claude = new Claude();
        try (SeekableByteChannel in =
                Files.newByteChannel(Files.writeString(folder.resolve("a.jsonl"), row.replace("'", "\"")))) {
            claude.parser(claude.classify(new RelativePath("projects/-shop/a.jsonl")))
                    .parse(in, Parser.Checkpoint.START, read -> turns.addAll(read.turns()));
        }

        Edits edits = Edits.of(turns.get(0));

        assertThat(String.join(";", Diffs.of(edits, Secrets::mask))).isEqualTo(lines);
        assertThat(edits.alone()).isEqualTo(alone);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "edit src/__init__.py or __main__.py",
                "C:\\Users\\me\\.config\\_vimrc and \\\\nas\\share",
                "src/**/*.js and lib/*.js",
                "[1]: https://example.com/a_b \"Title\"",
                "[TODO]: later",
                "from ~5 to~6"
            })
    void barePathsAndListsOfSourcesKeepEveryCharacter(String text) {
        assertThat(Markdown.of(text, Secrets::mask).text()).isEqualTo(text);
        assertThat(Markdown.of("`" + text + "`", Secrets::mask)
                        .expectFirst("code")
                        .text())
                .isEqualTo(text);
    }

    @Test
    void markupAroundAPathStillWorks() {
        Element shown = Markdown.of(
                "**src/__init__.py** is _new_, see [it](https://example.com/_a_/b) and a\\_b/c", Secrets::mask);

        assertThat(shown.select("strong, em").eachText()).containsExactly("src/__init__.py", "new");
        assertThat(shown.expectFirst("a").attr("href")).isEqualTo("https://example.com/_a_/b");
        assertThat(shown.text()).endsWith("a_b/c");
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
