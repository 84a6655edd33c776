package pibmo.recall.launcher;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.openqa.selenium.By;
import org.openqa.selenium.OutputType;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;
import org.openqa.selenium.interactions.Actions;

/** Debian's Chromium, which can reach nothing but loopback. */
final class Browser extends ChromeDriver {

    private Browser(ChromeDriverService service, ChromeOptions options) {
        super(service, options);
    }

    static Browser start(Path scratch) throws IOException {
        Needs.programs("chromium", "chromedriver");
        Path home = Files.createDirectory(scratch.resolve("browser"));
        Browser browser = new Browser(
                new ChromeDriverService.Builder()
                        .usingDriverExecutable(new File("/usr/bin/chromedriver"))
                        .withEnvironment(Map.of("HOME", home.toString()))
                        .build(),
                new ChromeOptions()
                        .setBinary("/usr/bin/chromium")
                        .addArguments(
                                "--headless",
                                "--no-sandbox",
                                "--disable-dev-shm-usage",
                                "--hide-scrollbars",
                                "--no-proxy-server",
                                "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
                                "--user-data-dir=" + home.resolve("profile")));
        browser.show(1200, 900, "light");
        return browser;
    }

    void show(int width, int height, String scheme) {
        executeCdpCommand(
                "Emulation.setDeviceMetricsOverride",
                Map.of("width", width, "height", height, "deviceScaleFactor", 1, "mobile", false));
        executeCdpCommand(
                "Emulation.setEmulatedMedia",
                Map.of("features", List.of(Map.of("name", "prefers-color-scheme", "value", scheme))));
    }

    /** The texts of the elements that are shown now. */
    @SuppressWarnings("unchecked")
    List<String> texts(String selector) {
        return (List<String>) executeScript(
                "return [...document.querySelectorAll(arguments[0])].filter(e => e.checkVisibility()).map(e => e.textContent)",
                selector);
    }

    void await(String selector, String text) {
        Serving.await(() -> texts(selector).stream().anyMatch(found -> found.contains(text)));
    }

    void click(String selector) {
        WebElement element = findElement(By.cssSelector(selector));
        executeScript("arguments[0].scrollIntoView({block: 'center'})", element);
        element.click();
    }

    void type(CharSequence... keys) {
        new Actions(this).sendKeys(keys).perform();
    }

    boolean isInSight(String selector) {
        return (Boolean) executeScript(
                "const box = document.querySelector(arguments[0]).getBoundingClientRect(); return box.top >= 0 && box.top < innerHeight",
                selector);
    }

    /** Also requires that nothing sticks out sideways. */
    void photograph(String name) throws IOException {
        Path folder = Files.createDirectories(Needs.PROJECT.resolve("packaging/target/screenshots"));
        Files.write(folder.resolve(name + ".png"), getScreenshotAs(OutputType.BYTES));
        assertThat(executeScript("return document.documentElement.scrollWidth <= innerWidth"))
                .as(name)
                .isEqualTo(true);
    }
}
