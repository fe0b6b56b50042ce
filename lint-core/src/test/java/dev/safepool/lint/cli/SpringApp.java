package dev.safepool.lint.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.safepool.lint.command.Console;
import dev.safepool.lint.options.CommandFixtures;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** A small Spring project on disk, and the commands on it. */
record SpringApp(Path folder) {
    static final String ASYNC_APP = "@SpringBootApplication @EnableAsync class App {} ASYNC";

    /** All on the first line, so that the lines of a test's code keep their numbers. */
    private static final String IMPORTS = "package app; import static app.Pools.*; import java.util.concurrent.*;"
            + Arrays.stream(("beans.factory.annotation boot.autoconfigure boot.autoconfigure.condition"
                                    + " boot.context.properties boot.task context.annotation core.task data.redis.listener"
                                    + " http scheduling scheduling.annotation scheduling.concurrent scheduling.config"
                                    + " stereotype web.bind.annotation web.servlet.config.annotation")
                            .split(" "))
                    .map(name -> " import org.springframework." + name + ".*;")
                    .collect(Collectors.joining());

    private static final String ASYNC = "@Service class Mailer { @Async public void send(String to) {} }"
            + " @RestController class Signups { @Autowired Mailer mailer;"
            + " @PostMapping(\"/\") void signUp(String to) { mailer.send(to); } }";
    private static final String JDK_POOL = "new ThreadPoolExecutor(2, 2, 0, TimeUnit.SECONDS,"
            + " new ArrayBlockingQueue<>(9), task -> new Thread(task, \"jdk\"))";
    private static final String POOLS = "class Pools { static ThreadPoolTaskExecutor bounded() {"
            + " var pool = new ThreadPoolTaskExecutor(); pool.setMaxPoolSize(1); pool.setQueueCapacity(9);"
            + " pool.setThreadNamePrefix(\"bounded-\"); pool.initialize(); return pool; } }";

    /** The keys are {@code boot}, {@code release} and {@code library}. */
    void build(Map<String, String> build) throws IOException {
        String boot = build.getOrDefault("boot", "3.5.16");
        String[] library = build.getOrDefault("library", "org.springframework:spring-context")
                .split(":", -1);
        CommandFixtures.write(
                folder,
                "pom.xml",
                "<project><modelVersion>4.0.0</modelVersion>"
                        + (boot.equals("none")
                                ? ""
                                : "<parent><groupId>org.springframework.boot</groupId><artifactId>spring-boot-starter-parent</artifactId><version>"
                                        + boot + "</version></parent>")
                        + "<groupId>example</groupId><artifactId>app</artifactId><version>1</version>"
                        + (build.containsKey("release")
                                ? "<properties><java.version>" + build.get("release") + "</java.version></properties>"
                                : "")
                        + "<dependencies><dependency><groupId>" + library[0] + "</groupId><artifactId>" + library[1]
                        + "</artifactId></dependency></dependencies></project>");
    }

    /** In Java code, {@code ASYNC} stands for a method that requests call, and {@code JDK_POOL} for a sound pool. */
    Path write(String name, String text) throws IOException {
        if (!name.endsWith(".java")) {
            return CommandFixtures.write(folder, "src/main/resources/" + name, text);
        } else if (text.contains("bounded()")) {
            CommandFixtures.write(folder, "src/main/java/app/Pools.java", IMPORTS + POOLS);
        }
        return CommandFixtures.write(
                folder,
                "src/main/java/app/" + name,
                IMPORTS + text.replace("ASYNC", ASYNC).replace("JDK_POOL", JDK_POOL));
    }

    /** What the command prints and remarks. */
    String run(String line) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        PrintStream out = new PrintStream(bytes, true, UTF_8);
        int status = new Main(folder, new Console(out, out::println, false)).run(List.of(line.split(" ")));
        assertThat(status).as(bytes.toString(UTF_8)).isLessThan(2);
        return bytes.toString(UTF_8);
    }

    /** Each as {@code path:line Rule=level}. */
    List<String> findings(String options) {
        return Pattern.compile("<file name=\"([^\"]*)\">(.*?)</file>", Pattern.DOTALL)
                .matcher(run("check . --format checkstyle " + options))
                .results()
                .flatMap(file -> Pattern.compile("line=\"(\\d+)\".*? severity=\"(\\w+)\".*? source=\"[^\"]*?(\\w+)\"")
                        .matcher(file.group(2))
                        .results()
                        .map(found ->
                                file.group(1) + ":" + found.group(1) + " " + found.group(3) + "=" + found.group(2)))
                .toList();
    }
}
