package pibmo.recall.launcher;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.io.Writer;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.openqa.selenium.By;
import org.openqa.selenium.Keys;
import org.openqa.selenium.logging.LogType;
import pibmo.recall.agent.root.Lock;

@Tag("external")
class PageIT extends InAShell {

    private static final String ROW = "{\"type\":\"%s\",\"timestamp\":\"%s\",\"message\":{\"content\":\"%s\"}}\n";

    private Browser browser;

    @BeforeEach
    void startBrowser() throws IOException {
        browser = Browser.start(shell.scratch);
    }

    @AfterEach
    void stopBrowser() {
        Optional.ofNullable(browser).ifPresent(Browser::quit);
    }

    @Test
    void deletedConversationIsFoundByKeyboardAndReadInLightDarkAndNarrow() throws Exception {
        shell.fillWithExamples();
        shell.script("""
                faketime -f -9d recall sync --machine laptop
                chat=$(echo ~/.claude/projects/*/0f3a*.jsonl)
                tail -n 3 "$chat" >rest; tail -n 1 rest | jq -c '.message.content = "That is all."' >>rest; cat rest >"$chat"; recall sync
                rm -r ~/.claude/projects/*/0f3a*; recall sync --index
                """).expect(0);
        try (Serving page = Serving.start(shell)) {
            browser.get(page.address().toString());
            browser.await(".machines", "laptop");
            browser.await(".lead", "KiB kept");
            assertThat(browser.texts(".figure.saved")).containsExactly("1conversation only here");
            assertThat(browser.texts(".checks .warn")).anyMatch(text -> text.startsWith("schedule"));
            assertThat(browser.texts(".projects span")).first().isEqualTo("~/code/shop");
            assertThat(browser.texts("rect[data-client=codex]")).isNotEmpty();
            assertThat(browser.texts(".figure"))
                    .contains(shell.recall("search", "coupon", "--json").json().at("/searched/turns") + "turns");
            photographEveryWay("overview");

            browser.type("/checkout coup");
            browser.await(".summary", "start of a word");
            assertThat(browser.texts(".entry .machine")).contains("laptop");
            assertThat(browser.findElements(
                            By.cssSelector("#projects [value='~/code/shop'], #machines [value=laptop]")))
                    .hasSize(2);
            browser.type("on");
            browser.await(".why", "all the words in what you said");
            Serving.await(() -> browser.getCurrentUrl().endsWith("search?q=checkout+coupon"));
            photographEveryWay("search");
            browser.click("[name=deleted]");
            browser.await(".summary", "1 of 1 conversation");
            browser.navigate().refresh();
            assertThat(browser.texts(".snippet mark")).containsExactly("Checkout", "coupon");
            browser.click("[name=q]");
            browser.type(Keys.ARROW_DOWN, Keys.ENTER);

            browser.await(".focus", "ERR_TOTAL_MISMATCH_4821");
            browser.await(".prompts", "Add a test");
            photographEveryWay("conversation");
            requireTheWholeCheckoutChat();
            assertThat(browser.texts(".command"))
                    .singleElement()
                    .asString()
                    .startsWith("recall restore 0f3a91c2-")
                    .contains("claude --resume")
                    .endsWith("Copy");
            browser.click(".copy");
            browser.await(".copy", "Copied");
            assertThat(browser.manage().logs().get(LogType.BROWSER).getAll()).isEmpty();
        }
        openExportOf("0f3a");
        requireTheWholeCheckoutChat();
        assertThat(browser.manage().logs().get(LogType.BROWSER).getAll()).isEmpty();
    }

    @Test
    void textOfAConversationDoesNothingOnThePageOrInTheFile() throws Exception {
        AtomicInteger fetched = new AtomicInteger();
        HttpServer elsewhere = HttpServer.create(new InetSocketAddress("127.0.0.1", 0), 0);
        elsewhere.createContext("/", exchange -> {
            fetched.incrementAndGet();
            exchange.close();
        });
        elsewhere.start();
        String text =
                ("</title><script>window.ran=1</script> <img src=URL onerror='window.ran=1'> walrus\\n\\n![pixel](URL) [one](javascript:window.ran=1)"
                                + " [two](JaVa&#x09;Script:window.ran=1) [three](data:text/html,x) [four](//URL) <iframe src=URL></iframe>\\n\\n<style>@import 'URL';</style>\\n\\n```js'><b>\\nx\\n```")
                        .replace(
                                "URL",
                                "http://127.0.0.1:" + elsewhere.getAddress().getPort() + "/");
        home.write(
                "." + CHAT,
                ROW.formatted("user", Instant.EPOCH.plusSeconds(1), text)
                        + ROW.formatted("assistant", Instant.EPOCH.plusSeconds(2), text));
        shell.recall("sync", "--index").expect(0);
        try (Serving page = Serving.start(shell)) {
            for (String route : List.of(
                    "",
                    "search?q=walrus&branch=",
                    "search?q=walrus+%22%3E%3Cscript%3Ewindow.ran=1%3C/script%3E",
                    "show?ref=0f3a")) {
                browser.get(page.address() + route);
                requireInert();
            }
            browser.executeScript(
                    "document.body.append(Object.assign(document.createElement('script'), {text: 'window.ran=1'}))");
            assertThat(browser.executeScript("return window.ran"))
                    .as("the policy is a second guard")
                    .isNull();
            openExportOf("0f3a");
            requireInert();
            assertThat(browser.texts(".inert")).contains("one", "two", "three", "four");
            assertThat(fetched).hasValue(0);
        } finally {
            elsewhere.stop(0);
        }
    }

