package dev.safepool;

import static org.assertj.core.api.Assertions.assertThat;

import dev.safepool.demo.OutOfMemoryDemo;
import dev.safepool.demo.StarvationDemo;
import java.io.File;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import java.util.regex.Pattern;
import java.util.spi.ToolProvider;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The packaged jar, with nothing beside it, as a user has it. */
class JarIT {
    private static final Pattern EXAMPLE = Pattern.compile("```java\n(.*?)```", Pattern.DOTALL);

    @TempDir
    Path scratch;

    @Test
    void classesAreJava8Bytecode() throws IOException {
        try (JarFile jar = new JarFile(Jvm.JAR)) {
            List<JarEntry> classes = jar.stream()
                    .filter(entry -> entry.getName().endsWith(".class")
                            && !entry.getName().startsWith("META-INF/versions/"))
                    .toList();
            assertThat(classes).isNotEmpty();
            for (JarEntry entry : classes) {
                assertThat(jar.getInputStream(entry).readNBytes(8)[7])
                        .as(entry.getName())
                        .isEqualTo((byte) 52);
            }
        }
    }

    @Test
    void everyExampleInTheGuideCompilesForJava8AndRuns() throws Exception {
        List<String> examples = EXAMPLE.matcher(
                        Files.readString(Path.of("..", "docs", "pool.md")).replace("\r", ""))
                .results()
                .map(example -> "{\n" + example.group(1) + "}\n")
                .toList();
        assertThat(examples).hasSizeGreaterThan(3);
        Path source =
                program("Guide", "", String.join("", examples) + "System.out.println(\"finished\"); System.exit(0);");
        assertThat(javac("--release", "8", "-cp", Jvm.JAR, source.toString())).isEmpty();
        assertThat(Jvm.run(scratch, "-cp", Jvm.JAR + File.pathSeparator + scratch, "Guide"))
                .contains("finished");
    }

    @Test
    void builderStepsCannotBeSkipped() throws IOException {
        for (String chain : List.of(
                "builder(\"a\")",
                "builder(\"a\").threads(1)",
                "builder(\"a\").queueCapacity(1)",
                "scheduler(\"a\").threads(1)")) {
            Path source = program("Skipper", "", "SafePool." + chain + ".build();");
            assertThat(javac("-XDrawDiagnostics", "-cp", Jvm.JAR, source.toString()))
                    .contains("cant.resolve");
        }
    }

    @Test
    void isANamedModule() throws Exception {
        Path descriptor =
                Files.writeString(scratch.resolve("module-info.java"), "module app { requires dev.safepool; }");
        Path source = program("App", "package app;", """
                try (SafePool pool = SafePools.single("app", 1)) {
                    pool.submit(() -> { throw new IllegalStateException("logged"); });
                    System.out.println(SafePool.class.getModule().getDescriptor().exports());
                }
                """);
        assertThat(javac("-p", Jvm.JAR, descriptor.toString(), source.toString()))
                .isEmpty();
        assertThat(Jvm.run(scratch, "-p", Jvm.JAR + File.pathSeparator + scratch, "-m", "app/app.App"))
                .contains("[dev.safepool]", "IllegalStateException: logged");
    }

    @Test
    void survivesTheLoadThatExhaustsAFixedThreadPoolsHeap() throws Exception {
        String classPath = Jvm.JAR + File.pathSeparator + Path.of("target", "test-classes");
        assertThat(Jvm.run(scratch, "-cp", classPath, OutOfMemoryDemo.class.getName()))
                .contains(
                        "newFixedThreadPool: Terminating due to java.lang.OutOfMemoryError",
                        "SafePool: handled 1000 of 1000");
    }

    @Test
    void logAloneExplainsAStarvedPool() throws Exception {
        List<String> source = Files.readAllLines(Path.of("src/test/java/dev/safepool/demo/StarvationDemo.java"));
        long joinLine =
                source.stream().takeWhile(line -> !line.contains(".join()")).count() + 1;
        String classPath = Jvm.JAR + File.pathSeparator + Path.of("target", "test-classes");
        assertThat(Jvm.run(scratch, "-cp", classPath, StarvationDemo.class.getName()))
                .contains(
                        "Pool \"checkout\" is stalled",
                        "4 workers (checkout-1, checkout-2, checkout-3, checkout-4) at "
                                + "dev.safepool.demo.StarvationDemo.checkOut(StarvationDemo.java:" + joinLine + ")");
    }

    @Test
    void worksInARuntimeWithoutJmx() throws Exception {
        Path source = program("Lean", "", """
                try (SafePool pool = SafePools.single("lean", 1)) {
                    System.out.println(pool.submit(() -> SafePools.all().size()).get());
                }
                """);
        assertThat(javac("-cp", Jvm.JAR, source.toString())).isEmpty();
        assertThat(Jvm.run(
                        scratch,
                        "--limit-modules",
                        "java.logging",
                        "-cp",
                        Jvm.JAR + File.pathSeparator + scratch,
                        "Lean"))
                .isEqualToIgnoringWhitespace("1");
    }

    private Path program(String name, String packageLine, String statements) throws IOException {
        return Files.writeString(scratch.resolve(name + ".java"), """
                %s
                import dev.safepool.*;
                import java.time.*;
                import java.util.*;
                import java.util.concurrent.*;
                public class %s {
                    public static void main(String[] args) throws Exception {
                        %s
                    }
                }
                """.formatted(packageLine, name, statements));
    }

    /** Returns every error and warning. */
    private String javac(String... arguments) {
        StringWriter messages = new StringWriter();
        PrintWriter out = new PrintWriter(messages, true);
        Stream<String> options = Stream.of("-Xlint:all,-options", "-proc:none", "-d", scratch.toString());
        ToolProvider.findFirst("javac")
                .orElseThrow()
                .run(out, out, Stream.concat(options, Stream.of(arguments)).toArray(String[]::new));
        return messages.toString();
    }
}
