package dev.safepool.lint.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class LauncherTest {
    private static final List<String> OWN = List.of("check", "a b");

    @Test
    void aCommandWithAHeapAndPropertiesIsRepeated() {
        assertThat(Launcher.canRepeat(List.of("-Xmx512m", "-Da=b", "-jar", "lint.jar", "check", "a b"), OWN))
                .isTrue();
    }

    @Test
    void aJvmThatIsTunedAlreadyStartsNoOther() {
        assertThat(Launcher.canRepeat(List.of("-XX:+UseZGC", "-jar", "lint.jar", "check", "a b"), OWN))
                .isFalse();
        assertThat(Launcher.canRepeat(List.of("-javaagent:a.jar", "-jar", "lint.jar", "check", "a b"), OWN))
                .isFalse();
    }

    @Test
    void aCommandThatCannotBeRepeatedExactlyIsNot() {
        assertThat(Launcher.canRepeat(List.of("-jar", "lint.jar", "check"), OWN))
                .isFalse();
        assertThat(Launcher.canRepeat(List.of("@arguments"), OWN)).isFalse();
        assertThat(Launcher.canRepeat(
                        List.of("-jar", "lint.jar", "--output=/dev/fd/63"), List.of("--output=/dev/fd/63")))
                .isFalse();
        assertThat(Launcher.canRepeat(List.of("-jar", "lint.jar", "check", "订单"), List.of("check", "订单")))
                .isFalse();
    }
}
