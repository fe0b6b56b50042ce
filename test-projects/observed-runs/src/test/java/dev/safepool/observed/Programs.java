package dev.safepool.observed;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.io.File;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import javax.tools.ToolProvider;

/** Compiles the programs among the resources for Java 8, and runs them and the linter in a folder. */
record Programs(Path folder) {
    static final Path AGENT = Path.of("../../lint-agent/target/threadpool-lint-agent.jar")
            .toAbsolutePath()
            .normalize();
    static final String WITH_AGENT = "-javaagent:" + AGENT;
    static final Path RESOURCES = Path.of("src/test/resources").toAbsolutePath();
    private static final String OWN_JAVA =
            Path.of(System.getProperty("java.home"), "bin", "java").toString();
    static final String JAVA = System.getProperty("observe.java", OWN_JAVA);
    private static final Path LINTER = Path.of("../../lint-core/target/threadpool-lint.jar")
            .toAbsolutePath()
            .normalize();

    record Ended(int exitCode, String output) {}

    void compile(Path... sources) throws IOException {
        List<String> arguments = new ArrayList<>(List.of(
                "--release",
                "8",
                "-nowarn",
                "-proc:none",
                "-cp",
                System.getProperty("java.class.path"),
                "-d",
                Files.createDirectories(folder.resolve("classes")).toString()));
        for (Path source : sources) {
            try (Stream<Path> files = Files.walk(RESOURCES.resolve(source))) {
                files.map(Path::toString).filter(name -> name.endsWith(".java")).forEach(arguments::add);
            }
        }
        assertThat(ToolProvider.getSystemJavaCompiler().run(null, null, null, arguments.toArray(String[]::new)))
                .isZero();
    }

    List<String> java(String... arguments) {
        List<String> command = new ArrayList<>(List.of(
                JAVA,
                "-cp",
                "classes" + File.pathSeparator
                        + Path.of("../../safe-pool/target/classes").toAbsolutePath()));
        command.addAll(List.of(arguments));
        return command;
    }

    Ended lint(String... arguments) throws IOException, InterruptedException {
        return run(Stream.concat(Stream.of(OWN_JAVA, "-jar", LINTER.toString()), Stream.of(arguments))
                .toList());
    }

    Process start(List<String> command) throws IOException {
        return new ProcessBuilder(command)
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .start();
    }

    Ended run(List<String> command) throws IOException, InterruptedException {
        Process process = start(command);
        CompletableFuture.delayedExecutor(4, TimeUnit.MINUTES).execute(process::destroyForcibly);
        String output = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
        return new Ended(process.waitFor(), output);
    }

    List<Path> recordings() throws IOException {
        if (Files.notExists(folder.resolve("observed"))) {
            return List.of();
        }
        try (Stream<Path> files = Files.list(folder.resolve("observed"))) {
            return files.filter(file -> file.toString().endsWith(".json")).toList();
        }
    }

    List<JsonObject> places() throws IOException {
        assertThat(recordings()).hasSize(1);
        return objects(JsonParser.parseString(Files.readString(recordings().get(0))), "places");
    }

    /** The SARIF results of a check with the recordings, in order. */
    List<JsonObject> results(String sources, String... options) throws IOException, InterruptedException {
        Ended check = lint(Stream.concat(
                        Stream.of("check", sources, "--observed", "observed", "--output", "report.sarif"),
                        Stream.of(options))
                .toArray(String[]::new));
        assertThat(check.exitCode()).as(check.output()).isLessThan(2);
        return objects(
                objects(JsonParser.parseString(Files.readString(folder.resolve("report.sarif"))), "runs")
                        .get(0),
                "results");
    }

    static List<JsonObject> objects(JsonElement owner, String name) {
        return owner.getAsJsonObject().getAsJsonArray(name).asList().stream()
                .map(JsonElement::getAsJsonObject)
                .toList();
    }

    /** Such as {@code Shop.java:12 confirmed UnboundedQueue}. */
    static String verdict(JsonObject result) {
        JsonObject place = objects(result, "locations").get(0).getAsJsonObject("physicalLocation");
        JsonObject observed = result.getAsJsonObject("properties").getAsJsonObject("observed");
        return "%s:%s %s %s"
                .formatted(
                        place.getAsJsonObject("artifactLocation")
                                .get("uri")
                                .getAsString()
                                .replaceFirst(".*/", ""),
                        place.getAsJsonObject("region").get("startLine"),
                        observed == null
                                ? "unrecorded"
                                : observed.get("confirmed").getAsBoolean() ? "confirmed" : "calm",
                        result.get("ruleId").getAsString());
    }
}