    @Test
    void conversationOf80MegabytesOpensAtTheHitAndPagesBothWays() throws Exception {
        try (Writer out = Files.newBufferedWriter(home.write("." + CHAT, ""))) {
            for (int turn = 0; turn < 10_000; turn++) {
                String filler = "lorem ipsum ".repeat(turn == 7000 ? 10_000 : 670);
                out.write(ROW.formatted(
                        turn % 2 == 0 ? "user" : "assistant",
                        Instant.EPOCH.plusSeconds(turn + 1),
                        "turn " + turn + " " + filler + (turn == 7000 ? "walrus" : "")));
            }
        }
        shell.recall("sync", "--index").expect(0);
        try (Serving page = Serving.start(shell)) {
            browser.get(page.address() + "search?q=walrus");
            browser.click("a.entry");
            browser.await(".focus mark", "walrus");
            assertThat(browser.isInSight(".focus mark")).isTrue();
            assertThat(browser.getPageSource()).hasSizeLessThan(1_000_000);

            browser.click(".focus .more");
            browser.await(".focus", "turn 7000 ");
            browser.click(".back");
            browser.await(".back", "6,920 earlier steps");
            browser.executeScript("scrollTo(0, document.body.scrollHeight)");
            browser.await(".onward", "2,900 later steps");
            assertThat(browser.texts(".turn .text"))
                    .extracting(text -> Integer.valueOf(text.split(" ", 3)[1]))
                    .containsExactlyElementsOf(
                            IntStream.range(6920, 7100).boxed().toList());
        }
    }

    @Test
    void longConversationCanBeWalkedByKeyOnANarrowPageAndAfterAFailedLoad() throws Exception {
        try (Writer out = Files.newBufferedWriter(home.write("." + CHAT, ""))) {
            for (int turn = 0; turn < 400; turn++) {
                out.write(ROW.formatted(
                        turn % 150 == 0 ? "user" : "assistant", Instant.EPOCH.plusSeconds(turn + 1), "turn " + turn));
            }
        }
        shell.recall("sync", "--index").expect(0);
        String promptAtTheTop =
                "return [...document.querySelectorAll('.turn.user')].find((one) => Math.abs(one.getBoundingClientRect().top - 68) < 3)?.querySelector('.text').textContent";

        try (Serving page = Serving.start(shell)) {
            browser.show(380, 700, "light");
            browser.get(page.address() + "show?ref=0f3a");
            for (String prompt : List.of("turn 0", "turn 150")) {
                browser.type("j");
                Serving.await(() -> prompt.equals(browser.executeScript(promptAtTheTop)));
            }

            browser.click(".jump");
            browser.await(".prompts", "turn 300");
            browser.click(".prompts a:last-child");
            browser.await(".focus", "turn 300");
            browser.click(".jump");
            browser.type(Keys.ESCAPE);
            assertThat(browser.texts(".ends")).isEmpty();

            browser.executeScript(
                    "const real = fetch; window.fetch = () => { window.fetch = real; return Promise.reject(); }");
            browser.click(".back");
            browser.await(".banner", "does not answer");
            browser.click(".back");
            browser.await(".back", "220 earlier steps");
            assertThat(browser.texts(".banner")).isEmpty();
        }
    }

