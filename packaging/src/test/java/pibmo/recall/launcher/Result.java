package pibmo.recall.launcher;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;

/** What a process printed, and how it ended. */
public record Result(int exit, String out, String err) {
    public Result expect(int code) {
        assertThat(exit).as("exit code, after:%n%s%s", out, err).isEqualTo(code);
        assertThat(err).doesNotContain("\tat ", "    at ");
        return this;
    }

    /** Standard output, which must be exactly one JSON document. */
    public JsonNode json() throws IOException {
        JsonNode json = new ObjectMapper()
                .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
                .readTree(out);
        assertThat(json.isObject()).as("a document in: %s", out).isTrue();
        return json;
    }
}
