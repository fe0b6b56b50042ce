package dev.safepool.lint.writing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import dev.safepool.lint.fix.Rewriter;
import dev.safepool.lint.options.CommandFixtures;
import dev.safepool.lint.source.BuildModule;
import dev.safepool.lint.source.SourceFile;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class ModuleInfoEditorTest {
    static Stream<Arguments> descriptors() {
        return Stream.of(
                arguments("module a {}", "module a { requires dev.safepool;}"),
                arguments("module a {\n}\n", "module a {\n    requires dev.safepool;\n}\n"),
                arguments(
                        "open module a {\r\n\trequires b; // why\r\n\r\n\texports c;\r\n}",
                        "open module a {\r\n\trequires b; // why\r\n\trequires dev.safepool;\r\n\r\n\texports c;\r\n}"),
                arguments(
                        "/** The module b { */\n@SuppressWarnings({\"module\"})\nmodule a {\n  // requires dev.safepool;\n  exports c;\n}",
                        "/** The module b { */\n@SuppressWarnings({\"module\"})\nmodule a {\n  requires dev.safepool;\n  // requires dev.safepool;\n  exports c;\n}"),
                arguments(
                        "module a { requires transitive dev.safepool; }",
                        "module a { requires transitive dev.safepool; }"));
    }

    @ParameterizedTest
    @MethodSource("descriptors")
    void addsTheDirectiveOnce(String before, String after) {
        assertThat(Rewriter.apply(before, ModuleInfoEditor.edits(before))).isEqualTo(after);
    }

    @Test
    void findsOnlyTheSourcesOwnDescriptor(@TempDir Path folder) throws IOException {
        CommandFixtures.write(folder, "pom.xml", "");
        Path descriptor = CommandFixtures.write(folder, "src/main/java9/module-info.java", "");
        Path main = CommandFixtures.write(folder, "src/main/java/a/A.java", "");
        Path test = CommandFixtures.write(folder, "src/test/java/a/T.java", "");

        assertThat(descriptorsFor(main)).containsExactly(descriptor);
        assertThat(descriptorsFor(test)).isEmpty();
    }

    private static List<Path> descriptorsFor(Path path) {
        SourceFile source = new SourceFile(path, "A.java", UTF_8, BuildModule.NONE, true);
        return ModuleInfoEditor.prerequisites(source, List.of()).stream()
                .map(Prerequisite::file)
                .toList();
    }
}
