package dev.safepool.springruns;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.stream.Stream;
import javax.tools.ToolProvider;
import org.springframework.util.FileSystemUtils;

/** A copy of the sample service, which is changed as its user would change it. */
final class Sample {
    static final String JAVA =
            Path.of(System.getProperty("java.home"), "bin", "java").toString();

    record Verdict(int exitCode, String output) {}

    private final Path root;
    private Path libraries = Path.of("target/as-written.classpath");

    Sample(Path root) throws IOException {
        this.root = root;
        FileSystemUtils.copyRecursively(Path.of("sample"), root);
    }

    void addStarter(String... properties) throws IOException {
        Path pom = root.resolve("pom.xml");
        Files.writeString(pom, Files.readString(pom).replace("</dependencies>", """
                  <dependency>
                    <groupId>dev.safepool</groupId>
                    <artifactId>safe-pool-spring-boot-starter</artifactId>
                    <version>%s</version>
                  </dependency>
                </dependencies>""".formatted(
                        System.getProperty("safepool.version"))));
        Files.write(
                root.resolve("src/main/resources/application.properties"),
                List.of(properties),
                StandardOpenOption.APPEND);
        libraries = Path.of("target/with-starter.classpath");
    }

    Verdict check() throws IOException, InterruptedException {
        return lint("check", ".");
    }

    Verdict lint(String... arguments) throws IOException, InterruptedException {
        String jar = Path.of("../../lint-core/target/threadpool-lint.jar")
                .toAbsolutePath()
                .toString();
        Process check = new ProcessBuilder(Stream.concat(Stream.of(JAVA, "-jar", jar), Stream.of(arguments))
                        .toList())
                .directory(root.toFile())
                .redirectErrorStream(true)
                .start();
        String output = new String(check.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
        return new Verdict(check.waitFor(), output);
    }

    RunningService start(String... jvmOptions) throws IOException {
        Path classes = Files.createDirectories(root.resolve("target/classes"));
        String classPath = String.join(
                File.pathSeparator,
                classes.toString(),
                root.resolve("src/main/resources").toString(),
                Files.readString(libraries).strip());
        try (Stream<Path> files = Files.walk(root.resolve("src/main/java"))) {
            String[] arguments = Stream.concat(
                            Stream.of("-d", classes.toString(), "-cp", classPath),
                            files.filter(Files::isRegularFile).map(Path::toString))
                    .toArray(String[]::new);
            assertThat(ToolProvider.getSystemJavaCompiler().run(null, null, null, arguments))
                    .isZero();
        }
        return new RunningService(classPath, root.resolve("target/service.log"), List.of(jvmOptions));
    }
}
