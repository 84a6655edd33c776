package pibmo.recall.transcript.secrets;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Random;
import java.util.regex.Pattern;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Runs each line of two tables, as plain text and as the inside of a JSON string.
 *
 * <p>In a table, ⏎ is a line feed and ⇥ a tab. Tokens are put together here, so that no scanner takes a table for a
 * leak: ‹a20› is 20 letters and digits, and h gives hex digits, d digits, and u capitals and digits. ‹BEGIN› and ‹END›
 * frame a private key.
 */
class SecretTablesTest {
    private static final Pattern FILLER = Pattern.compile("‹([ahdu])(\\d+)›");

    static List<String> secrets() throws IOException {
        return lines("secrets.txt");
    }

    static List<String> innocent() throws IOException {
        return lines("innocent.txt");
    }

    @ParameterizedTest
    @MethodSource("secrets")
    void secretIsMaskedAndNamed(String row) {
        String[] columns = row.split(" ¦ ", 3);
        String plain = expand(columns[2]);

        for (String marked : List.of(plain, inJson(plain))) {
            String text = marked.replaceAll("[«»]", "");
            assertThat(Secrets.mask(text)).isEqualTo(marked.replaceAll("«[^»]*»", "[masked]"));
            Secrets.Found first = Secrets.find(text).get(0);
            assertThat(List.of(first.kind(), first.name())).containsExactly(columns[0], columns[1]);
        }
    }

    @ParameterizedTest
    @MethodSource("innocent")
    void innocentTextIsLeft(String row) {
        for (String text : List.of(expand(row), inJson(expand(row)))) {
            assertThat(Secrets.mask(text)).isEqualTo(text);
        }
    }

    @ParameterizedTest
    @MethodSource("secrets")
    void textThatIsCutAnywhereGivesOrderedFindings(String row) {
        String whole = expand(row.split(" ¦ ", 3)[2]).replaceAll("[«»]", "");
        for (int cut = 0; cut < whole.length(); cut++) {
            for (String text : List.of(whole.substring(0, cut), whole.substring(cut))) {
                int end = 0;
                for (Secrets.Found secret : Secrets.find(text)) {
                    assertThat(secret.start()).isBetween(end, secret.end() - 1);
                    end = secret.end();
                }
                assertThat(end).isLessThanOrEqualTo(text.length());
            }
        }
    }

    private static String inJson(String text) {
        String escaped = text.replace("\\", "\\\\")
                .replace("\"", "\\\"")
                .replace("\n", "\\n")
                .replace("\t", "\\t");
        return "{\"text\":\"" + escaped + "\"}";
    }

    private static String expand(String row) {
        Random random = new Random(1);
        return FILLER.matcher(row)
                .replaceAll(filler -> fill(filler.group(1), Integer.parseInt(filler.group(2)), random))
                .replace("‹BEGIN›", "-----BEGIN RSA PRIVATE" + " KEY-----")
                .replace("‹END›", "-----END RSA PRIVATE" + " KEY-----")
                .replace('⏎', '\n')
                .replace('⇥', '\t');
    }

    private static String fill(String type, int length, Random random) {
        String alphabet = switch (type) {
            case "h" -> "0123456789abcdef";
            case "d" -> "0123456789";
            case "u" -> "0123456789ABCDEFGHJKLMNPQRSTUVWXYZ";
            default -> "0123456789ABCDEFGHJKLMNPQRSTUVWXYZabcdefghijkmnopqrstuvwxyz";
        };
        StringBuilder filled = new StringBuilder();
        while (filled.length() < length) {
            filled.append(alphabet.charAt(random.nextInt(alphabet.length())));
        }
        return filled.toString();
    }

    private static List<String> lines(String table) throws IOException {
        try (InputStream in = requireNonNull(SecretTablesTest.class.getResourceAsStream(table))) {
            return new String(in.readAllBytes(), UTF_8)
                    .lines()
                    .filter(line -> !line.isEmpty() && !line.startsWith("// "))
                    .toList();
        }
    }
}
