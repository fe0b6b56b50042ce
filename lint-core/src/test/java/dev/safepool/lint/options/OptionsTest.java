package dev.safepool.lint.options;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.safepool.lint.finding.RuleId;
import dev.safepool.lint.finding.Severity;
import dev.safepool.lint.fix.FixBounds;
import dev.safepool.lint.fix.Target;
import dev.safepool.lint.report.FailOn;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class OptionsTest {
    private static Options options(Command command, Option option, String... values) {
        return CommandFixtures.options(command, Path.of("").toAbsolutePath(), Map.of(option, List.of(values)));
    }

    @Test
    void hasTheDocumentedDefaults() {
        Options options = options(Command.CHECK, Option.PATHS);

        assertThat(options.failOn()).isEqualTo(FailOn.ERROR);
        assertThat(options.encoding()).isEqualTo(StandardCharsets.UTF_8);
        assertThat(options.limits()).isEqualTo(new FixBounds(10_000, 256, Duration.ofSeconds(60), Target.SAFE_POOL));
        assertThat(options.rules().isOn(RuleId.RAW_THREAD)).isFalse();
        assertThat(options.has(Option.INCLUDE_TESTS)).isFalse();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            RULE           | UnboundQueue=off    | unknown rule 'UnboundQueue'. Did you mean 'UnboundedQueue'?
            RULE           | unnamedthreads=off  | Did you mean 'UnnamedThreads'?
            RULE           | Deadlock=off        | Did you mean 'SelfDeadlock'?
            RULE           | LeakedPool=warn     | unknown level 'warn'. Did you mean 'warning'?
            RULE           | LeakedPool          | --rule LeakedPool needs a level
            PRESET         | alibab              | Did you mean 'alibaba'? The choices are recommended, alibaba, all.
            FAIL_ON        | errors              | unknown --fail-on value 'errors'. Did you mean 'error'?
            FORMAT         | serif               | Did you mean 'sarif'?
            ENCODING       | UTF-88              | Did you mean 'UTF-8'?
            ENCODING       | no such             | unknown encoding 'no such'
            INCLUDE_TESTS  | ture                | Did you mean 'true'?
            QUEUE_CAPACITY | 0                   | --queue-capacity must be a whole number from 1 to 2147483646, not '0'
            QUEUE_CAPACITY | 2147483647          | must be a whole number
            TARGET         | safepool            | Did you mean 'safe-pool'? The choices are jdk, safe-pool.
            MAX_THREADS    | many                | --max-threads must be a whole number
            MAX_WAIT       | -1                  | --max-wait must be a time above zero
            EXCLUDE        | [a                  | cannot exclude '[a'
            """)
    void refusesAMistakeWithTheNearestRightName(Option option, String value, String message) {
        assertThatThrownBy(() -> options(Command.CHECK, option, value))
                .isInstanceOf(CommandException.class)
                .hasMessageContaining(message);
    }

    @ParameterizedTest
    @CsvSource({"45, PT45S", "45s, PT45S", "250ms, PT0.25S", "2m, PT2M", "1h, PT1H", "PT30S, PT30S"})
    void readsTimes(String text, Duration expected) {
        assertThat(options(Command.FIX, Option.MAX_WAIT, text).limits().maxWait())
                .isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource({
        "CHECK, false, , SAFE_POOL",
        "CHECK, false, jdk, JDK",
        "FIX, false, , JDK",
        "FIX, false, safe-pool, SAFE_POOL",
        "FIX, true, , SAFE_POOL",
        "FIX, true, jdk, JDK"
    })
    void targetsTheJdkOnlyInAPlainFixOrWhenTold(Command command, String unsafe, String target, Target expected) {
        Map<Option, List<String>> given =
                Map.of(Option.UNSAFE, List.of(unsafe), Option.TARGET, target == null ? List.of() : List.of(target));

        assertThat(CommandFixtures.options(command, Path.of("").toAbsolutePath(), given)
                        .limits()
                        .target())
                .isEqualTo(expected);
    }

    @Test
    void letsALaterLevelWin() {
        Options options = options(Command.CHECK, Option.RULE, "RawThread=note, LeakedPool=off", "RawThread=ERROR");

        assertThat(options.rules().severity(RuleId.RAW_THREAD, Severity.WARNING))
                .isEqualTo(Severity.ERROR);
        assertThat(options.rules().isOn(RuleId.LEAKED_POOL)).isFalse();
    }

    @Test
    void narrowsAFixToBareRulesEvenIfTheyWereOff() {
        Options options = options(Command.FIX, Option.RULE, "UnnamedThreads=off", "UnnamedThreads");

        assertThat(options.rules().isOn(RuleId.UNNAMED_THREADS)).isTrue();
        assertThat(options.fixes(RuleId.UNNAMED_THREADS)).isTrue();
        assertThat(options.fixes(RuleId.UNBOUNDED_QUEUE)).isFalse();
    }
}
