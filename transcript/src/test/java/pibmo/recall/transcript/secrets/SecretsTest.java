package pibmo.recall.transcript.secrets;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import pibmo.recall.transcript.Text;

class SecretsTest {
    @Test
    void longTokenIsNotTakenForAPicture() {
        assertThat(Secrets.mask(Text.clean("eyJhbGciOiJIUzI1NiJ9.eyJ" + "aB3D".repeat(80) + ".c2lnbmF0dXJl ok")))
                .isEqualTo("[masked] ok");
    }
    /** The secret is between the two carets. The tokens are put together here, so that no scanner takes this file for a leak. */
    @ParameterizedTest
    @ValueSource(
            strings = {
                "key ^sk-ant-api03-#^ works",
                "^ghp_#^",
                "x=^AKIA#UP^;",
                "^xoxb-#^",
                "Authorization: Bearer ^#^",
                "postgres://app:^p@ss:w0rd^@db.example/x",
                "DB_PASSWORD=^hunter^",
                "export STRIPE_API_KEY=\"^#^\"",
                "{\"client_secret\": \"^#^\", \"a\": 1}",
                "password: ^hunter2^",
                "--password=^s3cr3t!^ -v",
                "{\\\"password\\\": \\\"^correct horse^\\\"}",
                "?access_token=^#^&x=1",
                "aws_secret_access_key = ^#/+x^",
                "AWS_SECRET_ACCESS_KEY=^/Fa#^",
                "DB_PASSWORD=\"^$Fa7qZ^\"",
                "SMTP_PASS=^Xy7q&(tail^ next",
                "postgres://app:^Fa/qZ8^@db",
                "'password' => '^qZ8xw^'",
                "password := \"^qZ8xw^\"",
                "apiKey: string = \"^#^\"",
                "password      = \"^qZ8xw^\"",
                "POSTGRES_PASSWORD: ^LettersOnly^",
                "curl -u me:^qZ8xw^ x",
                "%3D^ghp_#^",
                "-----BEGIN RSA PRIVATE KEY-----\n^#\n#^\n-----END RSA PRIVATE KEY-----",
                "-----BEGIN PRIVATE KEY-----\n^#\n#^"
            })
    void masksTheValueAlone(String marked) {
        String text = marked.replace("#UP", "A1B2C3D4E5F6G7H8").replace("#", "a1B2".repeat(9));

        assertThat(Secrets.mask(text.replace("^", ""))).isEqualTo(text.replaceAll("(?s)\\^.*\\^", "[masked]"));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "author = \"Some One\"",
                "token = getToken()",
                "password: string;",
                "const secret = process.env.SECRET;",
                "API_KEY=$API_KEY",
                "max_tokens: 40961234",
                "if (token == expected1234)",
                "password = self.password",
                "task-runner-configuration-2026-final",
                "http://localhost:3000/@me",
                "OPENAI_API_KEY=your-key",
                "PWD=/home/dev",
                "const token = oauth2Client.credentials.access_token",
                "Unexpected token: 'function'",
                "secret: my-app-tls-cert",
                "tests pass: 12345678",
                "\"password\": \"Password must be at least 8 characters\"",
                "http://localhost:3000?email=bob@example.com",
                "git checkout sk-1234-fix-the-login-redirect",
                "docker run -u 1000:1000 x",
                "from -----BEGIN PRIVATE KEY----- up to the line with -----END PRIVATE KEY-----",
                "Basic authentication is off",
                "the secret: nobody knows",
                "token: \"a few words here\"",
                "git@github.com:org/repo.git"
            })
    void leavesInnocentLines(String text) {
        assertThat(Secrets.mask(text)).isEqualTo(text);
    }

    @Test
    void passwordGluedToMysqlsOptionIsMaskedButNotItsPort() {
        assertThat(Secrets.mask("mysqldump -u root -phunter2 shop")).isEqualTo("mysqldump -u root -p[masked] shop");
        assertThat(Secrets.find("mysql -P3306 --port 3306 -p shop; mkdir -pv logs"))
                .isEmpty();
    }

    @Test
    void secretBetweenACommandAndItsPasswordIsMaskedToo() {
        assertThat(Secrets.mask("mysql --token " + "a1B2".repeat(5) + " -phunter2"))
                .isEqualTo("mysql --token [masked] -p[masked]");
    }

    @ParameterizedTest
    @ValueSource(strings = {"postgres://app:sesame@sesame/shop", "#_PASSWORD=hunter2", "ghp_#_token: hunter2222"})
    void nameThatHoldsASecretIsDropped(String text) {
        assertThat(Secrets.find(text.replace("#", "a1B2".repeat(9))))
                .extracting(Secrets.Found::name)
                .containsOnly("");
    }

    @Test
    void longNameIsCut() {
        assertThat(Secrets.find("LONG_".repeat(18) + "PASSWORD=hunter2").get(0).name())
                .hasSize(64);
    }

    @ParameterizedTest
    @ValueSource(strings = {"a", "a.", " ", "\\n", "\\", "\n  x", "a=b; ", "a1B2+"})
    void hugeLineDoesNotOverflowTheStack(String piece) {
        String tail = piece.repeat(100_000);
        for (String head : List.of("password: ", "token: |\n ", "curl ", "Cookie: ", "x://a:", "eyJ", "key is ")) {
            assertThat(Secrets.mask(head + tail)).startsWith(head);
        }
    }
}
