package dev.safepool.lint.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.safepool.lint.command.Console;
import dev.safepool.lint.options.CommandFixtures;
import dev.safepool.lint.report.Tool;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What {@code fix} does to the build around the code, and what it says of the result. */
class FixInBuildTest {
    private static final String ORDERS = """
            package shop;

            import java.util.concurrent.*;

            public class Orders {
                public static final ExecutorService MAIL = Executors.newFixedThreadPool(4);
            }
            """;
    private static final String DECLARED =
            "<dependency><groupId>dev.safepool</groupId><artifactId>safe-pool</artifactId>";
    private static final String LIBRARY = "<dependency><groupId>org.lib</groupId><artifactId>lib</artifactId>";

    @TempDir
    Path folder;

    private final Map<Path, String> expected = new HashMap<>();

    private String run(String line) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        PrintStream printed = new PrintStream(out, true, UTF_8);
        int code = new Main(folder, new Console(printed, printed::println, false)).run(List.of(line.split(" ")));
        assertThat(code).as(out.toString(UTF_8)).isZero();
        return out.toString(UTF_8);
    }

    private Path write(String name, String text) throws IOException {
        return CommandFixtures.write(folder, name, text);
    }

    /** What stands between "[" and "]", or on a line that starts with "+", is for the fix to add. */
    private void pom(String module, String content) throws IOException {
        String parent = "<parent><groupId>shop</groupId><artifactId>top</artifactId><version>1</version></parent>";
        String marked = "<project>%s<artifactId>%s</artifactId>%s</project>"
                .formatted(
                        module.equals(".") ? "<groupId>shop</groupId><packaging>pom</packaging>" : parent,
                        module.replace(".", "top"),
                        content.replace("@", Tool.version()));
        expected.put(
                write(module + "/pom.xml", marked.replaceAll("\\[.*?]|(?m)^\\+.*\n", "")),
                marked.replaceAll("[\\[\\]]|(?m)^\\+", ""));
    }

    private String assertPomsGainWhatIsMarked() throws IOException {
        write("core/src/main/java/shop/Orders.java", ORDERS);
        String summary = run("fix --unsafe");
        expected.forEach((pom, text) -> assertThat(pom).content().isEqualToIgnoringWhitespace(text));
        assertThat(summary)
                .doesNotContain("you have to add")
                .containsPattern("in 1 file; \\d build files? changed to match");
        return summary;
    }

    @Test
    void managesTheVersionWhereAndHowTheBuildManagesItsOthers() throws IOException {
        pom(".", """

                  <modules><module>core</module></modules>
                  <properties>
                    <lib.version>1</lib.version> <!-- pinned -->
                +    <safe-pool.version>@</safe-pool.version>

                    <plugin.version>2</plugin.version>
                  </properties>
                  <dependencyManagement>
                    <dependencies>
                      <dependency>
                        <groupId>org.lib</groupId>
                        <artifactId>lib</artifactId>
                        <version>${lib.version}</version>
                      </dependency>
                +      <dependency>
                +        <groupId>dev.safepool</groupId>
                +        <artifactId>safe-pool</artifactId>
                +        <version>${safe-pool.version}</version>
                +      </dependency>

                      <!-- Tests -->
                      <dependency>
                        <groupId>junit</groupId>
                        <artifactId>junit</artifactId>
                        <version>4</version>
                        <scope>test</scope>
                      </dependency>
                    </dependencies>
                  </dependencyManagement>
                """);
        pom(
                "core",
                "<dependencies>[" + DECLARED + "</dependency>]"
                        + "<dependency><groupId>junit</groupId><artifactId>junit</artifactId></dependency></dependencies>");

        assertThat(assertPomsGainWhatIsMarked())
                .contains(
                        "  pom.xml: the property safe-pool.version, the managed version of dev.safepool:safe-pool\n",
                        "  core/pom.xml: the dependency dev.safepool:safe-pool\n");
        assertThat(folder.resolve("pom.xml")).hasContent(expected.get(folder.resolve("./pom.xml")));
    }

    @ParameterizedTest
    @CsvSource({"lib_version, safe_pool_version", "version.lib, version.safe-pool", "libVersion, safePoolVersion"})
    void goesIntoTheBuildsOwnBomWithAPropertyInItsStyle(String theirs, String ours) throws IOException {
        pom(".", """
                <modules><module>core</module><module>bom</module></modules>
                <dependencyManagement><dependencies><dependency><groupId>${project.groupId}</groupId>
                <artifactId>bom</artifactId><type>pom</type><scope>import</scope></dependency></dependencies></dependencyManagement>
                """);
        pom("bom", """
                <packaging>pom</packaging><properties><%1$s>1</%1$s>[<%2$s>@</%2$s>]</properties>
                <dependencyManagement><dependencies>%3$s<version>${%1$s}</version></dependency>
                [%4$s<version>${%2$s}</version></dependency>]</dependencies></dependencyManagement>
                """.formatted(theirs, ours, LIBRARY, DECLARED));
        pom("core", "[<dependencies>" + DECLARED + "</dependency></dependencies>]");

        assertThat(assertPomsGainWhatIsMarked()).contains("bom/pom.xml: the property " + ours);
    }

    private static String shading(String includes) {
        return "<build><plugins><plugin><artifactId>maven-shade-plugin</artifactId><configuration><artifactSet>"
                + "<includes>" + includes + "</includes></artifactSet></configuration></plugin></plugins></build>";
    }

    @Test
    void reachesEveryShadedJarThatHoldsTheModule() throws IOException {
        String onCore = "<dependencies><dependency><groupId>shop</groupId><artifactId>core</artifactId></dependency>";
        String gained = DECLARED + "<version>@</version></dependency>";
        pom(
                ".",
                "<modules><module>core</module><module>app</module><module>all</module><module>other</module></modules>");
        pom("core", "[<dependencies>" + gained + "</dependencies>]");
        pom(
                "app",
                onCore + "</dependencies>"
                        + shading("<include>shop:*</include>[<include>dev.safepool:safe-pool</include>]"));
        pom(
                "all",
                onCore + LIBRARY + "</dependency>[" + gained + "]</dependencies>"
                        + shading("<include>shop:core</include>"));
        pom("other", shading("<include>shop:*</include>"));

        assertThat(assertPomsGainWhatIsMarked()).contains("app/pom.xml: dev.safepool:safe-pool in the shade plugin's");
    }

    @Test
    void leavesABuildScriptToTheUserUntilItNamesTheDependency() throws IOException {
        Path script = write("build.gradle", "plugins { id 'java' }\n");
        write("src/main/java/shop/Orders.java", ORDERS);
        String dependency = "implementation(\"dev.safepool:safe-pool:" + Tool.version() + "\")";

        assertThat(run("fix --unsafe --diff")).contains("you have to add", "  build.gradle: " + dependency + "\n");

        write(script.getFileName().toString(), "dependencies {\n    " + dependency + "\n}\n");
        assertThat(run("fix --unsafe")).contains("Fixed:").doesNotContain("you have to add");
    }

    @Test
    void leavesAPomThatDoesNotCompileTheSource() throws IOException {
        String text = "<project><groupId>shop</groupId><artifactId>shop</artifactId></project>";
        Path pom = write("pom.xml", text);
        write("examples/Orders.java", ORDERS);

        assertThat(run("fix --unsafe")).contains("you have to add");
        assertThat(pom).hasContent(text);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            build.gradle | spotless { java { importOrder('java', '') } }
            pom.xml      | <project><artifactId>a</artifactId><build><plugins><plugin><configuration><importOrder><order>java,</order></importOrder></configuration></plugin></plugins></build></project>
            build.gradle | spotless { java { importOrderFile 'style/shop.importorder' } }
            pom.xml      | <project><artifactId>a</artifactId><build><plugins><plugin><configuration><configLocation>style/checks.xml</configLocation></configuration></plugin></plugins></build></project>
            """)
    void takesTheImportOrderFromTheBuild(String name, String content) throws IOException {
        write(name, content);
        write("style/shop.importorder", "#Organize Import Order\n1=\n0=java\n");
        write("style/checks.xml", """
                <module name="ImportOrder">
                  <property name="groups" value="/^javax?\\./,*"/>
                  <property name="separated" value="true"/>
                </module>""");
        Path source = write("src/main/java/shop/Orders.java", ORDERS);

        assertThat(run("fix --unsafe")).contains("Fixed:");
        assertThat(source).content().contains("import java.util.concurrent.*;\n\nimport dev.safepool.Overload;\n");
    }

    @Test
    void appliesNestedEditsInOneRunAndDescribesTheResultInADryRunToo() throws IOException {
        Path source = write("Orders.java", """
                import java.util.concurrent.*;

                public class Orders {
                    static ThreadPoolExecutor audit = new ThreadPoolExecutor(1, 1, 0, TimeUnit.SECONDS, new SynchronousQueue<>());
                    public static final ExecutorService MAIL = Executors.newFixedThreadPool(4, task -> {
                        audit.setRejectedExecutionHandler(new ThreadPoolExecutor.DiscardPolicy());
                        return new Thread(task, "mail");
                    });
                }
                """);

        String preview = run("fix --unsafe --rule UnboundedQueue --rule SilentRejection --diff");
        String summary = run("fix --unsafe --rule UnboundedQueue --rule SilentRejection");

        assertThat(source).content().doesNotContain("newFixedThreadPool", "DiscardPolicy");
        assertThat(summary).contains("Fixed 2 findings in 1 file");
        List<String> places = summary.lines()
                .filter(line -> line.startsWith("  Orders.java:"))
                .toList();
        assertThat(preview).contains(places);
        List<String> code = Files.readAllLines(source);
        assertThat(places)
                .map(place -> code.get(Integer.parseInt(place.split(":", -1)[1]) - 1))
                .satisfiesExactly(
                        line -> assertThat(line).contains("MAIL = SafePool.builder"),
                        line -> assertThat(line).contains("setRejectedExecutionHandler"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "<subprojects><subproject>core</subproject></subprojects>"})
    void maven4sShortFormsLeadToTheSamePoms(String listing) throws IOException {
        String top =
                "<project><modelVersion>4.1.0</modelVersion><groupId>shop</groupId><artifactId>top</artifactId><version>1</version><packaging>pom</packaging>"
                        + listing + "<dependencyManagement><dependencies>" + LIBRARY
                        + "<version>1</version></dependency></dependencies></dependencyManagement></project>";
        Path parent = write("pom.xml", top);
        Path core = write(
                "core/pom.xml",
                "<project><modelVersion>4.1.0</modelVersion><parent/><artifactId>core</artifactId></project>");
        write("core/src/main/java/shop/Orders.java", ORDERS);

        run("fix --unsafe");

        assertThat(parent)
                .content()
                .containsIgnoringWhitespaces(DECLARED + "<version>" + Tool.version() + "</version>");
        assertThat(core).content().contains("<parent/>").containsIgnoringWhitespaces(DECLARED + "</dependency>");
    }

    @Test
    void aGradleScriptIsToldTheLineForEachSourceSet() throws IOException {
        write("build.gradle", "plugins { id 'java' }");
        write("src/main/java/shop/Orders.java", ORDERS);
        write("src/test/java/shop/Trials.java", ORDERS.replace("Orders", "Trials"));
        String coordinates = "(\"dev.safepool:safe-pool:" + Tool.version() + "\")";

        assertThat(run("fix --unsafe --include-tests"))
                .contains(
                        "build.gradle: implementation" + coordinates, "build.gradle: testImplementation" + coordinates);
    }

    @Test
    void aParentThatMavenTakesFromTheRepositoryIsNotEdited() throws IOException {
        pom(".", "<modules><module>core</module></modules>");
        String corporate =
                "<project><groupId>corp</groupId><artifactId>corp</artifactId><version>1</version><packaging>pom</packaging><dependencyManagement><dependencies>"
                        + LIBRARY + "<version>1</version></dependency></dependencies></dependencyManagement></project>";
        expected.put(write("corp/pom.xml", corporate), corporate);
        String core =
                "<project><parent><groupId>corp</groupId><artifactId>corp</artifactId><version>1</version><relativePath/></parent><artifactId>core</artifactId>%s</project>";
        expected.put(
                write("core/pom.xml", core.formatted("")),
                core.formatted("<dependencies>" + DECLARED + "<version>" + Tool.version()
                        + "</version></dependency></dependencies>"));

        assertThat(assertPomsGainWhatIsMarked()).doesNotContain("corp/pom.xml");
    }

    @Test
    void aShadedJarIsFoundThroughPropertiesAndAnOpenVersion() throws IOException {
        pom(
                ".",
                "<modules><module>core</module><module>dist</module></modules><properties><own>shop</own></properties>");
        pom("core", "[<dependencies>" + DECLARED + "<version>@</version></dependency></dependencies>]");
        pom("dist", """
        <dependencies><dependency><groupId>${own}</groupId><artifactId>core</artifactId><version>LATEST</version></dependency></dependencies>
        <build><plugins><plugin><artifactId>maven-shade-plugin</artifactId><configuration><artifactSet><includes>
        <include>${own}:core</include>[<include>dev.safepool:safe-pool</include>]
        </includes></artifactSet></configuration></plugin></plugins></build>""");
        write(
                "dist/old/pom.xml",
                "<project><groupId>shop</groupId><artifactId>core</artifactId><version>1</version></project>");

        assertThat(assertPomsGainWhatIsMarked()).contains("dist/pom.xml");
    }
}
