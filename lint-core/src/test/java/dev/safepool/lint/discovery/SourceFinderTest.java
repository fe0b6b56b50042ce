package dev.safepool.lint.discovery;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;
import static org.junit.jupiter.api.Assumptions.assumeFalse;

import dev.safepool.lint.options.Command;
import dev.safepool.lint.options.CommandFixtures;
import dev.safepool.lint.options.Option;
import dev.safepool.lint.source.SourceFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@Timeout(30)
class SourceFinderTest {
    @TempDir
    Path folder;

    private void files(String... names) throws IOException {
        for (String name : names) {
            CommandFixtures.write(folder, name, "");
        }
    }

    private SourceFinder.Sources find(Path workingFolder, Map<Option, List<String>> given) {
        return SourceFinder.find(
                Codebase.of(CommandFixtures.options(Command.CHECK, workingFolder, given), workingFolder));
    }

    private List<String> reported(Option option, String... values) {
        return find(folder, Map.of(option, List.of(values))).files().stream()
                .filter(SourceFile::reported)
                .map(SourceFile::name)
                .toList();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            pom.xml      | src/main/java/a/A.java                    | a              | true
            pom.xml      | src/main/java/a/test/A.java               | a.test         | true
            pom.xml      | src/main/java/target/generated/A.java     |                | true
            build.gradle | src/main/java/a/src/test/A.java           | a.src.test     | true
            build.gradle | src/main/java/a/build/A.java              | a.build        | true
            build.xml    | src/test/A.java                           | test           | true
            build.xml    | src/it/acme/A.java                        | it.acme        | true
            build.xml    | build/tools/A.java                        | build.tools    | true
            none         | a/target/generated/A.java                 | a.target.generated | true
            none         | a/test/A.java                             |                | true
            none         | src/latest/java/A.java                    |                | true
            pom.xml      | build/A.java                              |                | true
            pom.xml      | test/src/main/java/a/A.java               | a              | true
            pom.xml      | src/test/java/a/A.java                    | a              | false
            none         | src/test/java/test/A.java                 | test           | false
            build.gradle | src/integrationTest/java/A.java           |                | false
            build.xml    | src/test/a/A.java                         | a              | false
            build.xml    | test/a/A.java                             | a              | false
            pom.xml      | target/generated-sources/x/a/A.java       | a              | false
            none         | target/generated-sources/x/A.java         |                | false
            build.gradle | build/generated/a/A.java                  | a              | false
            build.gradle | src/generated/java/a/A.java               | a              | false
            pom.xml      | src/main/resources/archetype/A.java       | ${package}     | false
            none         | .history/A.java                           |                | false
            """)
    void tellsTestsAndOutputFromPackages(String buildFile, String name, String packageName, boolean checked)
            throws IOException {
        files(buildFile);
        CommandFixtures.write(
                folder, name, packageName == null ? "class A {}" : "/* c */\npackage " + packageName + ";");

        assertThat(reported(Option.PATHS)).isEqualTo(checked ? List.of(name) : List.of());
    }

    @Test
    void includesTestsOnRequest() throws IOException {
        files("pom.xml", "src/test/java/T.java", "src/test/resources/Broken.java", "target/G.java");

        assertThat(reported(Option.INCLUDE_TESTS, "true")).containsExactly("src/test/java/T.java");
    }

    @Test
    void alwaysChecksWhatTheUserNames() throws IOException {
        files("pom.xml", "src/main/java/M.java", "src/test/java/T.java", "target/corpus/src/C.java", ".old/O.java");

        assertThat(reported(Option.PATHS, ".", "target/corpus/src", "src/test", ".old/O.java"))
                .containsExactly(
                        "src/main/java/M.java", "target/corpus/src/C.java", "src/test/java/T.java", ".old/O.java");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            legacy              | app/A.java app/ATest.java
            legacy/             | app/A.java app/ATest.java
            **/legacy/**        | app/A.java app/ATest.java
            ./legacy/**         | app/A.java app/ATest.java app/legacy/B.java
            app/**/B.java       | app/A.java app/ATest.java legacy/C.java
            app\\legacy         | app/A.java app/ATest.java legacy/C.java
            *Test.java          | app/A.java app/legacy/B.java legacy/C.java
            **/{A,B}.java       | app/ATest.java legacy/C.java
            leg                 | app/A.java app/ATest.java app/legacy/B.java legacy/C.java
            """)
    void excludesByGlob(String glob, String left) throws IOException {
        files("app/A.java", "app/ATest.java", "app/legacy/B.java", "legacy/C.java");

        assertThat(reported(Option.EXCLUDE, glob)).containsExactly(left.split(" "));
    }

