package pibmo.recall.doctor;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RemedyTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            ~recall sync~                          | ~Run: recall sync~
            ~# Move it, if it's yours.~            | ~To do: Move it, if it's yours.~
            ~recall sync  # once it is mounted~    | ~Run: recall sync;(once it is mounted)~
            ~chmod 700 '/it'\\''s  # 1'  # or not~ | ~Run: chmod 700 '/it'\\''s  # 1';(or not)~
            """)
    void commandAndCommentAreToldApartAsAShellWould(String line, String shown) {
        assertThat(String.join(";", Remedy.of(line).lines())).isEqualTo(shown);
    }
}