    @Test
    void projectShowsItsNotesVaultLessonsAndGraph() throws Exception {
        shell.fillWithExamples();
        shell.script("""
            cd ~/code/shop; recall sync --index; recall vault init
            recall vault promote "$(recall remember 'Round <b>half</b> up')" --name money
            """).expect(0);
        try (Serving page = Serving.start(shell)) {
            browser.get(page.address() + "project");
            browser.await("h1", "Projects");
            browser.click(".projects a");
            browser.await("a.entry h3", "Round <b>half</b> up");
            browser.await("div.entry h3", "money");
            browser.await(".graph text", "cart.js");
            browser.photograph("project");
            browser.executeScript("scrollTo(0, document.body.scrollHeight)");
            Serving.await(() -> browser.texts(".pending").isEmpty());
            assertThat(browser.texts(".error")).isEmpty();

            browser.click(".graph [data-kind=file] text");
            browser.await(".lead", "file ");
        }
    }

    @Test
    void hitOpensAtTheMatchingLineAndAWeakMatchIsCalledOne() throws Exception {
        String log =
                "the build error count is fine\\n".repeat(80) + "error: walrus build failed\\n" + "done\\n".repeat(80);
        home.write("." + CHAT, ROW.formatted("user", Instant.now(), log));
        shell.recall("sync", "--index").expect(0);
        try (Serving page = Serving.start(shell)) {
            browser.get(page.address() + "search?q=walrus+kerberos&client=+Claude+");
            browser.await(".closest", "no conversation has kerberos");
            browser.get(page.address() + "search?q=error:+walrus+build+failed");
            browser.click("a.entry");
            browser.await(".focus mark", "walrus");
            browser.executeScript(
                    "[...document.querySelectorAll('mark')].find((mark) => mark.textContent === 'walrus').id = 'it'");

            assertThat(browser.isInSight("#it")).isTrue();
        }
    }

    @Test
    void emptyIndexingAndFailedStatesSayWhatToDo() throws Exception {
        shell.recall("sync", "--index").expect(0);
        shell.environment.put("RECALL_HOME", archive.root().toString());
        try (Serving page = Serving.start(shell)) {
            browser.get(page.address().toString());
            browser.await(".state", "recall sync --root " + archive.root());
            browser.await(".verdict", "ealthy");
            browser.photograph("empty");

            home.write("." + CHAT, ROW.formatted("user", Instant.now(), "walrus"));
            shell.recall("sync").expect(0);
            try (Lock building = Lock.acquire(archive.root().resolve("index/index.lock"), Duration.ZERO, () -> {})) {
                browser.navigate().refresh();
                browser.await(".state", "Indexing");
                browser.photograph("indexing");
            }
            browser.await(".entry", "walrus");

            browser.get(page.address() + "show?ref=ffff");
            browser.await(".error", "no conversation whose id starts with ffff");
            browser.get(page.address() + "search?q=narwhal");
            browser.await(".state", "Unknown words: narwhal");
            browser.findElement(By.name("since")).sendKeys("whenever");
            browser.await(".error", "whenever");
            browser.photograph("error");
        }
        browser.type("s");
        browser.await(".banner", "Run \"recall serve\" again");
    }

    private void requireTheWholeCheckoutChat() {
        assertThat(browser.texts(".prose strong, .prose td, .keyword")).contains("each line", "17.98", "const");
        assertThat(browser.texts(".diff del")).hasSize(2).endsWith("-  return sum(lines);\n");
        assertThat(browser.texts(".compaction strong")).containsExactly("Compacted");
        assertThat(browser.texts(".version")).singleElement().asString().startsWith("Version 2 of 2");
        assertThat(browser.getPageSource()).contains("DB_PASSWORD=[masked]").doesNotContain("hunter2");
        assertThat(browser.texts("pre")).noneMatch(text -> text.contains("expected 17.99"));
        browser.click(".tool_call > summary strong");
        browser.await("pre", "expected 17.99");
        browser.click(".subagent > summary");
        browser.await(".subagent .turn", "Only the cart and the invoice call it.");
    }

    private void requireInert() {
        assertThat(browser.texts("main").get(0)).contains("window.ran=1</script>");
        assertThat(browser.findElements(By.cssSelector("main :is(script, img, iframe, style, b, [onerror], .prose a)")))
                .isEmpty();
        assertThat(browser.executeScript("return window.ran")).isNull();
    }

    private void openExportOf(String id) throws IOException, InterruptedException {
        browser.get(home.write(
                        "chat.html",
                        shell.recall("export", id, "--format", "html").expect(0).out())
                .toUri()
                .toString());
    }

    private void photographEveryWay(String name) throws IOException {
        browser.show(380, 900, "light");
        browser.photograph(name + "-narrow");
        Object light = browser.executeScript("return getComputedStyle(document.body).backgroundColor");
        browser.show(1200, 900, "dark");
        browser.photograph(name + "-dark");
        assertThat(browser.executeScript("return getComputedStyle(document.body).backgroundColor"))
                .isNotEqualTo(light);
        browser.show(1200, 900, "light");
        browser.photograph(name);
    }
}