    @Test
    void listsEachFileOnceByItsOwnName() throws IOException {
        files("outside/O.java", "Beyond.java", "src/z/A.java");
        Files.createSymbolicLink(folder.resolve("src/a"), Path.of("z"));
        Files.createSymbolicLink(folder.resolve("src/B.java"), Path.of("z/A.java"));
        Files.createSymbolicLink(folder.resolve("src/z/up"), Path.of("../.."));
        Files.createSymbolicLink(folder.resolve("src/self"), Path.of("self"));
        Files.createSymbolicLink(folder.resolve("src/linked"), Path.of("../outside"));
        Files.createSymbolicLink(folder.resolve("outside/back"), Path.of("../src"));

        assertThat(reported(Option.PATHS, "src", "src/z", "./src/z/A.java"))
                .containsExactly("src/z/A.java", "src/linked/O.java");
    }

    @Test
    void reportsASourceThatIsALinkToNothing() throws IOException {
        Files.createSymbolicLink(folder.resolve("Gone.java"), Path.of("nowhere"));
        Files.createSymbolicLink(folder.resolve("notes"), Path.of("nowhere"));

        assertThat(find(folder, Map.of()).unlisted())
                .extracting(unlisted -> unlisted.place().name(), SourceFinder.Unlisted::reason)
                .containsExactly(tuple("Gone.java", "it is a link to nothing"));
    }

    @Test
    void reportsAFolderThatCannotBeListed() throws IOException {
        files("locked/A.java", "open/B.java");
        Path locked =
                Files.setPosixFilePermissions(folder.resolve("locked"), PosixFilePermissions.fromString("---------"));
        assumeFalse(Files.isReadable(locked), "root can list anything");

        assertThat(find(folder, Map.of()).unlisted())
                .extracting(unlisted -> unlisted.place().name(), SourceFinder.Unlisted::reason)
                .containsExactly(tuple("locked", "permission denied"));
        assertThat(find(folder, Map.of(Option.EXCLUDE, List.of("locked"))).unlisted())
                .isEmpty();
    }

    @Test
    void namesFilesFromTheGitRootAndReadsTheRestOfTheBuildUnreported() throws IOException {
        files(".git/HEAD", "back/pom.xml", "back/订单 x/pom.xml", "back/订单 x/src/main/java/A.java");
        files("back/util/build.gradle", "back/util/src/main/java/U.java", "scripts/S.java");

        assertThat(find(folder.resolve("back/订单 x"), Map.of()).files())
                .extracting(SourceFile::name, file -> file.module().name(), SourceFile::reported)
                .containsExactly(
                        tuple("back/订单 x/src/main/java/A.java", "back/订单 x", true),
                        tuple("back/util/src/main/java/U.java", "back/util", false));
    }

    @Test
    void takesNothingInTheOutputForPartOfTheBuild() throws IOException {
        files("pom.xml", "src/main/java/M.java", "target/corpus/C.java");

        assertThat(find(folder, Map.of(Option.PATHS, List.of("target/corpus"))).files())
                .extracting(SourceFile::name)
                .containsExactly("target/corpus/C.java");
    }

    @Test
    void refusesAMissingPath() {
        assertThatThrownBy(() -> reported(Option.PATHS, "scr"))
                .hasMessage("no such file or folder: " + folder.resolve("scr"));
    }
}
