package pibmo.recall.launcher;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** The page's guards, without a browser. */
@Tag("external")
class ServeIT extends InAShell {

    @Test
    void onlyAReadingRequestWithTheTokenAndOurOwnNameIsAnswered() throws Exception {
        home.write("." + CHAT, "{\"type\":\"user\",\"message\":{\"content\":\"walrus DB_PASSWORD=hunter2\"}}\n");
        shell.recall("sync", "--index").expect(0);
        try (Serving page = Serving.start(shell)) {
            String path = page.address().getPath();
            String host = "Host: " + page.address().getAuthority();

            assertThat(page.get("show?ref=0f3a"))
                    .startsWith("HTTP/1.1 200")
                    .contains("walrus DB_PASSWORD=[masked]", "default-src 'none'", "no-referrer")
                    .doesNotContain("hunter2");
            assertThat(page.send("GET " + path, host.replace("127.0.0.1", "LOCALHOST")))
                    .startsWith("HTTP/1.1 200");
            for (String other : List.of("/", "//", "/show?ref=0f3a", "/page.css", path.substring(0, 20), "/x" + path)) {
                assertThat(page.send("GET " + other, host))
                        .as(other)
                        .startsWith("HTTP/1.1 4")
                        .doesNotContain(path, "walrus");
            }
            for (String other : List.of(
                    host.replace("127.0.0.1", "pages.example"), host + "0", host + "\r\n" + host, "Accept: */*")) {
                assertThat(page.send("GET " + path, other)).as(other).startsWith("HTTP/1.1 403");
            }
            for (String file : List.of(
                    "../config.json",
                    "%2e%2e/config.json",
                    "Asset.class",
                    "/etc/hostname",
                    "show?ref=../config.json")) {
                assertThat(page.get(file)).as(file).startsWith("HTTP/1.1 404");
            }
            assertThat(page.send("DELETE " + path, host)).startsWith("HTTP/1.1 405");
            assertThat(page.send("POST " + path, host + "\r\nContent-Length: 9999999999"))
                    .startsWith("HTTP/1.1 413");
            assertThat(page.get("search?q=" + "x".repeat(40_000))).startsWith("HTTP/1.1 414");
            assertThat(page.get("?days=-1")).startsWith("HTTP/1.1 400").contains("must be a number");
            assertThat(shell.recall(
                                    "serve",
                                    "--port",
                                    Integer.toString(page.address().getPort()))
                            .expect(1)
                            .err())
                    .contains("Choose another --port");
        }
    }

    @Test
    void browserGetsATicketThatWorksOnceAndNeverTheToken() throws Exception {
        assumeTrue(System.getProperty("os.name").equals("Linux"));
        shell.recall("sync").expect(0);
        shell.environment.put("DISPLAY", ":none");
        Path opened =
                shell.standIn("xdg-open", "echo \"$1\" >part; mv part opened").resolveSibling("opened");
        try (Serving page = Serving.start(shell)) {
            Serving.await(() -> Files.exists(opened));
            String ticket = URI.create(Files.readString(opened).strip()).getPath();
            String host = "Host: " + page.address().getAuthority();

            assertThat(page.address().getPath()).doesNotContain(ticket);
            assertThat(page.send("GET " + ticket, host)).contains("Location: " + page.address());
            assertThat(page.send("GET " + ticket, host)).startsWith("HTTP/1.1 403");
        }
    }
}
