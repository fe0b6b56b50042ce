package dev.safepool.lint.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class LauncherTest {
    private static final List<String> OWN = List.of("check", "a b");

    @Test
    void theHeapAndPropertiesCarryOver() {
        assertThat(Launcher.tuned("java", List.of("-Xmx512m", "-Da=b", "-jar", "lint.jar", "check", "a b"), OWN))
                .containsExactly(
                        "java",
                        "-XX:TieredStopAtLevel=1",
                        "-XX:+UseSerialGC",
                        "-Xmx512m",
                        "-Da=b",
                        "-jar",
                        "lint.jar",
                        "check",
                        "a b");
    }

    @Test
    void aJvmThatIsTunedAlreadyStartsNoOther() {
        List<String> tuned = Launcher.tuned("java", List.of("-jar", "lint.jar", "check", "a b"), OWN);

        assertThat(Launcher.tuned("java", tuned.subList(1, tuned.size()), OWN)).isEmpty();
        assertThat(Launcher.tuned("java", List.of("-javaagent:a.jar", "-jar", "lint.jar", "check", "a b"), OWN))
                .isEmpty();
    }

    @Test
    void aCommandThatCannotBeRepeatedExactlyIsNot() {
        assertThat(Launcher.tuned("java", List.of("-jar", "lint.jar", "check"), OWN))
                .isEmpty();
        assertThat(Launcher.tuned("java", List.of("@arguments"), OWN)).isEmpty();
        assertThat(Launcher.tuned("java", List.of("-jar", "lint.jar", "check", "订单"), List.of("check", "订单")))
                .isEmpty();
    }
}
