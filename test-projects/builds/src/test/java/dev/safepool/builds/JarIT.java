package dev.safepool.builds;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.safepool.lint.launch.AnalysisJvm;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What only the packaged jar in a process of its own can show. */
class JarIT {
    private static final Path JAR = Maven.CHECKOUT.resolve("lint-core/target/threadpool-lint.jar");

    @TempDir
    Path folder;

    private Outcome jar(String... arguments) throws Exception {
        ProcessBuilder java = new ProcessBuilder(
                Maven.JAVA_HOME.resolve("bin/java").toString(), "-XX:TieredStopAtLevel=1", "-jar", JAR.toString());
        java.command().addAll(List.of(arguments));
        java.environment().put("LC_ALL", "C"); // As in many CI images.
        return Outcome.of(java, folder);
    }

    @Test
    void checksFixesAndExitsWithTheVerdict() throws Exception {
        new Workspace(folder).pools("订单 服务/Orders.java");

        assertThat(jar("check").assertFailed().output())
                .contains("订单 服务/Orders.java:7:19")
                .doesNotContain("\u001B");
        jar("check", "--output", "report.html").assertFailed();
        assertThat(folder.resolve("report.html")).content().contains("<html", "UnboundedQueue");
        jar("fix", "--unsafe").assertPassed();
        jar("check").assertPassed();
        jar("check", "missing").assertExitedWith(2);
        assertThat(jar("--version").assertPassed().output()).isEqualTo("threadpool-lint " + Maven.VERSION + "\n");
    }

    @Test
    void comparesNamesOutsideAsciiWithTheirEarlierVersions() throws Exception {
        Workspace project = new Workspace(folder);
        project.pools("订单/Orders.java");
        Outcome.git(folder, "init", "--quiet");
        Outcome.commitAll(folder);
        Outcome.git(folder, "mv", "订单", "服务");
        project.write("服务/Refunds.java", Workspace.withPool("Refunds", "Executors.newCachedThreadPool(threads)"));

        assertThat(jar("check", "--since", "HEAD").assertFailed().findings())
                .containsExactly("Refunds.java UnboundedThreads");
    }

    @Test
    void carriesTheNoticesOfTheLibrariesInside() throws IOException {
        try (JarFile jar = new JarFile(JAR.toFile())) {
            Set<String> libraries = jar.stream()
                    .map(JarEntry::getName)
                    .filter(name -> name.endsWith("/pom.properties") && !name.contains("dev.safepool"))
                    .map(name -> name.replaceAll("META-INF/maven/(.*)/(.*)/pom.properties", "$1:$2"))
                    .collect(Collectors.toSet());

            assertThat(libraries).hasSizeGreaterThan(5);
            assertThat(text(jar, "META-INF/THIRD-PARTY.txt"))
                    .contains(libraries)
                    .contains("picocli");
            assertThat(text(jar, "META-INF/LICENSE")).contains("Apache License", "END OF TERMS AND CONDITIONS");
            assertThat(text(jar, "META-INF/LICENSE.txt")).contains("Atlassian");
            assertThat(text(jar, "META-INF/NOTICE")).contains("Maven Model", "Indiana University");
        }
    }

    private static String text(JarFile jar, String name) throws IOException {
        return new String(jar.getInputStream(jar.getEntry(name)).readAllBytes(), UTF_8);
    }

    @Test
    void aClassArchiveThatIsCutOffOrDamagedDoesNoHarm(@TempDir Path tools) throws Exception {
        new Workspace(folder).pools("Orders.java");
        Path copy = Files.copy(JAR, tools.resolve("lint.jar"));
        File cache =
                Files.createDirectory(tools.resolve("threadpool-lint.cache")).toFile();
        ProcessBuilder check =
                new ProcessBuilder(Maven.JAVA_HOME.resolve("bin/java").toString(), "-jar", copy.toString(), "check");
        check.environment().keySet().removeAll(AnalysisJvm.FLAG_VARIABLES);
        String first = Outcome.of(check, folder).assertFailed().output();
        Path archive = cache.listFiles()[0].toPath();
        byte[] half = Arrays.copyOf(Files.readAllBytes(archive), (int) Files.size(archive) / 2);
        Files.delete(archive);
        Files.write(archive, half);

        assertThat(Outcome.of(check, folder).assertFailed().output())
                .isEqualTo(first)
                .contains("java -jar " + copy + " fix");
        assertThat(cache.listFiles()).singleElement().matches(again -> again.length() > half.length);

        Path whole = cache.listFiles()[0].toPath();
        byte[] damaged = Arrays.copyOf(half, (int) Files.size(whole));
        Files.delete(whole);
        Files.write(whole, damaged);
        assertThat(Outcome.of(check, folder).assertFailed().output()).isEqualTo(first);
    }
}
