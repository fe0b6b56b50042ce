package dev.safepool.lint.report;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.BeforeAllCallback;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.openqa.selenium.By;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;
import org.openqa.selenium.logging.LogType;
import org.openqa.selenium.support.ui.WebDriverWait;

/** Drives reports in one Chromium for all tests, and leaves pages and screenshots in {@code target/browser}. */
@Timeout(120)
abstract class AbstractBrowserIT {
    static final Path OUTPUT = Path.of("target", "browser");

    static ChromeDriver browser;

    @RegisterExtension
    static final BeforeAllCallback ONE_BROWSER = context -> {
        if (browser == null) {
            startBrowser();
            context.getRoot().getStore(ExtensionContext.Namespace.GLOBAL).put("browser", (AutoCloseable) browser::quit);
        }
    };

    private static void startBrowser() throws IOException {
        Files.createDirectories(OUTPUT);
        ChromeOptions options = new ChromeOptions()
                .setBinary(onPath("chromium"))
                .addArguments("--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync")
                .addArguments(
                        "--disable-background-networking", "--disable-component-update", "--disable-dev-shm-usage");
        if (System.getProperty("user.name").equals("root")) {
            options.addArguments("--no-sandbox"); // Chromium does not start as root without it.
        }
        browser = new ChromeDriver(
                new ChromeDriverService.Builder()
                        .usingDriverExecutable(onPath("chromedriver"))
                        .build(),
                options);
    }

    @BeforeEach
    void useADesktop() {
        emulate("light", 1280);
    }

    @AfterEach
    void theConsoleIsClean() {
        assertThat(browser.manage().logs().get(LogType.BROWSER).getAll()).isEmpty();
    }

    @CanIgnoreReturnValue
    static String open(String name, Report report) throws IOException {
        String page = save(name, Samples.render(Format.HTML, report));
        visit(page);
        return page;
    }

    static String save(String name, String html) throws IOException {
        return Files.writeString(OUTPUT.resolve(name + ".html"), html).toUri().toString();
    }

    static void visit(String address) {
        browser.get("about:blank");
        browser.get(address);
    }

    static void openTab(String name) {
        find("[data-tab=" + name + "]").click();
        waitFor("#" + name + ".current");
    }

    /** Returns once the page has followed, as its own listener was added before this one. */
    static void back() {
        browser.executeAsyncScript(
                "addEventListener('hashchange', () => arguments[0](), {once: true}); history.back()");
    }

    static void emulate(String scheme, int width) {
        emulate(scheme, width, 1800);
    }

    static void emulate(String scheme, int width, int height) {
        browser.executeCdpCommand(
                "Emulation.setEmulatedMedia",
                Map.of("media", "", "features", List.of(Map.of("name", "prefers-color-scheme", "value", scheme))));
        browser.executeCdpCommand(
                "Emulation.setDeviceMetricsOverride",
                Map.of("width", width, "height", height, "deviceScaleFactor", 1, "mobile", width < 600));
    }

    static List<String> shownRules() {
        return browser.findElements(By.cssSelector(".finding.shown")).stream()
                .filter(WebElement::isDisplayed)
                .map(finding -> finding.getDomAttribute("data-rule"))
                .toList();
    }

    static WebElement find(String selector) {
        return browser.findElement(By.cssSelector(selector));
    }

    @CanIgnoreReturnValue
    static WebElement waitFor(String selector) {
        return await(() -> find(selector));
    }

    @CanIgnoreReturnValue
    static <T> T await(Supplier<T> condition) {
        return new WebDriverWait(browser, Duration.ofSeconds(20), Duration.ofMillis(20))
                .until(unused -> condition.get());
    }

    static List<String> texts(String selector) {
        return browser.findElements(By.cssSelector(selector)).stream()
                .map(WebElement::getText)
                .toList();
    }

    /** An edge of the element's box, such as {@code top}, measured in the window. */
    static double edge(WebElement element, String side) {
        return ((Number) browser.executeScript(
                        "return arguments[0].getBoundingClientRect()[arguments[1]]", element, side))
                .doubleValue();
    }

    private static File onPath(String program) {
        return Arrays.stream(System.getenv("PATH").split(File.pathSeparator, -1))
                .map(folder -> new File(folder, program))
                .filter(File::canExecute)
                .findFirst()
                .orElseThrow(() ->
                        new AssertionError(program + " is not on the PATH; install chromium and chromium-driver"));
    }
}
