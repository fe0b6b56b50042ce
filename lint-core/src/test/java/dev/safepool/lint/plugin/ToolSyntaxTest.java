package dev.safepool.lint.plugin;

import static org.assertj.core.api.Assertions.assertThat;

import dev.safepool.lint.launch.Request;
import dev.safepool.lint.options.Command;
import dev.safepool.lint.options.Option;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class ToolSyntaxTest {
    private final ToolSyntax syntax = maven(
            Map.of(
                    "exclude", "**/订单 api/**",
                    "output", "report.html",
                    "format", "html",
                    "javaHome", "/opt/jdk-17"),
            List.of("-pl", "orders"));

    @Test
    void theNextCommandKeepsWhatChoseTheCodeAndDropsWhatChoseTheReport() {
        assertThat(syntax.line(Command.FIX, List.of(Option.UNSAFE)))
                .isEqualTo("mvn threadpool-lint:fix -Dthreadpool-lint.unsafe '-Dthreadpool-lint.exclude=**/订单 api/**'"
                        + " -Dthreadpool-lint.javaHome=/opt/jdk-17 -pl orders");
    }

    @Test
    void givenPathsTakeThePlaceOfTheTypedOnes() {
        ToolSyntax narrowed = maven(Map.of("paths", "src"), List.of());

        assertThat(narrowed.line(Command.FIX, List.of(), List.of("src/A.java", "src/B.java")))
                .isEqualTo("mvn threadpool-lint:fix -Dthreadpool-lint.paths=src/A.java,src/B.java");
    }

    @Test
    void aLineForAnotherMachineHasOnlyItsOwnSettings() {
        assertThat(syntax.portableLine(
                        Command.FIX, new EnumMap<>(Map.of(Option.RULE, "UnboundedQueue", Option.UNSAFE, "true"))))
                .isEqualTo("mvn threadpool-lint:fix -Dthreadpool-lint.rule=UnboundedQueue -Dthreadpool-lint.unsafe");
    }

    private static ToolSyntax maven(Map<String, String> typed, List<String> selection) {
        Request.Spelling spelling = new Request.Spelling();
        spelling.commands.put("fix", List.of("mvn", "threadpool-lint:fix"));
        spelling.property = "-D";
        spelling.selection = selection;
        return new ToolSyntax(spelling, typed);
    }
}
