package dev.safepool.builds;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** The Maven and the JDK that the build chose for these tests, with a local repository that is not the user's. */
record Maven(Path repository, Path javaHome, List<String> options) {
    static final Path CHECKOUT = pathIn("it.checkout");
    static final Path JAVA_HOME = pathIn("it.javaHome");
    static final String VERSION = System.getProperty("it.version");

    /** Has this build's artifacts. */
    static final Maven INSTALLED = new Maven(pathIn("it.repository"));

    Maven(Path repository) {
        this(repository, JAVA_HOME, List.of());
    }

    Maven on(Path otherJavaHome, String... moreOptions) {
        return new Maven(repository, otherJavaHome, List.of(moreOptions));
    }

    Outcome run(Path folder, String... arguments) throws IOException, InterruptedException {
        String launcher = System.getProperty("os.name").startsWith("Windows") ? "bin/mvn.cmd" : "bin/mvn";
        ProcessBuilder mvn = new ProcessBuilder(
                pathIn("it.mavenHome").resolve(launcher).toString(),
                "--batch-mode",
                "--no-transfer-progress",
                "--settings=" + settings(),
                "-Dmaven.repo.local=" + repository);
        mvn.command().addAll(options);
        mvn.command().addAll(List.of(arguments));
        mvn.environment().put("JAVA_HOME", javaHome.toString());
        mvn.environment().put("MAVEN_OPTS", "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC");
        return Outcome.of(mvn, folder);
    }

    private static Path settings() throws IOException {
        Path module = CHECKOUT.resolve("test-projects/builds");
        String template = Files.readString(module.resolve("src/test/maven/settings.xml"));
        return Files.writeString(
                module.resolve("target/settings.xml"),
                template.replace(
                        "@localRepositoryUrl@",
                        pathIn("it.outerRepository").toUri().toString()));
    }

    private static Path pathIn(String property) {
        return Path.of(System.getProperty(property)).normalize();
    }
}
