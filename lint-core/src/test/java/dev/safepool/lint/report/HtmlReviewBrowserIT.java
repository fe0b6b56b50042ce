package dev.safepool.lint.report;

import static org.assertj.core.api.Assertions.assertThat;

import dev.safepool.lint.cli.ShopProject;
import dev.safepool.lint.options.CommandFixtures;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.openqa.selenium.By;

/** A reviewer's work with the report of a real project: reading fixes, applying them, and tracing a thread. */
class HtmlReviewBrowserIT extends AbstractBrowserIT {
    private static final String POM = ShopProject.MODULE + "/pom.xml";

    private static ShopProject shop;
    private static String page;

    @BeforeAll
    static void checkTheShop(@TempDir Path folder) throws Exception {
        shop = ShopProject.in(folder);
        Files.writeString(
                folder.resolve(POM), Files.readString(folder.resolve(POM)).replace("</project>", """
                \t<dependencies>
                \t\t<dependency>
                \t\t\t<groupId>junit</groupId>
                \t\t\t<artifactId>junit</artifactId>
                \t\t\t<scope>test</scope>
                \t\t</dependency>
                \t</dependencies>
                </project>"""));
        CommandFixtures.write(folder, ShopProject.MODULE + "/src/main/java/shop/Broker.java", """
                package shop;

                import java.util.concurrent.*;

                public class Broker {
                    static int count;
                    static final Executor SEND = bounded(task -> new Thread(task, "SendMessageThread_" + count++));
                    static final Executor POOL = bounded(task -> new Thread(task, "pool-" + count++));
                    static final Executor NAMED = bounded(task -> new Thread(task, "pool-name-" + count++));
                    static final Executor DISK = bounded(task -> new Thread(task, String.format("%d-disk-io", count++)));

                    private final ThreadPoolExecutor consumeMessageExecutorOfTheDefaultGroup = new ThreadPoolExecutor(
                            2, 8, 1, TimeUnit.MINUTES, new LinkedBlockingQueue<>(), task -> new Thread(task, "consume"));

                    public void consume(Runnable message) {
                        consumeMessageExecutorOfTheDefaultGroup.execute(message);
                    }

                    public void resize(int threads) {
                        this.consumeMessageExecutorOfTheDefaultGroup.setCorePoolSize(threads);
                    }

                    private static Executor bounded(ThreadFactory threads) {
                        return new ThreadPoolExecutor(1, 1, 0, TimeUnit.SECONDS, new ArrayBlockingQueue<>(9), threads);
                    }
                }
                """);
        page = save("review", shop.run("check --format=html"));
    }

    @Test
    void aCopyOfADiffIsTheTextThatFixWrites() throws IOException {
        visit(page + "#text=MAIL&rule=UnboundedQueue");
        String copy = "getSelection().selectAllChildren(arguments[0]); return getSelection().toString()";
        List<String> copies = browser.findElements(By.cssSelector(".finding.shown .diff")).stream()
                .map(diff -> (String) browser.executeScript(copy, diff))
                .toList();

        shop.run(find(".finding.shown .command").getText());

        assertThat(copies).hasSize(2);
        assertThat(copies.get(0)).contains("SafePool.builder").doesNotContain("newFixedThreadPool", "...");
        assertThat(copies.get(1).strip())
                .startsWith("<dependency>")
                .contains("safe-pool")
                .endsWith("</dependency>");
        assertThat(shop.folder().resolve(POM))
                .content()
                .contains(copies.get(1))
                .containsSubsequence("safe-pool", "junit");
    }

    @Test
    void oneTabListsTheAutomaticFixesWithTheirGradesAndCommands() {
        visit(page);
        List<String> automatic = browser.findElements(By.cssSelector(".finding:not([data-grade=manual])")).stream()
                .map(finding -> "#" + finding.getDomAttribute("id"))
                .toList();

        openTab("fixes");

        assertThat(browser.findElements(By.cssSelector(".fix.shown a")))
                .map(link -> link.getDomAttribute("href"))
                .isNotEmpty()
                .isEqualTo(automatic);
        assertThat(texts("#fixes dt")).containsExactly("safe", "unsafe", "manual");
        assertThat(texts("#fixes .command"))
                .map(command -> command.replace("java -jar threadpool-lint.jar ", ""))
                .containsExactly("fix", "fix --unsafe --diff", "fix --unsafe");
        find("#fixes a[href='#grade=manual']").click();
        assertThat(waitFor("#findings.current .finding.shown .grade").getText()).isEqualTo("manual fix");
    }

    @Test
    void aManualFixSaysItsHazardOnceWithItsNamesWhole() {
        visit(page + "#text=consumeMessage&rule=UnboundedQueue");

        assertThat(find(".finding.shown").getText())
                .containsOnlyOnce("this.consumeMessageExecutorOfTheDefaultGroup.setCorePoolSize(threads) may need")
                .contains("Broker.java:20:9");
    }

    @Test
    void aThreadFromADumpFindsItsPool() {
        visit(page + "#pools");
        String paste = "arguments[0].select(); document.execCommand('insertText', false, arguments[1])";

        Map.of(
                        "SendMessageThread_3", "SEND",
                        "\"SendMessageThread-3\" #41 daemon in pool", "SEND",
                        "pool-name-12", "NAMED",
                        "pool-771", "POOL",
                        "14-disk-io", "DISK")
                .forEach((thread, pool) -> {
                    browser.executeScript(paste, find("#pools [name=text]"), thread);
                    assertThat(texts("tr.shown .name")).as(thread).containsExactly(pool);
                });
    }

    @Test
    void amongFindingsAThreadFindsThoseOfItsPoolOrLeadsToThePool() {
        visit(page + "#text=audit-12");
        assertThat(texts(".finding.shown .pools a")).containsExactly("TRAIL");

        visit(page + "#text=SendMessageThread_3");
        find("#findings .paging a").click();

        assertThat(waitFor("#pools.current tr.shown .name").getText()).isEqualTo("SEND");
    }
}
