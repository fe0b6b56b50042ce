package dev.safepool.lint.discovery;

import static dev.safepool.lint.discovery.SourceTree.dependencies;
import static dev.safepool.lint.discovery.SourceTree.on;
import static org.assertj.core.api.Assertions.assertThat;

import dev.safepool.lint.source.SourceFile;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

@Timeout(30)
class MavenModulesTest {
    private SourceTree tree;

    @BeforeEach
    void start(@TempDir Path folder) {
        tree = new SourceTree(folder);
    }

    private static String parent(String artifact) {
        return "<parent><groupId>example</groupId><artifactId>%s</artifactId><version>1</version></parent>"
                .formatted(artifact);
    }

    private static String managed(String... entries) {
        return "<dependencyManagement>" + dependencies(entries) + "</dependencyManagement>";
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            ''                        | ''                          | lib core
            <scope>provided</scope>   | ''                          | lib core
            <scope>test</scope>       | ''                          | ''
            <scope>runtime</scope>    | ''                          | ''
            <version>0.9</version>    | ''                          | ''
            <version>[1,2)</version>  | ''                          | lib core
            ''                        | <scope>provided</scope>     | lib
            ''                        | <optional>true</optional>   | lib
            <exclusions><exclusion><groupId>*</groupId><artifactId>core</artifactId></exclusion></exclusions> | '' | lib
            """)
    void seesWhatMavenCompilesAgainst(String direct, String indirect, String seen) throws IOException {
        tree.pom("app", dependencies(on("lib", direct)));
        tree.pom("lib", dependencies(on("core", indirect)));
        tree.pom("core", "");

        assertThat(String.join(" ", tree.seenBy("app"))).isEqualTo(seen);
    }

    @Test
    void inheritsDependenciesPropertiesAndManagedVersions() throws IOException {
        tree.write("pom.xml", """
                <project><groupId>example</groupId><artifactId>top</artifactId><version>${revision}</version>
                <properties><revision>1</revision><which>old</which></properties>
                <dependencies><dependency><groupId>${project.groupId}</groupId><artifactId>${which}</artifactId>
                <version>${project.version}</version></dependency></dependencies>
                """ + managed(on("lib", "<version>2</version>")) + "</project>");
        tree.write(
                "app/pom.xml",
                "<project>" + parent("top") + "<artifactId>app</artifactId><properties><which>new</which></properties>"
                        + dependencies(on("lib", "")) + "</project>");
        tree.sourcesIn("app", "v2");
        tree.pom("old", "");
        tree.pom("new", "");
        tree.pom("lib", "");
        tree.write(
                "v2/pom.xml",
                "<project><groupId>example</groupId><artifactId>lib</artifactId><version>2</version></project>");

        assertThat(tree.seenBy("app")).containsExactly("v2", "new");
    }

    @Test
    void namesParentsAndBomsThroughTheBuildsOwnBom() throws IOException {
        tree.pom("parent", managed(on("bom", "<version>1</version><type>pom</type><scope>import</scope>")) + """
                <parent><groupId>org.acme</groupId><artifactId>base</artifactId><version>7</version></parent>""");
        tree.pom(
                "bom",
                "<properties><boot>2.7.18</boot></properties>"
                        + managed(
                                on("boot", "<version>${boot}</version><type>pom</type><scope>import</scope>"),
                                on("web", "<version>5</version>")));
        tree.pom("app", parent("parent") + dependencies(on("web", ""), on("far", "<version>${unset}</version>")));

        assertThat(tree.librariesOf("app"))
                .containsExactly(
                        "example:web:5",
                        "example:far:",
                        "example:bom:1",
                        "example:parent:1",
                        "org.acme:base:7",
                        "example:boot:2.7.18");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            ''                                                                             | 0
            <properties><maven.compiler.source>1.8</maven.compiler.source></properties>    | 8
            <properties><java.version>21</java.version></properties>                       | 21
            <properties><j>11</j><maven.compiler.release>${j}</maven.compiler.release><java.version>8</java.version></properties> | 11
            <build><pluginManagement><plugins><plugin><artifactId>maven-compiler-plugin</artifactId><configuration><release>17</release></configuration></plugin></plugins></pluginManagement></build> | 17
            <profiles><profile><properties><java.version>21</java.version></properties></profile></profiles> | 0
            <profiles><profile><activation><activeByDefault>true</activeByDefault></activation><properties><java.version>21</java.version></properties></profile></profiles> | 21
            """)
    void inheritsTheRelease(String content, int release) throws IOException {
        tree.pom(".", content);
        tree.pom("app", parent("top"));

        assertThat(tree.module("app").release().orElse(0)).isEqualTo(release);
    }

    @Test
    void checksAModuleThatAProfileListsInsideAFolderNamedLikeOutput() throws IOException {
        tree.pom(".", "<profiles><profile><modules><module>generated/client</module></modules></profile></profiles>");
        tree.pom("generated/client", "");
        tree.sourcesIn("generated/stubs");

        assertThat(tree.files())
                .extracting(SourceFile::name)
                .containsExactly("generated/client/src/main/java/A.java", "src/main/java/A.java");
    }

    @Test
    void endsOnCyclesOfDependenciesParentsBomsAndProperties() throws IOException {
        String bom = "<version>1</version><type>pom</type><scope>import</scope>";
        tree.pom(
                "a",
                parent("b") + managed(on("b", bom)) + dependencies(on("b", ""), on("x", "<version>${v}</version>")));
        tree.pom(
                "b",
                parent("a") + managed(on("a", bom)) + dependencies(on("a", ""))
                        + "<modules><module>.</module></modules><properties><v>${v}${v}${v}</v></properties>");

        assertThat(tree.seenBy("a")).containsExactly("b");
        assertThat(tree.librariesOf("a")).contains("example:x:");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "<project><dependencies>",
                "\0\0\0",
                "<?xml version='1.0' encoding='none'?><project/>",
                "<project><parent/><dependencies><dependency/></dependencies><modules><module/></modules></project>"
            })
    void checksTheSourcesUnderABrokenPom(String text) throws IOException {
        tree.pom("app", dependencies(on("lib", "")));
        tree.write("lib/pom.xml", text);
        tree.sourcesIn("lib");

        assertThat(tree.seenBy("app")).isEmpty();
        assertThat(tree.seenBy("lib")).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({"GBK,''", "UTF-8,BOM", "UTF-16,''"})
    void readsAPomAsItIsSaved(Charset encoding, String mark) throws IOException {
        tree.pom("订单", "");
        tree.pom("app", "<name>应用 &oslash;</name>\r\n" + dependencies(on("订单", "")));
        Path pom = tree.folder().resolve("app/pom.xml");
        String declaration = (mark.isEmpty() ? "" : "\uFEFF") + "<?xml version='1.0' encoding='" + encoding + "'?>";
        Files.writeString(pom, declaration + Files.readString(pom), encoding);

        assertThat(tree.seenBy("app")).containsExactly("订单");
    }
}
