package dev.safepool.lint.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.safepool.lint.engine.Linter;
import dev.safepool.lint.engine.Preset;
import dev.safepool.lint.engine.Progress;
import dev.safepool.lint.engine.RuleLevels;
import dev.safepool.lint.finding.Analysis;
import dev.safepool.lint.fix.FixBounds;
import dev.safepool.lint.observed.Recordings;
import dev.safepool.lint.options.CommandFixtures;
import dev.safepool.lint.report.Format;
import dev.safepool.lint.source.BuildModule;
import dev.safepool.lint.source.Resources;
import dev.safepool.lint.source.SourceFile;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

/** What the commands do with findings in YAML, properties and XML. */
class SpringFilesTest {
    private static final String SECRET = "hunter2";
    private static final String POOL = "spring.task.execution.pool";
    private static final String BEANS = "<beans xmlns=\"http://www.springframework.org/schema/beans\""
            + " xmlns:task=\"http://www.springframework.org/schema/task\">";
    private static final String BEAN =
            "<bean id=\"a\" class=\"org.springframework.scheduling.concurrent.ThreadPoolTaskExecutor\"";

    @TempDir
    Path folder;

    private SpringApp app;

    @BeforeEach
    void writeApplication() throws IOException {
        app = new SpringApp(folder);
        app.build(Map.of());
        app.write("App.java", SpringApp.ASYNC_APP);
    }

    static Stream<Arguments> fixes() {
        return Stream.of(
                Arguments.of(
                        "application.yml",
                        "\uFEFF" + POOL + ":\r\n  maxSize: 64 # 最大\r\nnext: 1\r\n",
                        "\uFEFF" + POOL + ":\r\n  maxSize: 64 # 最大\r\n  queueCapacity: 10000\r\nnext: 1\r\n"),
                Arguments.of(
                        "application.yml", POOL + ": {max-size: 64}", POOL + ": {max-size: 64, queue-capacity: 10000}"),
                Arguments.of(
                        "application.yml",
                        POOL + ".queue-capacity: ${Q:2147483647}",
                        POOL + ".queue-capacity: ${Q:10000}\n" + POOL + ".max-size: 8"),
                Arguments.of(
                        "application.properties",
                        POOL + ".queue-capacity = 5\n",
                        POOL + ".queue-capacity = 5\n" + POOL + ".max-size = 256\n"),
                xml("<task:executor id=\"a\"/>", "<task:executor id=\"a\" pool-size=\"1\" queue-capacity=\"10000\"/>"),
                xml(
                        "<task:executor id=\"a\" pool-size=\"0-25\" />",
                        "<task:executor id=\"a\" pool-size=\"25\" queue-capacity=\"10000\" />"),
                xml(
                        "<task:executor id=\"a\" queue-capacity=\"5\"/>",
                        "<task:executor id=\"a\" queue-capacity=\"5\" pool-size=\"1-256\"/>"),
                xml(
                        BEAN + "/>",
                        BEAN
                                + ">\n  <property name=\"maxPoolSize\" value=\"1\"/>\n  <property name=\"queueCapacity\" value=\"10000\"/>\n</bean>"),
                xml(
                        BEAN + ">\n\t<property name=\"maxPoolSize\" value=\"4\"/>\n</bean>",
                        BEAN
                                + ">\n\t<property name=\"queueCapacity\" value=\"10000\"/>\n\t<property name=\"maxPoolSize\" value=\"4\"/>\n</bean>"));
    }

    private static Arguments xml(String before, String after) {
        return Arguments.of("beans.xml", BEANS + "\n" + before + "</beans>", BEANS + "\n" + after + "</beans>");
    }

    @ParameterizedTest
    @MethodSource("fixes")
    void onlyAnUnsafeFixAddsTheBound(String name, String before, String after) throws IOException {
        Path file = app.write(name, before);

        app.run("fix .");
        assertThat(Files.readString(file)).isEqualTo(before);
        app.run("fix . --unsafe");
        assertThat(Files.readString(file)).isEqualTo(after);
        assertThat(app.findings("--fail-on error")).noneMatch(finding -> finding.contains(name));
        assertThat(Files.readString(folder.resolve("pom.xml"))).doesNotContain("safe-pool");
    }

