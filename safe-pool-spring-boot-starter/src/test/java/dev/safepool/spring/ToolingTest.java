package dev.safepool.spring;

import static dev.safepool.spring.Apps.CLOUD;
import static dev.safepool.spring.Apps.DATABASE;
import static dev.safepool.spring.Apps.INTEGRATION;
import static dev.safepool.spring.Apps.bootMajor;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.File;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.boot.json.JsonParserFactory;
import org.springframework.core.io.ClassPathResource;
import org.springframework.util.ClassUtils;
import org.springframework.util.ReflectionUtils;

/** AOT processing and test slices. Their classes differ between Boot's versions, so each application is compiled here. */
@Tag("applications")
@Timeout(180)
class ToolingTest {
    private static final String IMPORTS = """
            package app;
            import java.util.concurrent.*;
            import org.springframework.beans.factory.annotation.*;
            import org.springframework.boot.*;
            import org.springframework.boot.autoconfigure.*;
            import org.springframework.context.annotation.*;
            import org.springframework.scheduling.annotation.*;
            import org.springframework.scheduling.concurrent.*;
            """;

    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void anApplicationThatWasProcessedAheadOfTimeHasTheSamePools(boolean hasOwnExecutor) throws Exception {
        assumeTrue(bootMajor() > 2);
        write(
                """
                @SpringBootApplication @EnableAsync @EnableScheduling
                public class App {
                    %s
                    @Bean String injected(ThreadPoolTaskExecutor any, @Qualifier("orders") Executor further,
                            @Qualifier("applicationTaskExecutor") Executor named) {
                        return any.getThreadNamePrefix() + " " + further.getClass() + " " + named.getClass();
                    }
                    public static void main(String[] arguments) {
                        try (var context = SpringApplication.run(App.class, arguments)) {
                            System.out.println("> " + context.getBean("injected") + " "
                                    + context.getBean(Mailer.class).thread().join() + " "
                                    + context.getBean("taskScheduler").getClass());
                        }
                    }
                }
                @org.springframework.stereotype.Service class Mailer {
                    @Async public CompletableFuture<String> thread() {
                        return CompletableFuture.completedFuture(Thread.currentThread().getName());
                    }
                }
                """.formatted(
                                hasOwnExecutor
                                        ? "@Bean ThreadPoolTaskExecutor mail() { return new ThreadPoolTaskExecutor(); }"
                                        : ""),
                Apps.BOUND,
                "server.address=127.0.0.1",
                "server.port=0",
                "management.endpoints.web.exposure.include=*");
        String out = folder.toString();
        java(
                "org.springframework.boot.SpringApplicationAotProcessor",
                "app.App",
                out + "/generated",
                out + "/hints",
                out + "/proxies",
                "example",
                "app");
        compile(folder.resolve("generated"));

        assertThat(java("-Dspring.aot.enabled=true", "app.App"))
                .contains("AOT-processed")
                .contains("> " + (hasOwnExecutor ? "mail-" : "task-") + " class dev.safepool.SafePool "
                        + SafeTaskExecutor.class + " task-1 " + SafeTaskScheduler.class);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aSliceHasTheFurtherPoolsAndNeedsNoOtherBound(boolean isBounded) throws Exception {
        String annotation = bootMajor() < 4 ? "test.autoconfigure.web.servlet" : "webmvc.test.autoconfigure";
        write("""
                @SpringBootApplication
                public class App {
                    @org.springframework.boot.%s.WebMvcTest
                    static class Slice {}
                    public static void main(String[] arguments) {
                        var context = new org.springframework.test.context.TestContextManager(Slice.class)
                                .getTestContext().getApplicationContext();
                        System.out.println("> " + context.getBean(Shop.class).pool.getClass().getSimpleName() + " "
                                + context.getBean("applicationTaskExecutor").getClass().getSimpleName());
                    }
                }
                @org.springframework.web.bind.annotation.RestController class Shop {
                    @Autowired @Qualifier("orders") Executor pool;
                }
                """.formatted(annotation), isBounded ? Apps.BOUND : "");

        assertThat(java("app.App")).contains("> SafePool " + (isBounded ? "Safe" : "ThreadPool") + "TaskExecutor");
    }

    /** Some classes are only in older or newer versions. */
    @Test
    @SuppressWarnings("unchecked")
    void eachHintNamesAMemberThatExists() throws IOException, ReflectiveOperationException {
        assumeTrue(bootMajor() > 2);
        var hints = new ClassPathResource(
                "META-INF/native-image/dev.safepool/safe-pool-spring-boot-starter/reflect-config.json");
        List<String> absent = new ArrayList<>();
        for (Object entry : JsonParserFactory.getJsonParser()
                .parseList(Files.readString(hints.getFile().toPath()))) {
            Map<String, Object> hint = (Map<String, Object>) entry;
            String name = (String) hint.get("name");
            if (!ClassUtils.isPresent(name, null)) {
                absent.add(ClassUtils.getShortName(name));
                continue;
            }
            Class<?> type = Class.forName(name);
            for (var field : (List<Map<String, String>>) hint.getOrDefault("fields", List.of())) {
                assertThat(ReflectionUtils.findField(type, field.get("name"))).isNotNull();
            }
            for (var method : (List<Map<String, Object>>) hint.getOrDefault("methods", List.of())) {
                Class<?>[] parameters = ((List<String>) method.get("parameterTypes"))
                        .stream()
                                .map(parameter -> ClassUtils.resolveClassName(parameter, null))
                                .toArray(Class<?>[]::new);
                assertThat(
                                method.get("name").equals("<init>")
                                        ? type.getDeclaredConstructor(parameters)
                                        : type.getDeclaredMethod((String) method.get("name"), parameters))
                        .isNotNull();
            }
        }
        assertThat(absent).isSubsetOf("TaskExecutorBuilder", "TaskSchedulerBuilder", "SequencedCollection");
    }

    private void write(String source, String... properties) throws IOException {
        Files.writeString(Files.createDirectories(folder.resolve("src/app")).resolve("App.java"), IMPORTS + source);
        List<String> lines = new ArrayList<>(List.of(properties));
        lines.addAll(List.of(Apps.ORDERS, Apps.without(INTEGRATION, DATABASE, CLOUD), "logging.level.app=INFO"));
        Files.write(Files.createDirectories(folder.resolve("classes")).resolve("application.properties"), lines);
        compile(folder.resolve("src"));
    }

    private String classPath() {
        return String.join(
                File.pathSeparator, folder + "/classes", folder + "/proxies", System.getProperty("java.class.path"));
    }

    private void compile(Path sources) throws IOException {
        try (Stream<Path> files = Files.walk(sources)) {
            String[] arguments = Stream.concat(
                            Stream.of(
                                    "--release",
                                    "17",
                                    "-proc:none",
                                    "-nowarn",
                                    "-parameters",
                                    "-d",
                                    folder.resolve("classes").toString(),
                                    "-cp",
                                    classPath()),
                            files.filter(Files::isRegularFile).map(Path::toString))
                    .toArray(String[]::new);
            assertThat(ToolProvider.getSystemJavaCompiler().run(null, null, null, arguments))
                    .isZero();
        }
    }

    private String java(String... arguments) throws IOException, InterruptedException {
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-cp",
                classPath()));
        command.addAll(List.of(arguments));
        Process process = new ProcessBuilder(command).redirectErrorStream(true).start();
        String output = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
        assertThat(process.waitFor()).as(output).isZero();
        return output;
    }
}
