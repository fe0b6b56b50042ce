package dev.safepool.springruns;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.springframework.util.FileSystemUtils;

/** Holds the check's answer to "which executor does {@code @Async} get, with what sizes" against what real Boot makes. */
class SpringCasesIT {
    private static final Path CASES = Path.of("../../lint-core/src/test/resources/spring/projects");
    private static final Path JAR =
            Path.of("../../lint-core/target/threadpool-lint.jar").toAbsolutePath();

    /** Their method never reaches an executor, or they are built on other libraries than this module. */
    private static final Set<String> LEFT_OUT = Set.of(
            "AsyncNeverEnabled",
            "AsyncThatBypassesProxy",
            "AsyncResultThatSpringRefuses",
            "AsyncOnPlainSpringFallback",
            "BootVersionInCatalog",
            "ModulithEnablesAsync");

    /** The jars that an application has only if its pom has the word. */
    private static final Map<String, String> OPTIONAL_JARS = Map.of(
            "spring-integration-.*", "starter-integration",
            "spring-(websocket|messaging)-.*", "starter-(websocket|integration)",
            "safe-pool.*", "safe-pool-spring-boot-starter(?!.*<scope>test)");

    static List<String> cases() throws IOException {
        List<String> found = new ArrayList<>();
        for (Path file : files(CASES, "App.java")) {
            String name = CASES.relativize(file).getName(0).toString();
            if (Files.readString(file).contains("class Mailer") && !LEFT_OUT.contains(name)) {
                found.add(name);
            }
        }
        return found;
    }

    @ParameterizedTest
    @MethodSource("cases")
    @Timeout(120)
    void theInventoryNamesTheExecutorThatBootChooses(String name, @TempDir Path root) throws Exception {
        FileSystemUtils.copyRecursively(CASES.resolve(name), root);
        String report = run(root, "-jar", JAR.toString(), "check", ".", "--format", "html", "--output", "report.html");
        String started = run(root, "-XX:TieredStopAtLevel=1", "-cp", compile(root), AsyncProbe.class.getName());
        assertThat(started).contains(AsyncProbe.MARK);
        String[] real = started.split(AsyncProbe.MARK, -1)[1]
                .lines()
                .findFirst()
                .orElseThrow()
                .split("\\|", -1);

        assertThat(rowsFedByRequests(Files.readString(root.resolve("report.html"))))
                .as(report)
                .anySatisfy(row -> assertThat(row)
                        .contains(real[0])
                        .containsPattern("(\\| | or )" + real[1] + "( \\(| \\|| or )")
                        .contains(real[2]));
    }

    /** Each with a bar between its cells. */
    private static List<String> rowsFedByRequests(String html) {
        return Pattern.compile("(?s)<tr.*?</tr>")
                .matcher(html)
                .results()
                .map(row -> row.group()
                        .replaceAll("</t[dh]>", " | ")
                        .replaceAll("<[^>]*>", "")
                        .replaceAll("\\s+", " "))
                .filter(row -> row.contains("for each request"))
                .toList();
    }

    /** Returns the application's class path. */
    private static String compile(Path root) throws IOException {
        StringBuilder poms = new StringBuilder();
        for (Path pom : files(root, "pom.xml")) {
            poms.append(Files.readString(pom).replaceAll("\\s", ""));
        }
        Path classes = Files.createDirectories(root.resolve("target/classes"));
        List<String> classPath = new ArrayList<>(
                List.of(classes.toString(), root.resolve("src/main/resources").toString()));
        Arrays.stream(System.getProperty("java.class.path").split(File.pathSeparator, -1))
                .filter(jar -> OPTIONAL_JARS.entrySet().stream()
                        .noneMatch(optional -> new File(jar).getName().matches(optional.getKey())
                                && !Pattern.compile(optional.getValue())
                                        .matcher(poms)
                                        .find()))
                .forEach(classPath::add);
        String joined = String.join(File.pathSeparator, classPath);
        String[] arguments = Stream.concat(
                        Stream.of("-proc:none", "-parameters", "-d", classes.toString(), "-cp", joined),
                        files(root, ".java").stream().map(Path::toString))
                .toArray(String[]::new);
        assertThat(ToolProvider.getSystemJavaCompiler().run(null, null, null, arguments))
                .isZero();
        return joined;
    }

    private static String run(Path folder, String... arguments) throws IOException {
        List<String> command =
                Stream.concat(Stream.of(Sample.JAVA), Stream.of(arguments)).toList();
        Process process = new ProcessBuilder(command)
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .start();
        return new String(process.getInputStream().readAllBytes(), UTF_8);
    }

    private static List<Path> files(Path root, String ending) throws IOException {
        try (Stream<Path> found = Files.walk(root)) {
            return found.filter(file -> file.toString().endsWith(ending))
                    .sorted()
                    .toList();
        }
    }
}