    @Test
    void noFixCallsASetterThatTheClassLacks() throws IOException {
        Path file = app.write("App.java", """
                @Configuration class App {
                    @Bean TaskScheduler timers() {
                        ThreadPoolTaskScheduler timers = new ThreadPoolTaskScheduler();
                        return timers;
                    }
                    @Bean Executor adapter() {
                        ConcurrentTaskExecutor adapter = new ConcurrentTaskExecutor();
                        return adapter;
                    }
                    @Bean Object listeners() {
                        RedisMessageListenerContainer listeners = new RedisMessageListenerContainer();
                        return listeners;
                    }
                }
                """);
        String before = Files.readString(file);

        assertThat(app.run("fix . --unsafe")).contains("UnboundedScheduler", "UnboundedQueue", "UnboundedThreads");
        assertThat(Files.readString(file)).isEqualTo(before);
    }

    @Test
    void aFileInGbkIsReadAndFixed() throws IOException {
        Charset gbk = Charset.forName("GBK");
        String text = "# 线程池\n" + POOL + ".max-size: 8 # 最大\n";
        Path file = Files.writeString(app.write("application.yml", ""), text, gbk);

        assertThat(app.findings("--encoding UTF-8"))
                .containsExactly("src/main/resources/application.yml:2 UnboundedQueue=error");
        app.run("fix . --unsafe --encoding GBK");
        assertThat(Files.readString(file, gbk)).isEqualTo(text + POOL + ".queue-capacity: 10000\n");
    }

    @ParameterizedTest
    @EnumSource
    void noReportQuotesANeighbouringPassword(Format format) throws IOException {
        app.write(
                "application.yml",
                "a: " + SECRET + "\n" + POOL + ": {b: " + SECRET + ", max-size: 64, c: " + SECRET + "} # " + SECRET
                        + "\nd: " + SECRET);
        app.write("application-prod.properties", "a=" + SECRET + "\n" + POOL + ".max-size=32\nb=" + SECRET);
        app.write("application-alias.yml", "password: *" + SECRET);
        app.write("application-at.yml", "password: @" + SECRET);
        app.write("application-tag.yml", "password: !" + SECRET + "!x y");
        app.write("application-escape.yml", "password: \"\\u" + SECRET + "\"");
        app.write(
                "beans.xml",
                BEANS + "<bean id=\"" + SECRET + "\"/><task:executor id=\"a\"/><bean id=\"" + SECRET + "\"/></beans>");
        app.write("broken.xml", BEANS + "<bean password=\"a&" + SECRET + "\"/></beans>");

        assertThat(app.run("check . --format " + format.name().toLowerCase(Locale.ROOT)))
                .contains(
                        "application.yml",
                        "application-prod.properties",
                        "beans.xml",
                        "application-alias.yml",
                        "broken.xml")
                .doesNotContain(SECRET.substring(0, 4));
    }

    @Test
    void aFindingShowsItsLineItsProfileAndTheStarter() throws IOException {
        app.write("application.yml", POOL + ": {max-size: 8, queue-capacity: 1}");
        app.write("application-prod.yml", POOL + ":\n  queue-capacity: 2147483647\n");

        assertThat(app.run("check ."))
                .contains(
                        "2 |   queue-capacity: 2147483647",
                        "profile prod",
                        "a deployment may override",
                        "safe-pool-spring-boot-starter");
        assertThat(app.run("check . --format html"))
                .contains("capacity 1 (application.yml:1) or unbounded (application-prod.yml:2)");
    }

    @Test
    void theBaselineKnowsASettingInAnySpellingUntilItIsMended() throws IOException {
        app.write("application.yml", POOL + ".max-size: 64");
        app.run("baseline .");

        app.write("application.yml", "# moved\n" + POOL + ":\n  maxSize: 32");
        assertThat(app.findings("--fail-on error")).isEmpty();
        app.write("application.yml", POOL + ": {max-size: 8, queue-capacity: 1}");
        app.run("baseline .");
        assertThat(app.run("check .")).doesNotContain("application.yml");
        app.write("application.yml", POOL + ".max-size: 64");
        assertThat(app.findings("--fail-on error")).hasSize(2);
    }

