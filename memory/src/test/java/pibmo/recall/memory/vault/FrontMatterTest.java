package pibmo.recall.memory.vault;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import pibmo.recall.host.Failure;

class FrontMatterTest {
    private static FrontMatter parse(String block) {
        return FrontMatter.parse("---\n" + block.replace(";", "\n") + "\n---\nBody");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            a   b # c         | a b # c
            "a\\u00a0\\"b\\"" | a "b"
            'it''s'           | it's
            'open             | 'open
            - [[other]]: Row  | Row
            """)
    void summaryIsReadAsTheFormatSays(String value, String shown) {
        assertThat(parse("type: a;stack: [];status: b;summary: " + value).summary())
                .contains(shown);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            type: a;status: b                              | lacks stack
            type: a;stack:;status: b                       | lacks stack
            type: a;type: a;stack: [];status: b            | type twice
            type:;  a;stack: [];status: b                  | same line
            type: "a" b;stack: [];status: b                | not one JSON string
            type: "a", "b": "c";stack: [];status: b        | not one JSON string
            type: a;stack: [];status: b;summary: "a\\nb"   | several lines
            type: a;stack: [];status: b;summary: ""        | 0 characters
            type: a;stack: [];status: b;summary: =======   | conflict marker
            type: a;stack: [];status: b;<<<<<<< HEAD       | conflict marker
            """)
    void errorNamesItsCause(String block, String cause) {
        assertThatThrownBy(() -> parse(block)).isInstanceOf(Failure.class).hasMessageContaining(cause);
    }

    @Test
    void stackMayBeAListBelowItsKeyAndOtherLinesAreSkipped() {
        assertThat(parse("type: a;stack:;;# why;  - java;status: Deprecated;no key;extra: 1;========")
                        .status())
                .isEqualTo("deprecated");
    }

    @Test
    void summaryIsMeasuredInCodePoints() {
        assertThat(Summary.of("😀".repeat(160))).hasSize(320);
        assertThatThrownBy(() -> Summary.of("a".repeat(161))).hasMessageContaining("161 characters");
    }

    @ParameterizedTest
    @CsvSource({"Straße,strasse", "ẞ,ss", "ΟΔΟΣ,οδοσ", "ς,σ", "ı,ı", "ﬁ,fi", "ꭰ,Ꭰ"})
    void foldingIsUnicodesFullFolding(String text, String folded) {
        assertThat(VaultText.fold(text)).isEqualTo(folded);
    }
}
