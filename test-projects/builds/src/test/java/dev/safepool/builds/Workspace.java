package dev.safepool.builds;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A user's build, outside the checkout. */
record Workspace(Path folder) {
    /** A class whose one finding is an UnboundedQueue error, with a fix that needs review. */
    static String unbounded(String name) {
        return withPool(name, "Executors.newFixedThreadPool(4, threads)");
    }

    static String withPool(String name, String creation) {
        return """
                import java.util.concurrent.*;

                public class %s {
                    private final ExecutorService workers;

                    public %1$s(ThreadFactory threads) {
                        workers = %s;
                    }

                    public void start(Runnable job) {
                        workers.execute(job);
                    }

                    public void stop() {
                        workers.shutdown();
                    }
                }
                """.formatted(name, creation);
    }

    /** A {@code <build>} with this plugin, and these elements inside it. */
    static String lint(String inside) {
        return "<build><plugins><plugin><groupId>dev.safepool</groupId><artifactId>threadpool-lint-maven-plugin</artifactId>"
                + "<version>" + Maven.VERSION + "</version>" + inside + "</plugin></plugins></build>";
    }

    void parent(String content, String... modules) throws IOException {
        String list = Arrays.stream(modules)
                .map(name -> "<module>" + name + "</module>")
                .collect(Collectors.joining());
        write("pom.xml", pom("top", "<packaging>pom</packaging>\n  <modules>" + list + "</modules>\n  " + content));
    }

    void module(String name, String content) throws IOException {
        String parent =
                "<parent><groupId>com.example</groupId><artifactId>top</artifactId><version>1</version></parent>";
        write(name + "/pom.xml", pom(name, parent + "\n  " + content));
    }

    static String pom(String artifactId, String content) {
        return """
                <project>
                  <modelVersion>4.0.0</modelVersion>
                  <groupId>com.example</groupId>
                  <artifactId>%s</artifactId>
                  <version>1</version>
                  %s
                </project>
                """.formatted(artifactId, content);
    }

    @CanIgnoreReturnValue
    Path write(String name, String text) throws IOException {
        return write(name, text, UTF_8);
    }

    @CanIgnoreReturnValue
    Path write(String name, String text, Charset encoding) throws IOException {
        Path file = folder.resolve(name);
        Files.createDirectories(file.getParent());
        return Files.writeString(file, text, encoding);
    }

    /** Writes {@link #unbounded} classes, each named after its file. */
    void pools(String... names) throws IOException {
        for (String name : names) {
            write(name, unbounded(name.replaceAll(".*/|\\.java", "")));
        }
    }

    String read(String name) throws IOException {
        return Files.readString(folder.resolve(name));
    }

    void copySample(String name) throws IOException {
        Path sample = Maven.CHECKOUT.resolve("test-projects/samples").resolve(name);
        try (Stream<Path> files = Files.walk(sample)) {
            for (Path file : files.filter(Files::isRegularFile).toList()) {
                if (!sample.relativize(file).toString().contains("target")) {
                    write(sample.relativize(file).toString(), Files.readString(file));
                }
            }
        }
    }

    Outcome mvn(String... arguments) throws IOException, InterruptedException {
        return Maven.INSTALLED.run(folder, arguments);
    }
}