    @Test
    void xmlLoadsNoDtdAndNoEntity() throws IOException {
        Path outside = Files.writeString(folder.resolve("outside.txt"), "<task:executor id=\"fetched\"/>", UTF_8);
        app.write("application.yml", POOL + ": {max-size: 8, queue-capacity: 1}");
        app.write(
                "beans.xml",
                "<!DOCTYPE beans SYSTEM \"" + outside.toUri() + "\" [<!ENTITY more SYSTEM \"" + outside.toUri()
                        + "\">]>\n" + BEANS + "&more;\n<task:executor id=\"own\"/></beans>");

        assertThat(app.findings("--fail-on error"))
                .containsExactly("src/main/resources/beans.xml:3 UnboundedQueue=error");
    }

    @Test
    void aliasesAndNestingPastTheLimitsAreRefusedByName() throws IOException {
        StringBuilder doubling = new StringBuilder("k0: &k0 {a: 1}\n");
        for (int i = 1; i < 40; i++) {
            doubling.append("k%d: &k%d {a: *k%d, b: *k%d}\n".formatted(i, i, i - 1, i - 1));
        }
        app.write("application.yml", doubling.toString());
        app.write("application-loop.yml", "a: &a {b: *a}");
        app.write("application-deep.yml", "a: " + "[".repeat(1_000_000));

        assertThat(app.run("check ."))
                .contains("application.yml", "application-loop.yml", "application-deep.yml", "more than 100 levels");
    }

    @Test
    void anExcludedFileGivesValuesAndNoFinding() throws IOException {
        app.write("application.yml", POOL + ".max-size: 64");

        assertThat(app.findings("--exclude application.yml")).isEmpty();
        assertThat(app.run("check src/main/java")).contains("application.yml");
    }

    @Test
    void anApplicationSeesTheCodeAndFilesOfItsModulesOnly() throws IOException {
        String module =
                "<project><modelVersion>4.0.0</modelVersion><groupId>x</groupId><artifactId>%s</artifactId><version>1</version>%s</project>";
        String needsJobs =
                "<dependencies><dependency><groupId>x</groupId><artifactId>jobs</artifactId><version>1</version></dependency></dependencies>";
        Path top = folder.resolve("top");
        CommandFixtures.write(
                top,
                "pom.xml",
                module.formatted(
                        "top", "<modules><module>jobs</module><module>shop</module><module>admin</module></modules>"));
        CommandFixtures.write(top, "jobs/pom.xml", module.formatted("jobs", ""));
        CommandFixtures.write(top, "shop/pom.xml", module.formatted("shop", needsJobs));
        CommandFixtures.write(top, "admin/pom.xml", module.formatted("admin", needsJobs));
        new SpringApp(top.resolve("jobs")).write("Jobs.java", "ASYNC");
        new SpringApp(top.resolve("shop")).write("Shop.java", "@SpringBootApplication @EnableAsync class Shop {}");
        new SpringApp(top.resolve("shop")).write("application.yml", POOL + ": {max-size: 8, queue-capacity: 1}");
        new SpringApp(top.resolve("admin")).write("Admin.java", "@SpringBootApplication @EnableAsync class Admin {}");

        assertThat(new SpringApp(top).findings("--fail-on error"))
                .containsExactly("admin/src/main/java/app/Admin.java:1 UnboundedQueue=error");
    }

    @Test
    void withoutSpringNoFileIsEvenListed() throws IOException {
        Path plain = CommandFixtures.write(
                folder,
                "Plain.java",
                "class Plain { Object pool = java.util.concurrent.Executors.newCachedThreadPool(); }");
        List<BuildModule> listed = new ArrayList<>();

        Analysis analysis = new Linter(RuleLevels.of(Preset.ALL), FixBounds.DEFAULT, 1)
                .analyse(
                        List.of(new SourceFile(plain, "Plain.java", UTF_8, BuildModule.NONE, true)),
                        new Resources(
                                module -> {
                                    listed.add(module);
                                    return List.of();
                                },
                                Resources.NONE.modules()),
                        Recordings.NONE,
                        false,
                        Progress.SILENT);

        assertThat(analysis.findings()).isNotEmpty();
        assertThat(listed).isEmpty();
    }
}
