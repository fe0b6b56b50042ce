package dev.safepool.lint.report;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.safepool.lint.engine.Linter;
import dev.safepool.lint.engine.Preset;
import dev.safepool.lint.engine.Progress;
import dev.safepool.lint.engine.RuleLevels;
import dev.safepool.lint.finding.Finding;
import dev.safepool.lint.finding.RuleId;
import dev.safepool.lint.fix.FixBounds;
import dev.safepool.lint.source.BuildModule;
import dev.safepool.lint.source.SourceFile;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Holds the bad and good code of every rule's page to what the page says of it. */
class RuleExamplesTest {
    /** The pages leave their imports out. */
    private static final String IMPORTS = """
            import dev.safepool.*;
            import java.io.*;
            import java.net.Socket;
            import java.time.Duration;
            import java.util.*;
            import java.util.concurrent.*;
            import java.util.concurrent.atomic.*;
            import java.util.function.*;
            import java.util.logging.*;
            """;

    @TempDir
    Path folder;

    @ParameterizedTest
    @EnumSource(mode = EnumSource.Mode.EXCLUDE, names = "NOT_READ") // Its bad code is no Java: see InputAccountTest.
    void theBadCodeIsReported(RuleId rule) throws IOException {
        assertThat(lint(example(rule, "Bad"))).extracting(Finding::rule).contains(rule);
    }

    @ParameterizedTest
    @EnumSource
    void theGoodCodeBreaksNoRule(RuleId rule) throws IOException {
        assertThat(lint(example(rule, "Good"))).extracting(Finding::message).isEmpty();
    }

    @Test
    void allOfItCompilesAsJava8ExceptTheUnreadableFile() throws Exception {
        List<Path> examples = new ArrayList<>();
        for (RuleId rule : RuleId.values()) {
            examples.add(example(rule, "Good"));
            if (rule != RuleId.UNREADABLE_SOURCE && rule != RuleId.NOT_READ) {
                examples.add(example(rule, "Bad"));
            }
        }

        assertThat(compileErrors(examples)).isEmpty();
        assertThat(compileErrors(List.of(example(RuleId.UNREADABLE_SOURCE, "Bad"))))
                .isNotEmpty();
    }

    private Path example(RuleId rule, String heading) throws IOException {
        Matcher code = Pattern.compile("## " + heading + "\n\n```java\n(.*?)```", Pattern.DOTALL)
                .matcher(RulePage.of(rule).markdown());
        assertThat(code.find()).isTrue();
        String name = (heading + rule.id()).toLowerCase(Locale.ROOT);
        return Files.writeString(folder.resolve(name + ".java"), "package " + name + ";\n" + IMPORTS + code.group(1));
    }

    private static List<Finding> lint(Path example) {
        SourceFile file = new SourceFile(example, example.getFileName().toString(), UTF_8, BuildModule.NONE, true);
        return new Linter(RuleLevels.of(Preset.ALL), FixBounds.DEFAULT, 1)
                .analyse(List.of(file), Progress.SILENT)
                .findings();
    }

    private String compileErrors(List<Path> files) {

        List<String> arguments = new ArrayList<>(List.of(
                "--release", "8", "-proc:none", "-cp", System.getProperty("java.class.path"), "-d", folder.toString()));
        files.forEach(file -> arguments.add(file.toString()));
        ByteArrayOutputStream messages = new ByteArrayOutputStream();
        int status =
                ToolProvider.getSystemJavaCompiler().run(null, messages, messages, arguments.toArray(String[]::new));
        return status == 0 ? "" : messages.toString(UTF_8);
    }
}
